"""Handlers that only show things: scores, stats, history, rules and help."""

from contextlib import suppress

from bot.core import InputError
from bot.discord_ui.controls import button, pager, rows
from bot.discord_ui.dispatcher import private
from bot.discord_ui.reply import Reply
from bot.present import coaching, guides
from bot.present.standings import leaderboard_page, stats_page, stats_picture
from bot.service import history, players, standings
from bot.service.players import Wallet
from bot.store.scores import Ranking, Span


async def score(reply: Reply, asker: int, ranking: Ranking, span: Span, page: int) -> None:
    if ranking is Ranking.ACCURACY:
        await reply.casino.grader.catch_up()
    caller = reply.caller
    board = await reply.casino.read(standings.leaderboard, caller, ranking, span, page)
    view = rows(pager(board.page, board.page + 1 < board.pages, "score", caller.user, ranking, span.value))
    if caller.message and caller.user == asker:
        await reply.replace(leaderboard_page(board), view)
    else:  # Someone who pages another's board gets a copy, with their own row.
        await reply.page(leaderboard_page(board), view, private=caller.user != asker)


async def stats(reply: Reply, user: int, name: str) -> None:
    await reply.casino.grader.catch_up()
    found = await reply.casino.read(standings.stats, reply.caller.guild, user, name)
    charted = found.recent and found.settings.pictures and reply.rich
    picture = await reply.casino.think(stats_picture, found) if charted else None
    await reply.page(stats_page(found), private=False, picture=picture)


@private
async def recent_rounds(reply: Reply, page: int) -> None:
    found = await reply.casino.read(history.recent, reply.caller, page)
    numbers = [button(str(number), "past", past.row.id, page) for number, past in enumerate(found.rounds, 1)]
    view = rows(numbers, pager(found.page, found.more, "history"))
    await reply.panel(coaching.history_page(found), view)


async def review(reply: Reply, round_id: int, from_page: int | None = None) -> None:
    past = await reply.casino.read(history.one, reply.caller, round_id)
    page = coaching.review_page(await reply.casino.think(history.examine, past))
    if from_page is None:
        await reply.page(page, rows([button("History", "history", 0)]), private=True)
    else:
        await reply.replace(page, rows([button("Back", "history", from_page)]))


async def rules(reply: Reply) -> None:
    wallet = await reply.casino.read(players.wallet, reply.caller.guild, reply.caller.user)
    await reply.page(guides.rules_page(wallet.settings), private=False)


@private
async def help_text(reply: Reply) -> None:
    await reply.page(guides.HELP, private=True)


def bet_choices(wallet: Wallet, typed: str) -> dict[str, str]:
    """Bets that would be accepted, as value to label, starting with what has been typed."""
    typed, least = typed.strip().lower(), wallet.settings.min_bet
    usual = [*(str(least * times) for times in (1, 5, 10, 25, 50, 100)), "half", "all", "0"]
    choices = {}
    for text in [typed] * bool(typed) + ([each for each in usual if each.startswith(typed)] or usual):
        with suppress(InputError):
            bet = wallet.bet(text)
            label = f"{bet:,}" if bet else "0 (for the score alone)"
            choices[text] = f"{text} ({bet:,})" if text in ("half", "all") else label
    return choices
