"""Handlers for a shared table's lobby."""

from bot.core import Mode
from bot.discord_ui.controls import Field, form
from bot.discord_ui.reply import Reply
from bot.present.amounts import in_plain_digits
from bot.present.labels import bet_range, labels
from bot.service import players, tables


async def open_table(reply: Reply, bet: str | None, mode: Mode | None) -> None:
    await reply.game(await reply.write(tables.open_table, bet and in_plain_digits(bet, reply.language), mode))


async def join(reply: Reply, table: int, lobby: int) -> None:
    await reply.game(await reply.write(tables.join, table, lobby))


async def leave(reply: Reply, table: int, lobby: int) -> None:
    await reply.game(await reply.write(tables.leave, table, lobby))


async def deal(reply: Reply, table: int, lobby: int) -> None:
    await reply.game(await reply.write(tables.deal_now, table, lobby))


async def ask_bet(reply: Reply, table: int, lobby: int) -> None:
    settings, words = await reply.read(players.server_settings), labels(reply.language)
    field = Field(words.bet_field, bet_range(settings, reply.language))
    await reply.form(form(words.change_bet, ("bet-form", table, lobby), {"bet": field}))


async def set_bet(reply: Reply, table: int, lobby: int) -> None:
    await reply.game(await reply.write(tables.join, table, lobby, reply.typed_bet()))
