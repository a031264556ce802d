import pytest

from tests.cli.support import run_sql
from tests.support import DATA


@pytest.fixture
def played_database(database):
    """A database with rounds in it, as release 1.0 leaves it when it stops."""
    run_sql(database, (DATA / "format-1.sql").read_text() + "PRAGMA journal_mode = WAL;")
    return database
