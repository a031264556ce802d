"""Handlers for a player's own account: the daily chips, a break, and being forgotten."""

from bot.discord_ui.controls import button, confirmation, rows
from bot.discord_ui.dispatcher import private
from bot.discord_ui.reply import Reply
from bot.present import guides
from bot.service import players, privacy
from bot.service.context import Refusal


async def daily(reply: Reply) -> None:
    await reply.page(guides.daily_page(await reply.casino.write(players.claim_daily, reply.caller)), private=False)


@private
async def ask_break(reply: Reply, length: str | None) -> None:
    if length not in privacy.BREAK_DAYS:
        choices = [button(f"A {each}", "ask-break", each) for each in privacy.BREAK_DAYS]
        await reply.page(guides.BREAK_CHOICE, rows([*choices, button("Cancel", "cancel")]), private=True)
        return
    await reply.panel(guides.break_question(length), confirmation("break", reply.caller.user, length))


async def take_break(reply: Reply, asker: int, length: str) -> None:
    _check_own(reply, asker)
    await reply.replace(guides.break_begun(await reply.casino.write(privacy.take_break, reply.caller, length)))


@private
async def ask_forget(reply: Reply) -> None:
    await reply.page(guides.FORGET_QUESTION, confirmation("forget", reply.caller.user), private=True)


async def forget(reply: Reply, asker: int) -> None:
    _check_own(reply, asker)
    await reply.replace(guides.forgotten(await reply.casino.write(privacy.forget, reply.caller)))


async def cancel(reply: Reply) -> None:
    await reply.replace(guides.CANCELLED)


def _check_own(reply: Reply, asker: int) -> None:
    if reply.caller.user != asker:
        raise Refusal("That question was for someone else. Run the command yourself.")
