"""The leaderboard."""

import math
from dataclasses import dataclass

from bot.service.accounts import access, players
from bot.service.context import Caller, Tx
from bot.service.settings import Settings
from bot.store import accounts, scores
from bot.store.periods import Span
from bot.store.scores import Board, Ranking, Standing, Tally

PAGE = 10


@dataclass(frozen=True, slots=True)
class Leaderboard:
    """A page of a board. `place` is None for a caller who is not ranked. `players` is everyone's results, summed."""

    settings: Settings
    board: Board
    rows: list[tuple[int | None, Standing]]
    own: Standing
    place: int | None
    players: Tally
    page: int
    pages: int
    barred: bool = False


def leaderboard(tx: Tx, caller: Caller, ranking: Ranking, span: Span, page: int) -> Leaderboard:
    access.check_no_season_starting(tx, caller.guild)
    if ranking is Ranking.CHIPS:
        span = Span.ALL  # A balance belongs to no period.
    board = Board(caller.guild, span, span.period(tx.now), ranking)
    settings, own = tx.settings(caller.guild), standing_of(tx, board, caller.user, caller.name)
    if not caller.guild:  # People who play in direct messages are strangers to each other.
        total = Tally(own.net_tenths, own.wins, own.losses, own.ties)
        return Leaderboard(settings=settings, board=board, rows=[], own=own, place=None, players=total, page=0, pages=1)
    pages = max(1, math.ceil(scores.ranked_count(tx.db, board) / PAGE))
    page = min(page, pages - 1)
    rows = [
        (scores.place(tx.db, board, each), own if each == own.account else scores.standing(tx.db, board, each))
        for each in scores.ranked(tx.db, board, page * PAGE, PAGE)
    ]
    account = accounts.find(tx.db, caller.guild, caller.user)
    place, total = scores.place(tx.db, board, own.account), scores.total(tx.db, board)
    return Leaderboard(
        settings=settings,
        board=board,
        rows=rows,
        own=own,
        place=place,
        players=total,
        page=page,
        pages=pages,
        barred=bool(account and account.barred),
    )


def standing_of(tx: Tx, board: Board, user: int, name: str | None) -> Standing:
    """A member's row, under this `name` or else the stored one. Someone with no account has what they would get."""
    account = accounts.find(tx.db, board.guild, user)
    if account is None:
        return Standing(0, name or "", players.funds(tx, board.guild, user).chips_tenths)
    return scores.standing(tx.db, board, account.id)._replace(name=name or account.name)
