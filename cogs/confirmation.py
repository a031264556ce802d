"""Confirm and Cancel, for whatever asks first."""

from discord import ButtonStyle

from bot.discord_ui.controls import Rows, button, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present import account
from bot.present.labels import labels
from bot.present.language import Language


def confirmation(language: Language, confirm_id: str, cancel_id: str | None = None) -> Rows:
    words = labels(language)
    confirm = button(words.confirm, confirm_id, style=ButtonStyle.danger)
    return rows([confirm, button(words.cancel, cancel_id or cancel.id())])


@action("cancel")
async def cancel(reply: Reply) -> None:
    """Cancel: put the question away."""
    await reply.replace(account.cancelled(reply.language))
