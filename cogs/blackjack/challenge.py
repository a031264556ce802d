"""/blackjack challenge: the day's ten questions, their review, and sharing the result."""

import discord
from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.core import Move
from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import Rows, button, pager, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import PageNumber, action
from bot.present.labels import labels
from bot.present.language import Language
from bot.present.learning import challenge as pages
from bot.service.learning import challenge, challenge_questions
from bot.service.learning.challenge import ChallengeView, QuestionsWanted
from cogs.blackjack.turn import question_rows
from cogs.descriptions import TEXT


class ChallengeCommands(commands.Cog):
    """The command for the daily challenge."""

    @app_commands.command(name="challenge", description=TEXT["challenge"])
    async def daily_challenge(self, interaction: Interaction) -> None:
        """Begin the day's try, or show how it stands."""
        async with answering(interaction, private=True) as reply:
            await open_challenge(reply)


@action("open-challenge")
async def open_challenge(reply: Reply) -> None:
    """Challenge: the caller's try, in a new private message. The first to ask has a worker choose the questions."""
    reply.keep_private()
    found = await reply.write(challenge.start)
    while isinstance(found, QuestionsWanted):
        questions = await reply.services.worker.run(challenge_questions.choose_json, *found)
        found = await reply.write(challenge.start, questions)
    await _show(reply, found, as_new_message=True)


@action("challenge", single_tap=True)
async def answer(reply: Reply, day: int, number: int, move: Move) -> None:
    """An answer to one question."""
    reply.keep_private()
    await _show(reply, await reply.write(challenge.answer, day, number, move))


@action("challenge-review", single_tap=True)
async def review(reply: Reply, day: int) -> None:
    """Review: the misses, in place of the result."""
    await turn_page(reply, day, 0)


@action("challenge-misses")
async def turn_page(reply: Reply, day: int, page: PageNumber) -> None:
    """Previous or Next, in the review."""
    reply.keep_private()
    language, misses = reply.language, pages.review_pages(await reply.write(challenge.result, day), reply.language)
    page = min(page, len(misses) - 1)
    turning = pager(page, page + 1 < len(misses), language, lambda other: turn_page.id(day, other))
    await reply.replace(misses[page], rows([button(labels(language).back, back.id(day)), *turning]))


@action("challenge-result")
async def back(reply: Reply, day: int) -> None:
    """Back: from the review to the result."""
    reply.keep_private()
    await _show(reply, await reply.write(challenge.result, day))


@action("share", single_tap=True)
async def share(reply: Reply, day: int) -> None:
    """Share: take the button away, and post the result for the channel."""
    view = await reply.write(challenge.set_posted, day, True)
    try:
        await _show(reply, view)
        await reply.announce(pages.shared_page(view, reply.shared_language(view.settings)), None)
    except discord.HTTPException:
        view = await reply.services.runner.write(reply.caller.lock, challenge.set_posted, reply.caller, day, False)
        await _show(reply, view)
        raise


async def _show(reply: Reply, view: ChallengeView, *, as_new_message: bool = False) -> None:
    own, language, picture = view.own, reply.language, None
    if own.finished is None:
        offered = pages.asked(view).costs
        buttons = question_rows(offered, language, lambda move: answer.id(own.day, len(own.answers), move))
        picture = pages.challenge_picture(view, language) if reply.draws(view.settings) else None
    else:
        buttons = _result_rows(view, language)
    await (reply.page if as_new_message else reply.replace)(pages.challenge_page(view, language), buttons, picture)
    if view.note:
        await reply.refuse(view.note)


def _result_rows(view: ChallengeView, language: Language) -> Rows:
    own, words = view.own, labels(language)
    reviewing = [button(words.review, review.id(own.day))]
    sharing = [] if own.posted else [button(words.share, share.id(own.day), style=ButtonStyle.primary)]
    # Share posts in public, so it is never where the last answer was, for a slow second tap to land on.
    return rows(reviewing, sharing) if own.answers[-1] is Move.STAY else rows(reviewing + sharing)
