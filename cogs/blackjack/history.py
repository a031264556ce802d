"""/blackjack history: a player's past rounds, each with its review and its proof."""

from discord import app_commands
from discord.ext import commands

from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import button, pager, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import PageNumber, action
from bot.present.labels import labels
from bot.present.stats.history import history_page, proof_page, review_page
from bot.service.stats import history
from cogs.descriptions import TEXT


class HistoryCommands(commands.Cog):
    """The command that lists past rounds."""

    @app_commands.command(description=TEXT["history"])
    async def history(self, interaction: Interaction) -> None:
        """List the caller's latest rounds."""
        async with answering(interaction) as reply:
            await show_history(reply, 0)


@action("history")
async def show_history(reply: Reply, page: PageNumber) -> None:
    """A page of rounds."""
    reply.keep_private()
    found = await reply.write(history.recent, page)
    mistakes = await reply.services.worker.run(history.mistakes, found)
    numbers = [button(str(number), open_round.id(past.row.id, page)) for number, past in enumerate(found.rounds, 1)]
    buttons = rows(numbers, pager(found.page, found.more, reply.language, show_history.id))
    await reply.replace(history_page(found, mistakes, reply.language), buttons)


@action("review")
async def review(reply: Reply, round_id: int) -> None:
    """Review, under a result: judge the caller's decisions, in a new private message."""
    reply.keep_private()
    words, page = labels(reply.language), review_page(await _examine(reply, round_id), reply.language)
    await reply.page(
        page, rows([button(words.proof, proof.id(round_id, 0)), button(words.history, show_history.id(0))])
    )


@action("past")
async def open_round(reply: Reply, round_id: int, from_page: PageNumber) -> None:
    """A round's number, in the list: its review, in the list's place."""
    reply.keep_private()
    words, page = labels(reply.language), review_page(await _examine(reply, round_id), reply.language)
    buttons = [button(words.proof, proof.id(round_id, from_page)), button(words.back, show_history.id(from_page))]
    await reply.replace(page, rows(buttons))


@action("proof")
async def proof(reply: Reply, round_id: int, from_page: PageNumber) -> None:
    """Proof: the secret, the seeds and the cards."""
    back = button(labels(reply.language).back, open_round.id(round_id, from_page))
    await reply.replace(proof_page(await _examine(reply, round_id), reply.language), rows([back]))


async def _examine(reply: Reply, round_id: int) -> history.Review:
    return await reply.services.worker.run(history.examine, await reply.read(history.one, round_id))
