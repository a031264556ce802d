"""/blackjack challenge: the day's ten questions, and sharing the result."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.core import Move
from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import button, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present.labels import labels
from bot.present.learning import challenge as pages
from bot.service.learning import challenge, challenge_questions
from bot.service.learning.challenge import ChallengeView, QuestionsWanted
from cogs.blackjack.turn import question_rows
from cogs.descriptions import TEXT


class ChallengeCommands(commands.Cog):
    """The command for the daily challenge."""

    @app_commands.command(name="challenge", description=TEXT["challenge"])
    async def daily_challenge(self, interaction: Interaction) -> None:
        """Begin the day's try, or show how it stands. The first to ask has the coach choose the questions."""
        async with answering(interaction, private=True) as reply:
            found = await reply.write(challenge.start)
            while isinstance(found, QuestionsWanted):
                questions = await reply.services.worker.run(challenge_questions.choose_json, *found)
                found = await reply.write(challenge.start, questions)
            await _show(reply, found)


@action("challenge", single_tap=True)
async def answer(reply: Reply, day: int, number: int, move: Move) -> None:
    """An answer to one question."""
    reply.keep_private()
    await _show(reply, await reply.write(challenge.answer, day, number, move))


@action("share")
async def share(reply: Reply, day: int) -> None:
    """Share: post the result for the channel, once."""
    view = await reply.write(challenge.set_posted, day, True)
    try:
        await reply.page(pages.shared_page(view, reply.shared_language(view.settings)))
    except discord.HTTPException:
        await reply.services.runner.write(reply.caller.lock, challenge.set_posted, reply.caller, day, False)
        raise


async def _show(reply: Reply, view: ChallengeView) -> None:
    own, language, picture = view.own, reply.language, None
    if own.finished is None:
        offered = pages.asked(view).costs
        buttons = question_rows(offered, language, lambda move: answer.id(own.day, len(own.answers), move))
        picture = pages.challenge_picture(view, language) if reply.draws(view.settings) else None
    else:
        # Under a row that does nothing, so that a second tap on the last answer does not post the result.
        done = button(labels(language).finished, "bj:off", enabled=False)
        buttons = rows([done], [button(labels(language).share, share.id(own.day), enabled=not own.posted)])
    await reply.replace(pages.challenge_page(view, language), buttons, picture)
    if view.note:
        await reply.refuse(view.note)
