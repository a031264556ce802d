"""A player's statistics."""

import math
from dataclasses import dataclass

from bot.service.accounts import access
from bot.service.context import Tx
from bot.service.settings import Settings
from bot.service.stats.leaderboard import standing_of
from bot.store import accounts, grades, habits
from bot.store.accounts import Record
from bot.store.habits import Habit
from bot.store.scores import Board, Ranking, Span, Standing

CHARTED_ROUNDS = 100
NAMED_HABITS = 3
RAREST_LUCK = 1_000_000


@dataclass(frozen=True, slots=True)
class Stats:
    """`recent` holds each round's net and expected net, in tenths."""

    settings: Settings
    standing: Standing
    staked_tenths: int
    record: Record
    recent: list[tuple[int, float]]
    habits: list[Habit]

    @property
    def one_player_in(self) -> int:
        """How rare it is to run this well, or this badly, by a normal curve with the player's own spread."""
        beyond = max(abs(self.record.luck_bets) - 0.5, 0)  # Results come in whole bets.
        share = math.erfc(beyond / math.sqrt(2 * max(self.record.luck_squares, 1))) / 2
        return round(1 / max(share, 1 / RAREST_LUCK))


def stats(tx: Tx, guild: int, user: int, name: str) -> Stats:
    access.check_no_season_starting(tx, guild)
    settings = tx.settings(guild)
    standing = standing_of(tx, Board(guild, Span.ALL, 0, Ranking.WINNINGS), user, name)
    if not standing.account:
        return Stats(settings, standing, 0, Record(), [], [])
    record = accounts.record(tx.db, standing.account)
    recent = grades.recent(tx.db, standing.account, record.since_round, CHARTED_ROUNDS)
    staked_tenths = accounts.get(tx.db, standing.account).staked_tenths
    return Stats(
        settings, standing, staked_tenths, record, recent, habits.costliest(tx.db, standing.account, NAMED_HABITS)
    )
