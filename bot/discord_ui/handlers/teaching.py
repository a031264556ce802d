"""Handlers for the chart and the drills."""

from collections import OrderedDict

from bot.core import Rules
from bot.core.house_rules import PRESETS
from bot.discord_ui.controls import Rows, button, rows
from bot.discord_ui.game_buttons import question_buttons
from bot.discord_ui.reply import Reply
from bot.present.drill import drill_page, drill_picture
from bot.present.labels import labels
from bot.present.language import Language
from bot.present.lessons import signed
from bot.present.page import Page, Picture
from bot.present.strategy import chart_message
from bot.service import drills, players
from bot.service.drill_questions import CountQuestion, Drill, Topic
from bot.service.drills import DrillView
from bot.service.refusals import OutdatedButton

OWN_RULES = "here"
_MOST_CHARTS = 64

_charts: OrderedDict[tuple[Rules, bool, Language], tuple[Page, Picture | None]] = OrderedDict()


async def chart(reply: Reply, preset: str, form: str = "picture") -> None:
    reply.keep_private()
    if preset != OWN_RULES and preset not in PRESETS:
        raise OutdatedButton
    settings, words = await reply.read(players.server_settings), labels(reply.language)
    can_draw = reply.draws(settings)
    key = PRESETS.get(preset, settings.rules), form == "text" or not can_draw, reply.language
    if key not in _charts:
        _charts[key] = await reply.services.coach.think(chart_message, *key)
    page, picture = _charts[key]
    if len(_charts) > _MOST_CHARTS:
        _charts.popitem(last=False)
    other = (
        button(words.as_text, "chart", preset, "text")
        if picture
        else button(words.as_picture, "chart", preset, "picture")
    )
    await reply.replace(page, rows([other] if can_draw else []), picture)


async def train(reply: Reply, topic: Topic, preset: str | None) -> None:
    reply.keep_private()
    if topic is Topic.WEAK:
        await reply.services.grader.catch_up()
    await _show(reply, await reply.write(drills.start, topic, PRESETS[preset] if preset else None))


async def answer(reply: Reply, serial: int, given: str) -> None:
    reply.keep_private()
    drill = await reply.read(drills.current)
    verdict = await reply.services.coach.think(drills.mark, drill, given) if drill.serial == serial else None
    await _show(reply, await reply.write(drills.record, serial, given, verdict))


async def _show(reply: Reply, view: DrillView) -> None:
    picture = drill_picture(view.drill, reply.language) if view.pictures and reply.caller.rich else None
    await reply.replace(drill_page(view, reply.language), _buttons(view.drill, reply.language), picture)
    if view.note:
        await reply.refuse(view.note)


def _buttons(drill: Drill, language: Language) -> Rows:
    question = drill.question
    if isinstance(question, CountQuestion):
        choices = [button(signed(choice), "drill", drill.serial, choice) for choice in question.choices]
        return rows(choices[:3], choices[3:])
    return question_buttons(question.moves(drill.rules), language, "drill", drill.serial)
