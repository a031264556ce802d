"""/blackjack history: a player's past rounds, each with its review and its proof, and the next deal's hash."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import Item, Rows, button, pager, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import PageNumber, action
from bot.present.labels import labels
from bot.present.stats.fairness import fairness_page, method_page, proof_page
from bot.present.stats.history import history_page
from bot.present.stats.review import review_page
from bot.present.stats.shared_hand import shared_hand_page, shared_hand_picture
from bot.service.stats import fairness, history, sharing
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
    await reply.page(page, _review_buttons(reply, round_id, 0, words.history))


@action("past")
async def open_round(reply: Reply, round_id: int, from_page: PageNumber) -> None:
    """A round's number, in the list: its review, in the list's place."""
    reply.keep_private()
    words, page = labels(reply.language), review_page(await _examine(reply, round_id), reply.language)
    await reply.replace(page, _review_buttons(reply, round_id, from_page, words.back))


@action("share-hand", single_tap=True)
async def share_hand(reply: Reply, round_id: int) -> None:
    """Share, under a review: post the hand for the channel."""
    past = await reply.write(sharing.take_share, round_id)
    language = reply.shared_language(past.settings)
    picture = shared_hand_picture(past, language) if reply.draws(past.settings) else None
    try:
        await reply.page(shared_hand_page(past, language), picture=picture)
    except discord.HTTPException:
        await reply.services.runner.write(reply.caller.lock, sharing.give_back_share, reply.caller, past)
        raise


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
    await reply.page(fairness_page(await reply.write(fairness.next_hashes), reply.language))


def _review_buttons(reply: Reply, round_id: int, page: int, to_list: str) -> Rows:
    words = labels(reply.language)
    checks = [button(words.proof, proof.id(round_id, page)), _fairness_button(reply)]
    return rows(checks, [button(to_list, show_history.id(page)), button(words.share, share_hand.id(round_id))])


def _fairness_button(reply: Reply) -> Item:
    return button(labels(reply.language).fairness, show_fairness.id())


async def _examine(reply: Reply, round_id: int) -> history.Review:
    return await reply.services.worker.run(history.examine, await reply.read(history.one, round_id))
