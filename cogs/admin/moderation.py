"""/blackjack-admin chips, bar, unbar, close, reset and log."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import Rows, button, pager, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import PageNumber, action
from bot.present import podiums
from bot.present.language import Language
from bot.present.management import admin as pages
from bot.present.management.admin_log import log_label, log_page
from bot.service.management import admin
from bot.service.refusals import BotsDoNotPlay
from cogs.confirmation import confirmation
from cogs.descriptions import TEXT


class ModerationCommands(commands.Cog):
    """The commands with which an admin looks after players and games."""

    @app_commands.command(description=TEXT["chips"])
    @app_commands.describe(player=TEXT["chips.player"], amount=TEXT["chips.amount"], reason=TEXT["chips.reason"])
    async def chips(self, interaction: Interaction, player: discord.User, amount: int, reason: str = "") -> None:
        """Give chips, or take them."""
        async with answering(interaction, private=True) as reply:
            if player.bot:
                raise BotsDoNotPlay
            settings = await reply.read(admin.require_admin)
            entry = await reply.write(admin.give_chips, player.id, player.display_name, amount, reason)
            await reply.page(pages.chips_changed(entry, settings, reply.language), log_button(reply.language))

    @app_commands.command(description=TEXT["bar"])
    @app_commands.describe(player=TEXT["chips.player"], reason=TEXT["chips.reason"])
    async def bar(self, interaction: Interaction, player: discord.User, reason: str = "") -> None:
        """Keep a member out of play."""
        async with answering(interaction, private=True) as reply:
            if player.bot:
                raise BotsDoNotPlay
            entry = await reply.write(admin.bar, player.id, player.display_name, reason)
            await reply.page(pages.barred(entry, reply.language), log_button(reply.language))

    @app_commands.command(description=TEXT["unbar"])
    @app_commands.describe(player=TEXT["chips.player"])
    async def unbar(self, interaction: Interaction, player: discord.User) -> None:
        """Let a barred member back."""
        async with answering(interaction, private=True) as reply:
            entry = await reply.write(admin.unbar, player.id, player.display_name)
            await reply.page(pages.unbarred(entry, reply.language), log_button(reply.language))

    @app_commands.command(description=TEXT["close"])
    async def close(self, interaction: Interaction) -> None:
        """Ask whether to end this channel's table, tournament and duels."""
        async with answering(interaction, private=True) as reply:
            games = await reply.read(admin.open_games)
            tournament = games.tournament.id if games.tournament else 0
            confirm_id = confirm_close.id(games.table or 0, tournament, games.newest_duel or 0)
            await reply.page(pages.close_question(games, reply.language), confirmation(reply.language, confirm_id))

    @app_commands.command(description=TEXT["reset"])
    @app_commands.describe(player=TEXT["reset.player"])
    async def reset(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """Ask whether to start one player afresh, or a new season."""
        async with answering(interaction, private=True) as reply:
            settings = await reply.read(admin.require_admin)
            token = await reply.read(admin.reset_token, player.id if player else None)
            if player:
                question = pages.reset_question(
                    await reply.read(admin.known_player, player.id), settings, reply.language
                )
                await reply.page(question, confirmation(reply.language, confirm_reset.id(player.id, token)))
            else:
                question = pages.season_question(settings, reply.language)
                await reply.page(question, confirmation(reply.language, confirm_season.id(token)))

    @app_commands.command(description=TEXT["log"])
    async def log(self, interaction: Interaction) -> None:
        """Show what admins have done."""
        async with answering(interaction, private=True) as reply:
            await show_log(reply, 0)


@action("close")
async def confirm_close(reply: Reply, table: int, tournament: int, newest_duel: int) -> None:
    """Confirm: end these games, and any older duel. An id of 0 is none."""
    await reply.write(admin.close, (table, tournament), newest_duel)
    await reply.replace(pages.closed(reply.language))


@action("reset")
async def confirm_reset(reply: Reply, user: int, token: int) -> None:
    """Confirm: start one player afresh."""
    account = await reply.read(admin.known_player, user)
    complete = await reply.write(admin.reset_player, user, token)
    await reply.replace(pages.player_reset(account, complete, reply.language))


@action("season")
async def confirm_season(reply: Reply, token: int) -> None:
    """Confirm: start a new season, and post the last one's podium."""
    begun = await reply.write(admin.new_season, token)
    await reply.replace(pages.season_begun(begun.settings, begun.complete, reply.language))
    if podium := begun.podium:
        language = reply.shared_language(begun.settings)
        picture = podiums.picture_of(podium, language) if reply.draws(begun.settings) else None
        await reply.announce(podiums.season_page(podium, language), picture)


@action("log")
async def show_log(reply: Reply, page: PageNumber) -> None:
    """A page of the admin log."""
    log = await reply.read(admin.log, page)
    await reply.replace(log_page(log, reply.language), rows(pager(page, log.more, reply.language, show_log.id)))


def log_button(language: Language) -> Rows:
    """The way to the log, under the answer to something that has just gone into it."""
    return rows([button(log_label(language), show_log.id(0))])
