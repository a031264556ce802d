"""/blackjack cup: the weekly cup's terms, dealing its hands, and its standings."""

from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import Item, Rows, button, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present.game.cup_page import invitation_page, invitation_picture
from bot.present.labels import labels
from bot.present.language import Language
from bot.present.stats.cup import standings_page, standings_picture
from bot.service.context import Answer
from bot.service.game.contests import cup
from bot.service.stats.cup import standings
from bot.service.views import EntrantView
from bot.store.cups import Status
from cogs.descriptions import TEXT


class CupCommands(commands.Cog):
    """The command that opens the weekly cup."""

    @app_commands.command(name="cup", description=TEXT["cup"])
    async def cup_command(self, interaction: Interaction) -> None:
        """Open this week's cup, in private."""
        async with answering(interaction) as reply:
            await open_cup(reply)


@action("cup")
async def open_cup(reply: Reply) -> None:
    """Cup: the terms, the caller's game where they left it, or their place, in a new private message."""
    reply.keep_private()
    found, language = await reply.read(cup.open_cup), reply.language
    if isinstance(found, Answer):
        await reply.game(found, as_new_message=True)
        return
    buttons = rows([_standings_button(language)], [_deal_button(found.week, 0, language)])
    picture = invitation_picture(language) if reply.draws(found.settings) else None
    await reply.page(invitation_page(found, language), buttons, picture)


@action("cup-deal", single_tap=True)
async def deal(reply: Reply, week: int, played: int) -> None:
    """Deal: the next hand of that week's cup. `played` counts those before it, so that each is dealt once."""
    reply.keep_private()
    await reply.game(await reply.write(cup.deal, week, played))


@action("cup-standings")
async def show_standings(reply: Reply) -> None:
    """Standings: this week's leaders and the caller's own try, in a new private message."""
    reply.keep_private()
    await reply.services.grader.catch_up()
    found, language = await reply.read(standings), reply.language
    may_play = found.own is None or found.own.row.status is Status.PLAYING
    buttons = rows([button(labels(language).play, open_cup.id(), style=ButtonStyle.success)] if may_play else [])
    picture = standings_picture(found, language) if reply.draws(found.settings) else None
    await reply.page(standings_page(found, language), buttons, picture)


def between_hands(view: EntrantView, to_review: list[Item], language: Language) -> Rows:
    """The buttons under a result. Deal is in the second row, so that a stray tap does not land on Hit."""
    if view.offer is None:
        return rows([_standings_button(language), *to_review])
    return rows([_standings_button(language)], [_deal_button(view.week, view.played, language), *to_review])


def _deal_button(week: int, played: int, language: Language) -> Item:
    return button(labels(language).deal, deal.id(week, played), style=ButtonStyle.primary)


def _standings_button(language: Language) -> Item:
    return button(labels(language).standings, show_standings.id())
