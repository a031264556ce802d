"""Checking that presses can still arrive. A gateway connection can go silent without closing."""

import asyncio
import math
from contextlib import suppress

import discord

from bot.discord_ui import private_api
from bot.discord_ui.failures import DELIVERY_ERRORS

_HEARTBEAT_GAP_SECONDS = 1  # A connection may send 120 events a minute.
_POLL_SECONDS = 0.02


class Gateway:
    """The client's connections to Discord's gateway, one for each shard."""

    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._last_heartbeat = -math.inf

    def last_frame(self) -> float:
        """When the quietest shard last received anything, on the event loop's clock."""
        silences = map(private_api.silent_seconds, self._client.shards.values())
        return asyncio.get_running_loop().time() - max(silences, default=0)

    async def wait_for_frame(self, after: float) -> None:
        """Return once every shard has received something since that time. The quiet ones are sent a heartbeat."""
        clock, has_asked = asyncio.get_running_loop().time, False
        while self.last_frame() < after:
            if not has_asked and clock() >= self._last_heartbeat + _HEARTBEAT_GAP_SECONDS:
                has_asked, self._last_heartbeat = True, clock()
                for shard in self._client.shards.values():
                    if clock() - private_api.silent_seconds(shard) < after:
                        with suppress(discord.ConnectionClosed, *DELIVERY_ERRORS):  # Then no frame comes.
                            await private_api.send_heartbeat(shard)
            await asyncio.sleep(_POLL_SECONDS)
