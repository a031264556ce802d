"""Handlers that only show things: scores, stats, history, rules and help."""

from contextlib import suppress

import discord

from bot.core import InputError
from bot.discord_ui.controls import button, pager, rows
from bot.discord_ui.reply import Reply
from bot.present import guides, podiums
from bot.present.amounts import in_plain_digits
from bot.present.history import history_page, proof_page, review_page
from bot.present.labels import bet_suggestion, labels
from bot.present.language import Language
from bot.present.standings import leaderboard_page, leaderboard_picture, stats_page, stats_picture
from bot.service import champions, history, players, standings
from bot.service.players import Funds
from bot.service.refusals import AmbiguousAmount, OthersArePrivate
from bot.store.scores import Ranking, Span


async def own_score(reply: Reply, ranking: Ranking, span: Span) -> None:
    await score(reply, reply.caller.user, ranking, span, 0)


async def score(reply: Reply, asker: int, ranking: Ranking, span: Span, page: int) -> None:
    if asker != reply.caller.user:  # Someone who pages another's board gets a copy, with their own row.
        reply.keep_private()
    else:
        await reply.choose_audience()
    if ranking is Ranking.ACCURACY:
        await reply.services.grader.catch_up()
    board, user = await reply.read(standings.leaderboard, ranking, span, page), reply.caller.user
    buttons = rows(pager(board.page, board.page + 1 < board.pages, reply.language, "score", user, ranking, span.value))
    picture = leaderboard_picture(board, reply.language) if reply.draws(board.settings) else None
    await (reply.replace if user == asker else reply.page)(leaderboard_page(board, reply.language), buttons, picture)


async def show_champions(reply: Reply, page: int) -> None:
    await reply.choose_audience()
    found, language = await reply.write(champions.latest, page), reply.language
    picture = podiums.picture_of(found.podiums[0], language) if found.podiums and reply.draws(found.settings) else None
    buttons = rows(pager(page, found.more, language, "champions"))
    await reply.replace(podiums.champions_page(found, language), buttons, picture)


async def stats(reply: Reply, player: discord.User | discord.Member | None) -> None:
    user, name = (player.id, player.display_name) if player else (reply.caller.user, reply.caller.name)
    if not reply.caller.guild and user != reply.caller.user:
        raise OthersArePrivate
    await reply.choose_audience()
    await reply.services.grader.catch_up()
    found = await reply.services.runner.read(standings.stats, reply.caller.guild, user, name)
    charted = found.recent and reply.draws(found.settings)
    picture = await reply.services.coach.think(stats_picture, found, reply.language) if charted else None
    await reply.page(stats_page(found, reply.language), picture=picture)


async def recent_rounds(reply: Reply, page: int) -> None:
    reply.keep_private()
    found = await reply.write(history.recent, page)
    mistakes = await reply.services.coach.think(history.mistakes, found)
    numbers = [button(str(number), "past", past.row.id, page) for number, past in enumerate(found.rounds, 1)]
    buttons = rows(numbers, pager(found.page, found.more, reply.language, "history"))
    await reply.replace(history_page(found, mistakes, reply.language), buttons)


async def review(reply: Reply, round_id: int, from_page: int | None = None) -> None:
    reply.keep_private()
    words, page = labels(reply.language), review_page(await _examine(reply, round_id), reply.language)
    to_proof = button(words.proof, "proof", round_id, from_page or 0)
    if from_page is None:
        await reply.page(page, rows([to_proof, button(words.history, "history", 0)]))
    else:
        await reply.replace(page, rows([to_proof, button(words.back, "history", from_page)]))


async def proof(reply: Reply, round_id: int, from_page: int) -> None:
    back = button(labels(reply.language).back, "past", round_id, from_page)
    await reply.replace(proof_page(await _examine(reply, round_id), reply.language), rows([back]))


async def rules(reply: Reply) -> None:
    await reply.choose_audience()
    await reply.page(guides.rules_page(await reply.read(players.server_settings), reply.language))


async def help_text(reply: Reply) -> None:
    reply.keep_private()
    await reply.page(guides.help_page(await reply.read(players.server_settings), reply.language))


def bet_choices(funds: Funds, typed: str, language: Language) -> dict[str, str]:
    """Bets that would be accepted, as value to label, starting with what has been typed."""
    typed, least = typed.partition("(")[0].strip().lower(), funds.settings.min_bet
    usual = [*(str(least * times) for times in (1, 5, 10, 25, 50, 100)), "half", "all", "0"]
    candidates = [each for each in usual if each.startswith(typed)] or usual
    choices = {}
    for text in [typed, *candidates] if typed else candidates:
        with suppress(InputError, AmbiguousAmount):
            bet = funds.settings.read_bet(in_plain_digits(text, language), funds.chips_tenths)
            choices[text] = bet_suggestion(text, bet, language)
    return choices


async def _examine(reply: Reply, round_id: int) -> history.Review:
    return await reply.services.coach.think(history.examine, await reply.read(history.one, round_id))
