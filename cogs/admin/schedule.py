"""/blackjack-admin schedule: game night, and the message that opens its sign-up."""

from typing import Literal, get_args

import discord
from discord import app_commands
from discord.ext import commands

from bot.core.chips import MAX_CHIPS
from bot.core.tournament import HANDS
from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.delivery.announcer import Assignment, Post, writes
from bot.present.management import scheduled as pages
from bot.service import local_time
from bot.service.management import game_night
from bot.service.management.game_night import NightRequest
from bot.store.announcements import Topic
from cogs.admin.obstacles import obstacles_here
from cogs.descriptions import TEXT

Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "off"]
_MOST_SUGGESTIONS = 25


async def suggest_zones(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """The autocomplete of `zone`."""
    return [app_commands.Choice(name=each, value=each) for each in local_time.suggest_zones(typed)[:_MOST_SUGGESTIONS]]


class ScheduleCommands(commands.Cog):
    """The command that sets game night."""

    @app_commands.command(description=TEXT["schedule"])
    @app_commands.describe(
        weekday=TEXT["schedule.weekday"],
        time=TEXT["schedule.time"],
        zone=TEXT["schedule.zone"],
        hands=TEXT["tournament.hands"],
        buy_in=TEXT["schedule.buy_in"],
        role=TEXT["schedule.role"],
    )
    @app_commands.autocomplete(zone=suggest_zones)
    async def schedule(
        self,
        interaction: Interaction,
        weekday: Weekday,
        time: str | None = None,
        zone: str | None = None,
        hands: app_commands.Range[int, HANDS[0], HANDS[-1]] | None = None,
        buy_in: app_commands.Range[int, 0, MAX_CHIPS] | None = None,
        role: discord.Role | None = None,
    ) -> None:
        """Set a weekly tournament in this channel, or stop it."""
        async with answering(interaction, private=True) as reply:
            if weekday == "off":
                await reply.page(pages.no_night_page(await reply.write(game_night.cancel), reply.language))
                return
            request = NightRequest(
                get_args(Weekday).index(weekday), time, zone, hands, buy_in, role.id if role else None
            )
            status = await reply.write(game_night.schedule, request)
            await reply.page(pages.night_page(status, obstacles_here(reply, status.settings, role), reply.language))


@writes(Topic.GAME_NIGHT)
async def _open_sign_up(assignment: Assignment) -> Post | None:
    """The sign-up, which becomes the tournament's own message."""
    announcement, runner = assignment.announcement, assignment.services.runner
    if (found := await runner.read(game_night.sign_up_to_post, announcement.guild, announcement.number)) is None:
        return None
    view, role = found
    return Post(view, roles=(role,) if role else ())
