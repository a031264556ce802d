"""/blackjack table: a shared table, and the buttons of its lobby.

A round's second row begins with two buttons that cost nothing, since Join and Deal put a hand under the thumb.
"""

from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.core import Mode
from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import Field, Rows, button, form, rows
from bot.discord_ui.game_buttons import game_buttons
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present.amounts import in_plain_digits
from bot.present.labels import bet_range, labels
from bot.present.language import Language
from bot.service.accounts import players
from bot.service.game import tables
from bot.service.views import ClosedTableView, LobbyView, TableRoundView
from cogs.blackjack.bets import GameName, suggest_bets
from cogs.blackjack.history import review
from cogs.blackjack.turn import move_rows
from cogs.descriptions import TEXT


class TableCommands(commands.Cog):
    """The command that opens a table."""

    @app_commands.command(name="table", description=TEXT["table"])
    @app_commands.describe(bet=TEXT["start.bet"], mode=TEXT["start.mode"])
    @app_commands.autocomplete(bet=suggest_bets)
    async def table(self, interaction: Interaction, bet: str | None = None, mode: GameName | None = None) -> None:
        """Open the channel's table, or bring the open one to the bottom."""
        async with answering(interaction) as reply:
            bet = bet and in_plain_digits(bet, reply.language)
            await reply.game(await reply.write(tables.open_table, bet, Mode(mode) if mode else None))


@action("open-table", single_tap=True)
async def open_table(reply: Reply) -> None:
    """Table, on another message: do what /blackjack table does."""
    reply.leave_message()
    await reply.game(await reply.write(tables.open_table))


@action("join", single_tap=True)
async def join(reply: Reply, table: int, lobby: int) -> None:
    """Join: play the next round, for one's last bet."""
    await reply.game(await reply.write(tables.join, table, lobby))


@action("leave", single_tap=True)
async def leave(reply: Reply, table: int, lobby: int) -> None:
    """Leave: free the seat, and take any bet back."""
    await reply.game(await reply.write(tables.leave, table, lobby))


@action("deal", single_tap=True)
async def deal(reply: Reply, table: int, lobby: int) -> None:
    """Deal: start the round without waiting for the lobby's clock."""
    await reply.game(await reply.write(tables.deal_now, table, lobby))


@action("bet", single_tap=True)
async def ask_bet(reply: Reply, table: int, lobby: int) -> None:
    """Bet…: open its form."""
    settings, words = await reply.read(players.server_settings), labels(reply.language)
    field = Field(words.bet_field, bet_range(settings, reply.language))
    await reply.form(form(words.bet_field, set_bet.id(table, lobby), {"bet": field}))


@action("bet-form")
async def set_bet(reply: Reply, table: int, lobby: int) -> None:
    """The form of Bet…, which joins with that bet."""
    await reply.game(await reply.write(tables.join, table, lobby, reply.typed_bet()))


@game_buttons.register
def _round_buttons(view: TableRoundView, language: Language) -> Rows:
    first, *rest = move_rows(view.play, language, hints=view.settings.hints)
    second = rest[0] if rest else []
    if view.can_join:
        second.insert(1, button(labels(language).join, join.id(view.table, view.lobby)))
    return rows(first, second)


@game_buttons.register
def _lobby_buttons(view: LobbyView, language: Language) -> Rows:
    words, lobby = labels(language), (view.table, view.lobby)
    harmless = [button(words.bet, ask_bet.id(*lobby))]
    if view.last:
        harmless.append(button(words.review, review.id(view.last.id)))
    entering = [button(words.join, join.id(*lobby), style=ButtonStyle.primary)] if view.can_join else []
    if view.joined:
        entering.append(button(words.deal, deal.id(*lobby), style=ButtonStyle.success))
    if view.joined or view.awaited:
        entering.append(button(words.leave, leave.id(*lobby)))
    return rows(harmless, entering)


@game_buttons.register
def _closed_buttons(view: ClosedTableView, language: Language) -> Rows:
    return rows()
