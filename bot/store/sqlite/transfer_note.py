"""The note that `transfer` leaves beside a database, so that a host who starts the old file by mistake is told."""

from pathlib import Path

from bot.store.sqlite import files

_SUFFIX = ".transferred"


def leave(path: Path, place: str) -> None:
    """A read-only folder gets none, since no bot can run there."""
    if not files.in_read_only_folder(path):
        text = f"{path.name} was transferred to {place}.\n"
        files.beside(path, _SUFFIX).write_text(text, "utf-8")


def reminder(path: Path) -> str | None:
    """What to tell a host whose play has moved on from this file. It still starts: that is the way back."""
    if not (path.exists() and (note := files.beside(path, _SUFFIX)).exists()):
        return None
    return (
        f"{path.resolve()} was transferred to PostgreSQL, and has none of the play since. "
        f"Set BLACKJACK_DB to that URL. If you mean to go back to this file, delete {note}."
    )


def remove(path: Path) -> None:
    files.beside(path, _SUFFIX).unlink(missing_ok=True)
