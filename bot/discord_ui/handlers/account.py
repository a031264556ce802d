"""Handlers for a player's own account: the daily chips, a break, and being forgotten."""

from discord import ButtonStyle

from bot.discord_ui.controls import button, confirmation, rows
from bot.discord_ui.reply import Reply
from bot.present import account as pages
from bot.present.labels import labels
from bot.service import daily, privacy
from bot.service.refusals import NotYourQuestion, OutdatedButton


async def collect_daily(reply: Reply) -> None:
    await reply.choose_audience()
    await reply.page(pages.daily_page(await reply.write(daily.claim), reply.language))


async def ask_break(reply: Reply, length: str | None) -> None:
    reply.keep_private()
    language = reply.language
    if length is None or length not in privacy.BREAK_DAYS:
        choices = [button(label, "ask-break", each) for each, label in labels(language).breaks.items()]
        # Confirm then comes in a row of its own, where no length was, so a second tap cannot confirm.
        await reply.page(pages.break_choice(language), rows(choices, [button(labels(language).cancel, "cancel")]))
        return
    confirm = button(labels(language).confirm, "break", reply.caller.user, length, style=ButtonStyle.danger)
    buttons = rows([button(labels(language).cancel, "cancel")], [confirm])
    await reply.replace(pages.break_question(length, language), buttons)


async def take_break(reply: Reply, asker: int, length: str) -> None:
    _check_own(reply, asker)
    if length not in privacy.BREAK_DAYS:
        raise OutdatedButton
    await reply.replace(pages.break_begun(await reply.write_everywhere(privacy.take_break, length), reply.language))


async def ask_forget(reply: Reply) -> None:
    reply.keep_private()
    await reply.page(pages.forget_question(reply.language), confirmation(reply.language, "forget", reply.caller.user))


async def forget(reply: Reply, asker: int) -> None:
    _check_own(reply, asker)
    complete = await reply.write_everywhere(privacy.forget)
    await reply.services.chores.scrub()  # Before we say that it is deleted.
    await reply.replace(pages.forgotten(complete, reply.language))


async def cancel(reply: Reply) -> None:
    await reply.replace(pages.cancelled(reply.language))


def _check_own(reply: Reply, asker: int) -> None:
    if reply.caller.user != asker:
        raise NotYourQuestion
