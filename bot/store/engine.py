"""What SQLite and PostgreSQL must each provide. `databases.at` chooses between them."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from bot.store import Db, Queues, Store
from bot.store.peers import Peers
from bot.store.shards import Shards


class Database(Store, Protocol):
    """The running bot's store. Open it with `async with`."""

    @property
    def peers(self) -> Peers: ...

    @property
    def queues(self) -> Queues: ...

    async def __aenter__(self) -> object: ...

    async def __aexit__(self, *_: object) -> None: ...


class Engine(Protocol):
    """One database, not yet opened, and all the ways to open it."""

    @property
    def full_name(self) -> str:
        """The file's full path, or the server and the database, with no password."""

    def for_bot(self, shards: Shards | None = None, *, simulated: bool = False) -> Database:
        """The store that the bot plays on."""

    def check_can_start(self, shards: Shards | None) -> None:
        """Raise StoreUnusable for whatever would stop a start. It changes nothing, and uses up no login."""

    def is_empty(self) -> bool:
        """Whether the database is missing, or has no tables yet."""

    def find_earlier_copy(self, backups: Path | None) -> Path | None:
        """A backup, or another file which shows that there has been a database here."""

    def snapshot(self) -> AbstractContextManager[Db]:
        """One unchanging view of the database, whether or not the bot is running."""

    def offline_writer(self) -> AbstractContextManager[Db]:
        """One transaction, for a host's command. The bot must be stopped."""

    def backup(self, target: Path, find_fault: Callable[[Db], str | None]) -> str:
        """Copy the database, and return what to call it. If a fault is found, raise StoreDamaged and leave no file."""
