"""The note that `transfer` leaves beside a database, so that no bot goes on with the old file by mistake."""

from pathlib import Path

from bot.store import StoreUnusable
from bot.store.sqlite import files

_SUFFIX = ".transferred"


def leave(path: Path, place: str) -> None:
    """A read-only folder gets none, since no bot can run there."""
    if not files.in_read_only_folder(path):
        text = f"{path.name} was transferred to {place}. While this file is here, the bot does not run on it.\n"
        files.beside(path, _SUFFIX).write_text(text, "utf-8")


def check_none(path: Path) -> None:
    """Raise StoreUnusable if play has moved on from this file."""
    if path.exists() and (note := files.beside(path, _SUFFIX)).exists():
        raise StoreUnusable(
            f"{path.resolve()} was transferred to PostgreSQL. Set BLACKJACK_DB to that URL. "
            f"To go back to this file, and lose all play since, delete {note}."
        )


def remove(path: Path) -> None:
    files.beside(path, _SUFFIX).unlink(missing_ok=True)
