"""Handlers for solo hands and shared tables."""

from bot.coach.advice import advise
from bot.core import Move
from bot.discord_ui.controls import Field, form
from bot.discord_ui.inputs import typed
from bot.discord_ui.reply import Reply
from bot.present.coaching import hint_page
from bot.service import players, solo, tables, turns
from bot.service.views import Screen


async def start(reply: Reply, bet: str | None, mode: str | None, limit: int | None) -> None:
    await reply.game(await reply.casino.write(solo.start, reply.caller, bet, mode, limit))


async def deal_again(reply: Reply, round_id: int) -> None:
    await reply.game(await reply.casino.write(solo.deal_again, reply.caller, round_id))


async def move(reply: Reply, round_id: int, step: int, chosen: Move) -> None:
    await reply.game(await reply.casino.write(turns.move, reply.caller, round_id, step, chosen))


async def hint(reply: Reply, round_id: int, step: int) -> None:
    asked = await reply.casino.write(turns.ask_hint, reply.caller, round_id, step)
    if isinstance(asked, Screen):
        await reply.game(asked)
        return
    advice = await reply.casino.think(advise, asked.position, asked.moves)
    await reply.page(hint_page(advice, asked.bet, asked.settings.chip_name), private=True)


async def ask_limit(reply: Reply, round_id: int, step: int) -> None:
    # Through the writer, so that this screen takes its place in line with those of other presses.
    if outdated := await reply.casino.write(turns.check, reply.caller, round_id, step):
        await reply.game(outdated)
        return
    field = Field("Hit while my total is this or under", "2 to 20")
    await reply.form(form("Set a limit", ("limit-form", round_id, step), {"limit": field}))


async def set_limit(reply: Reply, round_id: int, step: int) -> None:
    limit = typed(reply.interaction).get("limit", "")
    await reply.game(await reply.casino.write(turns.set_limit, reply.caller, round_id, step, limit))


async def open_table(reply: Reply, bet: str | None, mode: str | None) -> None:
    screen = await reply.casino.write(tables.open_table, reply.caller, bet, mode)
    await reply.game(screen)
    if bet is not None and screen.in_play:
        await reply.note("A round is in play, so that bet was not placed. Press **Join** when it ends.")


async def join(reply: Reply, table: int, lobby: int) -> None:
    await reply.game(await reply.casino.write(tables.join, reply.caller, table, lobby))


async def leave(reply: Reply, table: int, lobby: int) -> None:
    await reply.game(await reply.casino.write(tables.leave, reply.caller, table, lobby))


async def deal(reply: Reply, table: int, lobby: int) -> None:
    await reply.game(await reply.casino.write(tables.deal_now, reply.caller, table, lobby))


async def ask_bet(reply: Reply, table: int, lobby: int) -> None:
    settings = (await reply.casino.read(players.wallet, reply.caller.guild, reply.caller.user)).settings
    field = Field("Your bet", f"{settings.min_bet:,} to {settings.max_bet:,}, half, all or 0")
    await reply.form(form("Change bet", ("bet-form", table, lobby), {"bet": field}))


async def set_bet(reply: Reply, table: int, lobby: int) -> None:
    bet = typed(reply.interaction).get("bet", "").strip() or "nothing typed"  # Blank must not mean the minimum.
    await reply.game(await reply.casino.write(tables.join, reply.caller, table, lobby, bet))
