"""/blackjack history: a player's past rounds, each with its review and its proof, and the next deal's hash."""

from discord import app_commands
from discord.ext import commands

from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import Item, button, pager, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import PageNumber, action
from bot.present.labels import labels
from bot.present.stats.fairness import fairness_page, method_page, proof_page
from bot.present.stats.history import history_page
from bot.present.stats.review import review_page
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
    found = await reply.read(history.recent, page)
    mistakes = await reply.services.worker.run(history.mistakes, found)
    numbers = [button(str(number), open_round.id(past.row.id, page)) for number, past in enumerate(found.rounds, 1)]
    buttons = rows(numbers, [*pager(found.page, found.more, reply.language, show_history.id), _fairness_button(reply)])
    await reply.replace(history_page(found, mistakes, reply.language), buttons)


@action("review")
async def review(reply: Reply, round_id: int) -> None:
    """Review, under a result: judge the caller's decisions, in a new private message."""
    reply.keep_private()
    words, page = labels(reply.language), review_page(await _examine(reply, round_id), reply.language)
    listing = button(words.history, show_history.id(0))
    await reply.page(page, rows([button(words.proof, proof.id(round_id, 0)), _fairness_button(reply), listing]))


@action("past")
async def open_round(reply: Reply, round_id: int, from_page: PageNumber) -> None:
    """A round's number, in the list: its review, in the list's place."""
    reply.keep_private()
    words, page = labels(reply.language), review_page(await _examine(reply, round_id), reply.language)
    back = button(words.back, show_history.id(from_page))
    await reply.replace(page, rows([button(words.proof, proof.id(round_id, from_page)), _fairness_button(reply), back]))


@action("proof")
async def proof(reply: Reply, round_id: int, from_page: PageNumber) -> None:
    """Proof: why the deal was fair, with the secret, the seeds and the cards."""
    words = labels(reply.language)
    buttons = [
        button(words.check_it, show_method.id(round_id, from_page)),
        button(words.back, open_round.id(round_id, from_page)),
    ]
    await reply.replace(proof_page(await _examine(reply, round_id), reply.language), rows(buttons))


@action("method")
async def show_method(reply: Reply, round_id: int, from_page: PageNumber) -> None:
    """Check it yourself: how the cards follow from the proof's values."""
    back = button(labels(reply.language).back, proof.id(round_id, from_page))
    await reply.replace(method_page(await reply.read(history.one, round_id), reply.language), rows([back]))


@action("fairness")
async def show_fairness(reply: Reply) -> None:
    """Fairness: the next deals' hashes, in a message of their own, which stays to be compared with the proof."""
    reply.keep_private()
    await reply.page(fairness_page(await reply.write(history.next_hashes), reply.language))


def _fairness_button(reply: Reply) -> Item:
    return button(labels(reply.language).fairness, show_fairness.id())


async def _examine(reply: Reply, round_id: int) -> history.Review:
    return await reply.services.worker.run(history.examine, await reply.read(history.one, round_id))
