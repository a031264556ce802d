"""The bot: wires the store, the dispatcher and the cogs to Discord, and takes them apart again."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_ui import command_mentions, command_sync, first_start, installs, private_api
from bot.discord_ui.delivery import requests
from bot.discord_ui.delivery.http_trace import HttpTrace
from bot.discord_ui.dispatcher import Dispatcher
from bot.discord_ui.failures import DELIVERY_ERRORS
from bot.discord_ui.gateway import Gateway
from bot.discord_ui.reply import Reply
from bot.discord_ui.server_events import ServerEvents
from bot.service.refusals import NotAChoice
from bot.service.runtime.environment import Environment
from bot.service.runtime.meter import Meter
from bot.service.runtime.services import Services
from bot.store import Lock, StoreUnavailable, StoreUnusable, census, databases, is_damage
from bot.store.databases import Location
from bot.store.shards import Shards
from bot.store.sqlite.daily_backups import BackupPlan

log = logging.getLogger(__name__)


_DRAIN_SECONDS = 3.0


def host_time() -> float:
    """The host's clock, read through discord.py so that simcord can move it."""
    return discord.utils.utcnow().timestamp()


class CommandTree(app_commands.CommandTree[Any]):
    """The bot's command tree. It has the dispatcher admit each slash command, and answer its errors."""

    async def interaction_check(self, interaction: discord.Interaction[BlackjackBot], /) -> bool:
        is_suggestion = interaction.type is discord.InteractionType.autocomplete
        return is_suggestion or await interaction.client.dispatcher.admit(interaction)

    async def on_error(
        self, interaction: discord.Interaction[BlackjackBot], error: app_commands.AppCommandError, /
    ) -> None:
        if interaction.type is discord.InteractionType.autocomplete:
            return  # Suggestions have no way to show an error.
        # Any other error means that the options did not fit, so the command never ran.
        cause = error.original if isinstance(error, app_commands.CommandInvokeError) else NotAChoice()
        await interaction.client.dispatcher.explain(interaction, cause)


class CommandClient(commands.AutoShardedBot):
    """A client that logs in and knows the commands, but opens no database. `doctor` needs no more."""

    def __init__(self, trace: aiohttp.TraceConfig | None = None, shards: Shards | None = None) -> None:
        private_api.silence_voice_warnings()
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=CommandTree,
            shard_ids=list(shards.ids) if shards else None,  # type: ignore[arg-type]
            shard_count=shards.total if shards else None,
            http_trace=trace,  # type: ignore[arg-type]
            intents=discord.Intents(guilds=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            allowed_mentions=discord.AllowedMentions.none(),
        )

    async def setup_hook(self) -> None:
        installs.offer_commands(self.tree, anywhere=installs.allows_user_install(self.application))
        for extension in ("cogs.blackjack", "cogs.admin"):
            await self.load_extension(extension)


class BlackjackBot(CommandClient):
    """The whole bot. With no `shards`, it runs as many as Discord asks for.

    `backups` is the folder for a SQLite database's daily backups, or None for no backups. `start_empty` lets a bot
    that has run before start on an empty database.
    """

    def __init__(
        self,
        database: Location,
        *,
        shards: Shards | None = None,
        test_guild: int | None = None,
        environment: Environment | None = None,
        meter: Meter | None = None,
        backups: Path | None = None,
        start_empty: bool = False,
    ) -> None:
        environment = environment or Environment(host_time)
        self._database = databases.at(database).for_bot(shards, simulated=environment.simulated)
        self._location, self._backups, self._start_empty = database, backups, start_empty
        self._test_guild, self._simulated = test_guild, environment.simulated
        plan = (
            BackupPlan(database.resolve(), backups)
            if isinstance(database, Path) and not environment.simulated
            else None
        )
        self.services = services = Services(
            self._database,
            environment,
            self._probe,
            Gateway(self),
            peers=self._database.peers,
            meter=meter,
            backup_plan=plan,
        )
        trace = HttpTrace(services.clock.learn_from_date, services.connectivity.answered)
        super().__init__(trace.config, shards)
        self.dispatcher = Dispatcher(self, services, trace)
        self._servers = ServerEvents(services.runner)
        self._resources = AsyncExitStack()
        self._shards_down: set[int] = set()
        self._shards_seen: set[int] = set()
        self.is_set_up = False

    @property
    def user_id(self) -> int:
        """The bot's own user id, which it knows from its login."""
        assert self.user
        return self.user.id

    @property
    def shards_wanted(self) -> int:
        return len(self.shard_ids) if self.shard_ids else self.shard_count or 1

    @property
    def shards_connected(self) -> int:
        return len(self._shards_seen - self._shards_down)

    def queue_lengths(self) -> dict[str, int]:
        store, services = self._database.queues, self.services
        others = {"writes": store.writes, "reads": store.reads, "coach": services.worker.questions}
        return self.dispatcher.queue_lengths() | others

    async def setup_hook(self) -> None:
        await super().setup_hook()
        if self._test_guild:  # A wrong id must fail before the database is touched.
            await self.tree.fetch_commands(guild=discord.Object(self._test_guild))
        if not self._start_empty:
            await first_start.check_is_first(self.tree, self._test_guild, self._location, self._backups)
        await self._resources.enter_async_context(self._database)
        try:
            await self._resources.enter_async_context(self.services)
            await self._log_database()
            self._resources.push_async_callback(self.dispatcher.drain, _DRAIN_SECONDS)
            async with self._database.peers.one_at_a_time():
                await self._sync_commands()
        except StoreUnavailable as error:
            raise StoreUnusable(f"The database failed during the start ({error}). Check it, and start again.") from None
        self.is_set_up = True
        log.info("Invite the bot to a server: %s", installs.invite_link(self.application_id))

    async def close(self) -> None:
        # Ours go first: `start` returns as soon as the client has closed.
        self.is_set_up = False
        await self._resources.aclose()
        await super().close()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await self._database.peers.wait_to_log_in(first=initial)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards_down.add(shard)
        self.services.connectivity.set_gateway(up=False)

    async def on_shard_connect(self, shard: int) -> None:
        log.info("Connected to Discord (shard %d). Try /blackjack start.", shard)
        await self.on_shard_resumed(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self._shards_down.discard(shard)
        self._shards_seen.add(shard)
        # At the start, shards connect one by one. Until the last has, some players cannot reach us.
        if self.shards_connected >= self.shards_wanted:
            self.services.connectivity.set_gateway(up=True)

    async def on_ready(self) -> None:
        await self._servers.all_arrived(self.guilds)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self._servers.changed(guild)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._servers.changed(guild)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._servers.deleted(channel.guild.id, channel.id)
        await self._servers.changed(channel.guild)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._servers.deleted(thread.guild_id, thread.thread_id)

    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self._servers.deleted(role.guild.id, role.id)
        await self._servers.changed(role.guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._servers.left(guild.id)

    async def _probe(self) -> None:
        sent = asyncio.get_running_loop().time()
        with suppress(*DELIVERY_ERRORS):
            await requests.until_accepted(self.application_info())
            self.services.connectivity.answered(sent)  # The trace has said so too, except in a simulation with no HTTP.

    async def _log_database(self) -> None:
        try:
            players = await self.services.runner.read(lambda tx: census.count_players(tx.db))
            holding = "1 player" if players == 1 else f"{players} players"
        except Exception as error:
            if not is_damage(error):  # The runner has reported that, and whoever is on a sound page can still play.
                raise
            holding = "players who cannot be counted"
        log.info("The database is %s, with %s.", databases.at(self._location).full_name, holding)
        if self._start_empty:
            log.warning("Remove BLACKJACK_START_EMPTY now. While it is set, a lost database goes unnoticed.")

    async def _sync_commands(self) -> None:
        guild = self._test_guild
        registered = await command_sync.registered(self.tree, guild)
        last_synced = await self._database.read(lambda db: command_sync.recorded(db, guild))
        if not command_sync.is_current(self.tree, registered, last_synced):
            registered = await command_sync.push(self.tree, guild)
            current = command_sync.fingerprint(self.tree)
            await self._database.write(lambda db: command_sync.record(db, guild, current), Lock())
            log.info("Synced the commands %s.", f"to server {guild}" if guild else "to every server")
        command_mentions.remember(registered, in_embeds=not self._simulated)
        self._resources.callback(command_mentions.forget)


Interaction = discord.Interaction[BlackjackBot]


@asynccontextmanager
async def answering(interaction: Interaction, *, private: bool = False) -> AsyncIterator[Reply]:
    """Give a slash command its `Reply`. A refusal or an error in the block is told to the player, in private."""
    dispatcher = interaction.client.dispatcher
    reply = dispatcher.reply_to(interaction)
    if private:
        reply.keep_private()
    try:
        yield reply
    except Exception as error:
        await dispatcher.explain(interaction, error)
