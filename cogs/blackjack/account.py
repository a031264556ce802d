"""/blackjack daily, break and forget: a player's own account."""

from typing import Literal

from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import Rows, button, rows
from bot.discord_ui.game_buttons import refusal_buttons
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present import account as pages
from bot.present.labels import labels
from bot.present.language import Language
from bot.service.accounts import daily
from bot.service.management import privacy
from bot.service.refusals import DailyChipsWaiting, NotYourQuestion, OutdatedButton
from cogs.confirmation import cancel, confirmation
from cogs.descriptions import TEXT


class AccountCommands(commands.Cog):
    """The commands for a player's own account."""

    @app_commands.command(description=TEXT["daily"])
    async def daily(self, interaction: Interaction) -> None:
        """Give the day's free chips, in private."""
        async with answering(interaction, private=True) as reply:
            await reply.page(pages.daily_page(await reply.write(daily.claim), reply.language))

    @app_commands.command(name="break", description=TEXT["break"])
    @app_commands.describe(length=TEXT["break.length"])
    async def take_break(self, interaction: Interaction, length: Literal["day", "week", "month"] | None = None) -> None:
        """Ask whether to lock the caller out, and if need be for how long."""
        async with answering(interaction, private=True) as reply:
            if length:
                await ask_break(reply, length)
                return
            words = labels(reply.language)
            choices = [button(label, ask_break.id(each)) for each, label in words.breaks.items()]
            await reply.page(pages.break_choice(reply.language), rows(choices, [button(words.cancel, cancel.id())]))

    @app_commands.command(description=TEXT["forget"])
    async def forget(self, interaction: Interaction) -> None:
        """Ask whether to delete the caller's data."""
        async with answering(interaction, private=True) as reply:
            buttons = confirmation(reply.language, confirm_forget.id(interaction.user.id))
            await reply.page(pages.forget_question(reply.language), buttons)


@action("ask-break")
async def ask_break(reply: Reply, length: str) -> None:
    """A day, A week or A month: ask for confirmation."""
    _check_length(length)
    words = labels(reply.language)
    confirm = button(words.confirm, confirm_break.id(reply.caller.user, length), style=ButtonStyle.danger)
    # Confirm comes in a row where no length was, so that a second tap cannot confirm.
    buttons = rows([button(words.cancel, cancel.id())], [confirm])
    await reply.replace(pages.break_question(length, reply.language), buttons)


@action("break")
async def confirm_break(reply: Reply, asker: int, length: str) -> None:
    """Confirm: begin the break."""
    _check_own(reply, asker)
    _check_length(length)
    await reply.replace(pages.break_begun(await reply.write_everywhere(privacy.take_break, length), reply.language))


@action("forget")
async def confirm_forget(reply: Reply, asker: int) -> None:
    """Confirm: delete the caller's data."""
    _check_own(reply, asker)
    complete = await reply.write_everywhere(privacy.forget)
    await reply.services.chores.scrub()  # Before we say that it is deleted.
    await reply.replace(pages.forgotten(complete, reply.language))


def _check_own(reply: Reply, asker: int) -> None:
    if reply.caller.user != asker:
        raise NotYourQuestion


def _check_length(length: str) -> None:
    if length not in privacy.BREAK_DAYS:
        raise OutdatedButton


@action("collect", single_tap=True)
async def collect(reply: Reply) -> None:
    """Daily chips, under the answer to a bet that a player had no chips for."""
    reply.keep_private()
    await reply.replace(pages.daily_page(await reply.write(daily.claim), reply.language))


@refusal_buttons.register
def _daily_button(refusal: DailyChipsWaiting, language: Language) -> Rows:
    return rows([button(labels(language).daily, collect.id(), style=ButtonStyle.success)])
