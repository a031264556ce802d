"""The Chips button under a player's stats, and the statement that it opens."""

from bot.discord_ui.controls import Item, button
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present.labels import labels
from bot.present.stats.statement import statement_page
from bot.service.stats import statement


def chips_buttons(reply: Reply, user: int) -> list[Item]:
    """The Chips button, if the caller may see this member's statement."""
    if not statement.may_see(reply.caller, user):
        return []
    return [button(labels(reply.language).chips, show_statement.id(user))]


@action("stats-chips")
async def show_statement(reply: Reply, user: int) -> None:
    """Chips: where a member's chips came from, in private."""
    reply.keep_private()
    await reply.page(statement_page(await reply.read(statement.statement, user), reply.language))
