"""The bot's other processes, if it has any, as one of them sees them."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Protocol

from bot.store import Db, StoreUnusable
from bot.store.shards import ALL_SHARDS, Shards

LOGIN_GAP_SECONDS = 5


class Peers(Protocol):
    """The other processes on this database: a way to tell them things, and to take turns with them.

    Each of `on_notice` hears what any process has sent. Each of `on_back` is called after a time in which the
    database was out of reach, and notices may have been missed.
    """

    shards: Shards
    on_notice: list[Callable[[str], None]]
    on_back: list[Callable[[], None]]

    def send(self, db: Db, notice: str) -> None:
        """It is delivered if this transaction commits."""

    def one_at_a_time(self) -> AbstractAsyncContextManager[None]:
        """For what every process does as it starts, and the first does for all."""

    async def wait_to_log_in(self, *, first: bool) -> None:
        """Discord allows a bot one gateway login in five seconds. `first` is this process's first."""

    async def replaced(self) -> StoreUnusable:
        """Returns, with the reason, only if this process must stop."""


class NoPeers:
    """The `Peers` of a process that has the database to itself."""

    def __init__(self) -> None:
        self.shards = ALL_SHARDS
        self.on_notice: list[Callable[[str], None]] = []
        self.on_back: list[Callable[[], None]] = []

    def send(self, db: Db, notice: str) -> None:
        """There is nobody to tell."""

    def one_at_a_time(self) -> AbstractAsyncContextManager[None]:
        return nullcontext()

    async def wait_to_log_in(self, *, first: bool) -> None:
        if not first:
            await asyncio.sleep(LOGIN_GAP_SECONDS)

    async def replaced(self) -> StoreUnusable:
        never: asyncio.Future[StoreUnusable] = asyncio.get_running_loop().create_future()
        return await never
