"""The service on PostgreSQL with no Discord, as one of the bot's processes runs it."""

import itertools
from contextlib import asynccontextmanager

from bot.core import Mode
from bot.service.context import Caller
from bot.service.game import solo
from bot.service.runtime.environment import simulated_environment
from bot.service.runtime.runner import Runner
from bot.store.postgres.database import PostgresDatabase
from bot.store.shards import ALL_SHARDS, Shards
from tests.harness.postgres import run_sql

NOW = 1_800_000_000.0
FIRST, SECOND = Shards(0, 0, 2), Shards(1, 1, 2)
IN_FIRST, IN_SECOND = 2 << 22, 3 << 22
_interactions = itertools.count(1_000)  # A game takes its id from one, and frozen databases have games with low ids.


def caller(guild, user=7):
    return Caller(guild=guild, channel=10, user=user, name="Ann", interaction=next(_interactions), manages_guild=True)


def open_hand(tx, who):
    """Deal until a hand waits for its player."""
    while solo.start(tx, who, solo.DealRequest(mode=Mode.ENDLESS)).view.play.round.finished:
        pass


@asynccontextmanager
async def process(url, shards=ALL_SHARDS):
    async with PostgresDatabase(url, shards) as store:
        runner = Runner(store, simulated_environment(lambda: NOW), lambda: NOW, store.peers)
        await runner.open()
        yield runner


def someone_waits(url):
    return run_sql(url, "SELECT 1 FROM pg_locks WHERE NOT granted") != []
