"""Changing the database from the command line, while the bot is stopped."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from bot.core import InputError
from bot.service.context import Tx
from bot.service.run import Run
from bot.store import DamagedRound, config, databases
from bot.store.databases import Location


@contextmanager
def transaction(database: Location) -> Iterator[Tx]:
    try:
        with databases.at(database).offline_writer() as db:
            key = config.meta(db, "hash_key")
            now, new_secret = time.time(), partial(secrets.token_bytes, 32)
            yield Tx(db=db, now=now, run=Run(new_secret(), now), new_secret=new_secret, hash_key=key)
    except DamagedRound as damaged:
        raise InputError(
            f"{damaged}. Nothing was changed. Run `blackjack-bot refund {damaged.round_id}` first."
        ) from None
