"""/blackjack table: a shared table, and the buttons of its lobby."""

from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.core import Mode
from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import Field, Rows, button, form, placeholder, rows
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
from cogs.blackjack.turn import insurance_row, move_rows
from cogs.descriptions import TEXT


class TableCommands(commands.Cog):
    """The command that opens a table."""

    @app_commands.command(name="table", description=TEXT["table"])
    @app_commands.describe(bet=TEXT["start.bet"], mode=TEXT["start.mode"])
    @app_commands.autocomplete(bet=suggest_bets)
    async def open_table(self, interaction: Interaction, bet: str | None = None, mode: GameName | None = None) -> None:
        """Open the channel's table, or bring the open one to the bottom."""
        async with answering(interaction) as reply:
            bet = bet and in_plain_digits(bet, reply.language)
            await reply.game(await reply.write(tables.open_table, bet, Mode(mode) if mode else None))


@action("join")
async def join(reply: Reply, table: int, lobby: int) -> None:
    """Join: sit down, for one's last bet."""
    await reply.game(await reply.write(tables.join, table, lobby))


@action("leave")
async def leave(reply: Reply, table: int, lobby: int) -> None:
    """Leave: stand up, and take the bet back."""
    await reply.game(await reply.write(tables.leave, table, lobby))


@action("deal")
async def deal(reply: Reply, table: int, lobby: int) -> None:
    """Deal: start the round without waiting for the lobby's clock."""
    await reply.game(await reply.write(tables.deal_now, table, lobby))


@action("bet")
async def ask_bet(reply: Reply, table: int, lobby: int) -> None:
    """Change bet: open its form."""
    settings, words = await reply.read(players.server_settings), labels(reply.language)
    field = Field(words.bet_field, bet_range(settings, reply.language))
    await reply.form(form(words.change_bet, set_bet.id(table, lobby), {"bet": field}))


@action("bet-form")
async def set_bet(reply: Reply, table: int, lobby: int) -> None:
    """The form of Change bet, which also seats the player."""
    await reply.game(await reply.write(tables.join, table, lobby, reply.typed_bet()))


@game_buttons.register
def _round_buttons(view: TableRoundView, language: Language) -> Rows:
    words = labels(language)
    entering = [placeholder(words.join, "join"), placeholder(words.change_bet, "bet"), placeholder(words.deal, "deal")]
    leaving = [placeholder(words.leave, "leave"), placeholder(words.review, "review")]
    return rows(*move_rows(view, view.play, language), entering, insurance_row(view.play, language) or leaving)


@game_buttons.register
def _lobby_buttons(view: LobbyView, language: Language) -> Rows:
    words, lobby, anyone = labels(language), (view.table, view.lobby), bool(view.seated)
    moves = move_rows(view, None, language)
    if view.settings.hints:
        moves[-1].append(placeholder(words.hint, "hint"))
    entering = [
        button(words.join, join.id(*lobby), style=ButtonStyle.primary),
        button(words.change_bet, ask_bet.id(*lobby)),
        button(words.deal, deal.id(*lobby), style=ButtonStyle.success, enabled=anyone),
    ]
    last = button(words.review, review.id(view.last.id)) if view.last else placeholder(words.review, "review")
    return rows(*moves, entering, [button(words.leave, leave.id(*lobby), enabled=anyone), last])


@game_buttons.register
def _closed_buttons(view: ClosedTableView, language: Language) -> Rows:
    return rows()
