import sqlite3
from contextlib import closing

import pytest

from bot.store.postgres import schema as postgres_schema
from bot.store.postgres.connection import Connection
from bot.store.sqlite import schema as sqlite_schema


@pytest.fixture(params=["sqlite", "postgres"])
def upgraded(request):
    """A database of format 2 that the test module's `fill_format_2` has filled, after its upgrade."""
    if request.param == "sqlite":
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
            sqlite_schema.migrate(db, sqlite_schema.migrations()[:2])
            request.module.fill_format_2(db)
            sqlite_schema.migrate(db, sqlite_schema.migrations())
            yield db
    else:
        with closing(Connection(request.getfixturevalue("empty_postgres"))) as db:
            db.run(postgres_schema.migrations()[2])
            request.module.fill_format_2(db)
            postgres_schema.migrate(db, 2)
            yield db
