"""Handlers for the daily challenge."""

import discord

from bot.core import Move
from bot.discord_ui.controls import button, rows
from bot.discord_ui.game_buttons import question_buttons
from bot.discord_ui.reply import Reply
from bot.present import challenge as pages
from bot.present.labels import labels
from bot.service import challenge, challenge_questions
from bot.service.challenge import ChallengeView, QuestionsWanted


async def start(reply: Reply) -> None:
    reply.keep_private()
    found = await reply.write(challenge.start)
    while isinstance(found, QuestionsWanted):
        questions = await reply.services.coach.think(challenge_questions.choose_json, *found)
        found = await reply.write(challenge.start, questions)
    await _show(reply, found)


async def answer(reply: Reply, day: int, number: int, move: Move) -> None:
    reply.keep_private()
    await _show(reply, await reply.write(challenge.answer, day, number, move))


async def share(reply: Reply, day: int) -> None:
    view = await reply.write(challenge.set_posted, day, True)
    try:
        await reply.page(pages.shared_page(view, reply.shared_language(view.settings)))
    except discord.HTTPException:
        await reply.services.runner.write(reply.caller.lock, challenge.set_posted, reply.caller, day, False)
        raise


async def _show(reply: Reply, view: ChallengeView) -> None:
    own, language, picture = view.own, reply.language, None
    if own.finished is None:
        buttons = question_buttons(pages.asked(view).costs, language, "challenge", own.day, len(own.answers))
        picture = pages.challenge_picture(view, language) if reply.draws(view.settings) else None
    else:
        # Under a row that does nothing, so that a second tap on the last answer does not post the result.
        done = button(labels(language).finished, "off", "done", enabled=False)
        buttons = rows([done], [button(labels(language).share, "share", own.day, enabled=not own.posted)])
    await reply.replace(pages.challenge_page(view, language), buttons, picture)
    if view.note:
        await reply.refuse(view.note)
