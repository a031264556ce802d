"""Reads a database of an older format without changing it, by upgrading a private copy in temporary tables."""

import re

from bot.store.postgres import schema
from bot.store.postgres.connection import Connection

# A function's name is never looked up among temporary objects unless it says so.
_FUNCTION = re.compile(r"\b(?:CREATE|REPLACE|DROP|ALTER|EXECUTE) FUNCTION (?:IF EXISTS )?")


def switch_to_upgraded_copy(db: Connection, version: int) -> None:
    """From here to the end of the transaction, which must not be committed, every table's name means the copy."""
    source = db.run("SELECT quote_ident(current_schema())").fetchone()[0]
    db.run("SET LOCAL search_path = pg_temp")  # Alone, so that no migration can reach anything real.
    scripts = {number: _FUNCTION.sub(r"\g<0>pg_temp.", script) for number, script in schema.migrations().items()}
    db.run(";".join(script for number, script in scripts.items() if number <= version))
    for table in schema.tables(db):
        _copy_table(db, source, table)
    for number, script in scripts.items():
        if number > version:
            db.run(f"{script}; UPDATE installation SET format = {number}")
    for table in schema.tables(db):
        db.run(f"ANALYZE {table}")


def _copy_table(db: Connection, source: str, table: str) -> None:
    columns = schema.columns(db, table)
    names = ", ".join(f'"{column.name}"' for column in columns)
    # Balances and totals are copied too, so the triggers must not add them up again.
    db.run(
        f"""ALTER TABLE {table} DISABLE TRIGGER USER; DELETE FROM {table};
            INSERT INTO {table} ({names}) SELECT {names} FROM {source}.{table};
            ALTER TABLE {table} ENABLE TRIGGER USER; ANALYZE {table}"""
    )
    schema.continue_numbering(db, table)
