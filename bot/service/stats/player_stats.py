"""A player's statistics: what their profile shows, and the details behind it."""

import math
from dataclasses import dataclass

from bot.service.accounts import access
from bot.service.context import Caller, Tx
from bot.service.learning import weak_spots
from bot.service.refusals import OthersArePrivate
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
class Profile:
    """What anyone in the server may see of a player at a glance. The standing's chips include `staked_tenths`."""

    settings: Settings
    standing: Standing
    staked_tenths: int = 0


@dataclass(frozen=True, slots=True)
class Details:
    """The rest of a player's record. `recent` holds each round's net and expected net, in tenths.

    `habits` are those still to be learned. They and `all_learned` are filled in only for their owner.
    """

    settings: Settings
    standing: Standing
    record: Record
    recent: list[tuple[int, float]]
    habits: list[Habit]
    all_learned: bool = False

    @property
    def one_player_in(self) -> int:
        """How rare it is to run this well, or this badly, by a normal curve with the player's own spread."""
        beyond = max(abs(self.record.luck_bets) - 0.5, 0)  # Results come in whole bets.
        share = math.erfc(beyond / math.sqrt(2 * max(self.record.luck_squares, 1))) / 2
        return round(1 / max(share, 1 / RAREST_LUCK))


def profile(tx: Tx, caller: Caller, user: int, name: str) -> Profile:
    """The profile of a member, who need not have played."""
    standing = all_time_standing(tx, caller, user, name)
    staked_tenths = accounts.get(tx.db, standing.account).staked_tenths if standing.account else 0
    return Profile(tx.settings(caller.guild), standing, staked_tenths)


def details(tx: Tx, caller: Caller, user: int) -> Details:
    """The details of a member's record."""
    settings, standing = tx.settings(caller.guild), all_time_standing(tx, caller, user)
    if not standing.account:
        return Details(settings, standing, Record(), [], [])
    record = accounts.record(tx.db, standing.account)
    recent = grades.recent(tx.db, standing.account, record.since_round, CHARTED_ROUNDS)
    if user != caller.user:
        return Details(settings, standing, record, recent, [])
    costliest = habits.costliest(tx.db, standing.account, NAMED_HABITS)
    return Details(settings, standing, record, recent, costliest, weak_spots.progress(tx, standing.account).all_learned)


def all_time_standing(tx: Tx, caller: Caller, user: int, name: str | None = None) -> Standing:
    """A member's row for the season, if the caller may see it. With no `name`, it has the one that is stored."""
    if not caller.guild and user != caller.user:
        raise OthersArePrivate
    access.check_no_season_starting(tx, caller.guild)
    return standing_of(tx, Board(caller.guild, Span.ALL, 0, Ranking.WINNINGS), user, name)
