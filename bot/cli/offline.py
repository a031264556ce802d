"""Changing the database from the command line, while the bot is stopped."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from bot.core import InputError
from bot.service.context import Tx
from bot.store import DamagedRound, config
from bot.store.databases import Location, offline_writer


@contextmanager
def transaction(database: Location) -> Iterator[Tx]:
    try:
        with offline_writer(database) as db:
            key = config.meta(db, "hash_key")
            yield Tx(db=db, now=time.time(), new_secret=partial(secrets.token_bytes, 32), hash_key=key)
    except DamagedRound as damaged:
        raise InputError(
            f"{damaged}. Nothing was changed. Run `blackjack-bot refund {damaged.round_id}` first."
        ) from None
