"""/blackjack stats: one player's card, and the details behind it. A right-click on a member shows the card too."""

from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import button, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present.labels import labels
from bot.present.stats.details import details_page, details_picture
from bot.present.stats.profile import profile_page, profile_picture
from bot.service.refusals import BotsDoNotPlay
from bot.service.stats import player_stats
from cogs.blackjack.badges import show_badges, show_style
from cogs.blackjack.statement import chips_buttons
from cogs.descriptions import TEXT


class StatsCommands(commands.Cog):
    """The command that shows a player's profile."""

    @app_commands.command(description=TEXT["stats"])
    @app_commands.describe(player=TEXT["stats.player"])
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """Show a player's profile, by default the caller's."""
        async with answering(interaction) as reply:
            await reply.choose_audience()
            await show_profile(reply, player or interaction.user)


class CardMenu(app_commands.ContextMenu):
    """The entry under Apps, for a right-click on a member. discord.py cannot declare one inside a cog."""

    def __init__(self) -> None:
        super().__init__(
            name=TEXT["card"],
            callback=show_card,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
        )

    def to_dict(self, tree: app_commands.CommandTree[Any]) -> dict[str, Any]:
        """With the empty description that discord.py leaves out, but needs when it reads the command back."""
        return super().to_dict(tree) | {"description": ""}


async def show_card(interaction: Interaction, member: discord.User) -> None:
    """Show a member's card, in private."""
    async with answering(interaction, private=True) as reply:
        await show_profile(reply, member)


async def show_profile(reply: Reply, about: discord.User | discord.Member) -> None:
    """Post a member's card, with the buttons that lead to the rest."""
    if about.bot:
        raise BotsDoNotPlay
    await reply.services.grader.catch_up()
    profile, language = await reply.read(player_stats.profile, about.id, about.display_name), reply.language
    words, picture = labels(language), None
    if reply.draws(profile.settings):
        picture = await reply.services.worker.run(profile_picture, profile, language)
    buttons = [button(words.badges, show_badges.id(about.id)), button(words.details, show_details.id(about.id))]
    buttons += chips_buttons(reply, about.id)
    styles = [button(words.style, show_style.id())] if about.id == reply.caller.user and profile.unlocked else []
    await reply.page(profile_page(profile, language), rows(buttons, styles), picture)


@action("stats-details")
async def show_details(reply: Reply, user: int) -> None:
    """Details: the rest of a member's record, in private."""
    reply.keep_private()
    details, language = await reply.read(player_stats.details, user), reply.language
    charted = any(net for net, _ in details.recent) and reply.draws(details.settings)
    picture = await reply.services.worker.run(details_picture, details, language) if charted else None
    await reply.page(details_page(details, language), picture=picture)
