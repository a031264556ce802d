"""The checks of the token, the clock and the commands."""

import asyncio
import time

from bot.cli.config import PORTAL, Config, ConfigError
from bot.cli.doctor.report import Report
from bot.cli.login import explained_login
from bot.discord_ui import command_sync, first_start
from bot.discord_ui.client import CommandClient
from bot.discord_ui.delivery.http_trace import HttpTrace
from bot.discord_ui.installs import allows_user_install, invite_link
from bot.service.runtime.discord_clock import wrong_clock_warning

# discord.py would wait five minutes on a silent link, and as long as a rate limit says.
ANSWER_SECONDS = 15


async def check_discord(report: Report, config: Config, last_synced: str | None) -> None:
    token, seconds_ahead = config.token, []
    trace = HttpTrace(lambda date, _: seconds_ahead.append(time.time() - date), lambda _: None)
    async with CommandClient(trace.config) as client:
        with explained_login(client, None):
            await asyncio.wait_for(client.login(token), ANSWER_SECONDS)
        report.say("ok", "Token", f"logs in as {client.user}. Invite it: {invite_link(client.application_id)}")
        if allows_user_install(client.application):
            report.say("ok", "Installs", "servers and users, so players can take the bot into any chat")
        else:
            how = f"To let players take it into any chat, tick User Install under Installation at {PORTAL}, and restart"
            report.say("ok", "Installs", f"servers only. {how}")
        if seconds_ahead:
            warning = wrong_clock_warning(seconds_ahead[-1])
            report.say("note" if warning else "ok", "Clock", warning or "agrees with Discord's")
        if report.must_be_first_start:
            with report.checking("Database"), explained_login(client, config.test_guild):
                asking = first_start.check_no_commands(client.tree, config.test_guild, config.database)
                await asyncio.wait_for(asking, ANSWER_SECONDS)
        with report.checking("Commands"):
            await _check_commands(report, client, config.test_guild, last_synced)


async def _check_commands(report: Report, client: CommandClient, guild: int | None, last_synced: str | None) -> None:
    if client.application and client.application.interactions_endpoint_url:
        raise ConfigError(f"They go to another address. At {PORTAL}, empty the app's Interactions Endpoint URL.")
    with explained_login(client, guild):
        registered = await asyncio.wait_for(command_sync.registered(client.tree, guild), ANSWER_SECONDS)
        in_sync = command_sync.is_current(client.tree, registered, last_synced)
    if in_sync:
        report.say("ok", "Commands", "in sync")
    else:
        report.say("note", "Commands", "not synced yet. Start the bot (`blackjack-bot run`), and it syncs them.")
