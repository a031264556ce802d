"""Writing a file so that it appears whole or not at all, for the backups of either engine."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bot.store import StoreUnusable


@contextmanager
def partial_file(target: Path) -> Iterator[Path]:
    """A new, empty file with mode 0600 beside the target. It is deleted at the end, unless it has been put in place."""
    with explained_writing(target):
        descriptor, name = tempfile.mkstemp(".partial", f"{target.name}.", target.parent)
        os.close(descriptor)
        try:
            yield Path(name)
        finally:
            for suffix in ("", "-wal", "-shm", "-journal"):
                Path(name + suffix).unlink(missing_ok=True)


def put_in_place(file: Path, target: Path) -> None:
    """Rename the file, so that the new name outlives a power cut."""
    file.replace(target)
    with suppress(OSError):  # Windows and some network disks cannot flush a folder.
        descriptor = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def explained_writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if isinstance(error, FileNotFoundError | NotADirectoryError):
            fix = "Create its folder"
        elif isinstance(error, FileExistsError):
            fix = "Move away the file that has the folder's name"
        elif isinstance(error, PermissionError):
            fix = "Allow this user to write there"
        else:
            fix = "Check that its disk is writable and has room"
        raise StoreUnusable(f"Cannot write to {path} ({error.strerror}). {fix}, or choose another path.") from None
