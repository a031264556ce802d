"""A shortcut for the hundreds of tests that start on an empty SQLite database: it is migrated once, and copied."""

import secrets
import sqlite3
from contextlib import closing
from functools import cache

from bot.store.sqlite import schema

_migrate, _SCRIPTS = schema.migrate, schema.migrations()


@cache
def _migrated():
    with closing(sqlite3.connect(":memory:")) as db:
        _migrate(db, _SCRIPTS)
        return db.serialize()


def migrate(db, scripts, progress=None):
    """Any other upgrade is the real one, and so is that of a bot in a process of its own."""
    if list(scripts) != _SCRIPTS or db.execute("SELECT 1 FROM sqlite_schema").fetchone():
        return _migrate(db, scripts, progress)
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as template:
        template.deserialize(_migrated())
        template.execute("UPDATE meta SET value = ? WHERE key = 'hash_key'", (secrets.token_bytes(32),))
        return template.backup(db)
