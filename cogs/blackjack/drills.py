"""/blackjack train: drills on basic strategy and counting."""

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.core.house_rules import PRESETS
from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import Rows, button, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present.language import ENGLISH, Language
from bot.present.learning.drill import drill_page, drill_picture, topic_words
from bot.present.learning.lessons import signed
from bot.service.learning import drills
from bot.service.learning.drill_questions import CountQuestion, Drill, Topic
from bot.service.learning.drills import DrillView
from cogs.blackjack.chart import PRESET_CHOICES
from cogs.blackjack.turn import question_rows
from cogs.descriptions import TEXT


class DrillCommands(commands.Cog):
    """The command that starts a drill."""

    @app_commands.command(description=TEXT["train"])
    @app_commands.describe(topic=TEXT["train.topic"], preset=TEXT["chart.preset"])
    @app_commands.choices(
        topic=[Choice(name=name, value=topic.value) for topic, name in topic_words(ENGLISH).items()],
        preset=PRESET_CHOICES,
    )
    async def train(
        self, interaction: Interaction, topic: Choice[str] | None = None, preset: Choice[str] | None = None
    ) -> None:
        """Ask the first question of a drill."""
        async with answering(interaction, private=True) as reply:
            chosen = Topic(topic.value) if topic else Topic.WEAK
            if chosen is Topic.WEAK:
                await reply.services.grader.catch_up()
            await _show_drill(reply, await reply.write(drills.start, chosen, PRESETS[preset.value] if preset else None))


@action("drill", single_tap=True)
async def answer(reply: Reply, serial: int, given: str) -> None:
    """An answer to a drill's question, which brings the next."""
    reply.keep_private()
    drill = await reply.read(drills.current)
    verdict = await reply.services.worker.run(drills.mark, drill, given) if drill.serial == serial else None
    await _show_drill(reply, await reply.write(drills.record, serial, given, verdict))


async def _show_drill(reply: Reply, view: DrillView) -> None:
    picture = drill_picture(view.drill, reply.language) if view.pictures and reply.caller.can_embed else None
    await reply.replace(drill_page(view, reply.language), _answer_rows(view.drill, reply.language), picture)
    if view.note:
        await reply.refuse(view.note)


def _answer_rows(drill: Drill, language: Language) -> Rows:
    question = drill.question
    if isinstance(question, CountQuestion):
        choices = [button(signed(choice), answer.id(drill.serial, str(choice))) for choice in question.choices]
        return rows(choices[:3], choices[3:])
    return question_rows(question.moves(drill.rules), language, lambda move: answer.id(drill.serial, move))
