"""Telling the service what the gateway says of servers: deleted channels and roles, and the bot leaving."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.service.management import servers
from bot.service.runtime.runner import Runner
from bot.store import Lock, StoreUnavailable


class ServerEvents:
    """Saves the gateway's news of servers. An update that fails is made again at the next start."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._one_at_a_time = asyncio.Lock()  # Thousands of servers arrive together, and presses must get between.

    async def changed(self, guild: discord.Guild) -> None:
        async with self._one_at_a_time:
            if not guild.unavailable:
                existing = {each.id for each in guild.channels} | {each.id for each in guild.roles}
                with suppress(StoreUnavailable):
                    await self._runner.write(Lock(guild=guild.id), servers.keep_existing, guild.id, existing)

    async def deleted(self, guild_id: int, channel_or_role: int) -> None:
        """Save that a channel or role is gone. If that fails, the next message to the channel finds it out."""
        async with self._one_at_a_time:
            with suppress(StoreUnavailable):
                await self._runner.write(Lock(guild=guild_id), servers.note_deleted, guild_id, channel_or_role)

    async def left(self, guild_id: int) -> None:
        async with self._one_at_a_time:
            with suppress(StoreUnavailable):
                await self._runner.write(Lock(guild=guild_id), servers.note_departure, guild_id)

    async def all_arrived(self, present: Iterable[discord.Guild]) -> None:
        with suppress(StoreUnavailable):
            for guild_id in await self._runner.read(servers.left_since_last_start, {each.id for each in present}):
                await self.left(guild_id)
