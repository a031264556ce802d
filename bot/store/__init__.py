"""SQLite: schema, migrations, ledger and queries. The only SQL in the project.

Query functions are plain functions that take a `Db` and run on the database's thread.
"""

import sqlite3
from typing import TypeAlias

Db: TypeAlias = sqlite3.Connection


class StoreUnavailable(Exception):
    """The disk is full, or the file is locked or unreadable. Nothing was changed, and a later try may work."""


class StoreBusy(StoreUnavailable):
    """Too much work is queued, so this was not started."""


class StoreUnusable(Exception):
    """The file cannot serve as our database. The message is one line, and names the fix."""
