"""Waiting for a spare gateway login.

Discord resets the token of a bot that uses up the day's logins, as one that is restarted in a loop would.

Discord does the counting, so nothing is stored, and all of the bot's processes see the same figure.
"""

import asyncio
import logging
import math

import discord

from bot.cli.login import in_words

log = logging.getLogger(__name__)

_FREELY_USED = 0.5
_KEPT_FOR_RECONNECTS = 0.1


async def wait_for_spare_logins(client: discord.AutoShardedClient) -> None:
    """Returns at once until half of the day's logins are gone. The rest are spread over the time until they renew."""
    # Every other process may be restarting too, so each start is charged for all of the bot's shards.
    shards, has_waited = client.shard_count or 1, False
    while True:
        limits = await client.fetch_session_start_limits()
        spare = limits.remaining - limits.total * _KEPT_FOR_RECONNECTS
        if limits.remaining > limits.total * (1 - _FREELY_USED) or (has_waited and spare >= shards):
            return
        seconds = math.ceil(limits.reset_after / 1000 * shards / max(spare, shards)) + 1
        log.warning(
            "Only %d of the day's %d logins to Discord are left, so this one waits for %s. "
            "Look earlier in the log for why the bot keeps restarting.",
            limits.remaining,
            limits.total,
            in_words(seconds),
        )
        await asyncio.sleep(seconds)
        has_waited = True
