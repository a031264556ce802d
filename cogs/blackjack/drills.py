"""/blackjack train: drills on basic strategy, counting and indexes, and the test."""

from contextlib import suppress
from itertools import chain

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.core import Rules
from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import Rows, button, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present import terms
from bot.present.labels import labels
from bot.present.language import ENGLISH, Language
from bot.present.learning.drill import drill_page, drill_picture, topic_words
from bot.service.learning import drills, practice
from bot.service.learning.count_questions import CountQuestion
from bot.service.learning.drill_questions import DrillTopic
from bot.service.learning.drill_state import Drill
from bot.service.learning.drills import DrillView
from bot.service.learning.index_questions import IndexQuestion
from bot.service.refusals import Busy, WorkerTimedOut
from cogs.blackjack.chart import RULES_CHOICES
from cogs.blackjack.turn import question_rows
from cogs.descriptions import TEXT


class DrillCommands(commands.Cog):
    """The command that starts a drill."""

    @app_commands.command(description=TEXT["train"])
    @app_commands.describe(topic=TEXT["train.topic"], preset=TEXT["chart.preset"])
    @app_commands.choices(
        topic=[Choice(name=name, value=topic.value) for topic, name in topic_words(ENGLISH).items()],
        preset=RULES_CHOICES,
    )
    async def train(
        self, interaction: Interaction, topic: Choice[str] | None = None, preset: Choice[str] | None = None
    ) -> None:
        """Ask the first question of a drill."""
        async with answering(interaction, private=True) as reply:
            chosen = DrillTopic(topic.value) if topic else DrillTopic.WEAK
            if chosen is DrillTopic.WEAK:
                await reply.services.grader.catch_up()
            rules = await reply.read(practice.rules_named, preset.value if preset else practice.SERVER_RULES)
            await _start(reply, chosen, rules)


@action("drill-topic", single_tap=True)
async def change_topic(reply: Reply, topic: DrillTopic) -> None:
    """A button under the test's report: another drill, under the same rules."""
    reply.keep_private()
    last = await reply.read(drills.current)
    reply.leave_message()  # The report stays, whatever a stray tap has pressed.
    await _start(reply, topic, last.rules)


@action("drill", single_tap=True)
async def answer(reply: Reply, serial: int, given: str) -> None:
    """An answer to a drill's question, which brings the next."""
    reply.keep_private()
    drill = await reply.read(drills.current)
    verdict = indexes = None
    if drill.serial == serial:
        verdict = await reply.services.worker.run(drills.mark, drill, given)
        indexes = await reply.services.indexes.of(drill.rules) if drill.asks_an_index_next else None
    await _show_drill(reply, await reply.write(drills.record, serial, given, verdict, indexes))


async def _start(reply: Reply, topic: DrillTopic, rules: Rules) -> None:
    indexes = await reply.services.indexes.of(rules) if topic is DrillTopic.INDEXES else None
    await _show_drill(reply, await reply.write(drills.start, topic, rules, indexes))
    if topic is DrillTopic.TEST:  # So that its last questions need not wait for them.
        with suppress(Busy, WorkerTimedOut):
            await reply.services.indexes.of(rules)


async def _show_drill(reply: Reply, view: DrillView) -> None:
    drill, language = view.drill, reply.language
    picture = drill_picture(drill, language) if reply.draws(view.settings) else None
    await reply.replace(drill_page(view, language), _buttons(drill, language), picture)
    if view.note:
        await reply.refuse(view.note)


def _buttons(drill: Drill, language: Language) -> Rows:
    question = drill.question
    if question is None:
        return _report_rows(drill, language)
    if isinstance(question, CountQuestion):
        choices = [
            button(terms.signed_count(choice), answer.id(drill.serial, str(choice))) for choice in question.choices
        ]
        return rows(choices[:3], choices[3:])
    offered = question.moves if isinstance(question, IndexQuestion) else question.moves(drill.rules)
    moves = question_rows(offered, language, lambda move: answer.id(drill.serial, move))
    return rows(list(chain(*moves))) if isinstance(question, IndexQuestion) else moves


def _report_rows(drill: Drill, language: Language) -> Rows:
    """The drill for the topic that went worst, and the test again."""
    missed = {topic: asked - right for topic, (right, asked) in drill.test_report.items() if right < asked}
    worst = [max(missed, key=missed.__getitem__)] if missed else []
    drilling = [button(topic_words(language)[topic], change_topic.id(topic)) for topic in worst]
    return rows([*drilling, button(labels(language).test_again, change_topic.id(DrillTopic.TEST))])
