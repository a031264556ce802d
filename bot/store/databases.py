"""Chooses SQLite for a path and PostgreSQL for a URL. PostgreSQL's driver is loaded only if it is needed."""

from pathlib import Path

from bot.store import StoreUnusable
from bot.store.engine import Engine
from bot.store.postgres.url import PostgresUrl
from bot.store.sqlite.engine import SqliteEngine

Location = Path | PostgresUrl


def at(location: Location) -> Engine:
    """The database at this path or URL."""
    if isinstance(location, Path):
        return SqliteEngine(location)
    check_driver()
    from bot.store.postgres.engine import PostgresEngine

    return PostgresEngine(location)


def check_driver() -> None:
    try:
        import psycopg  # noqa: F401
    except ImportError:
        raise StoreUnusable(
            'PostgreSQL needs its extra. In the project\'s folder, run: .venv/bin/pip install -e ".[postgres]"'
        ) from None
