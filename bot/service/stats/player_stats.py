"""A player's statistics: what their profile shows, and the details behind it."""

import math
from dataclasses import dataclass, replace

from bot.service.accounts import access
from bot.service.badges.catalogue import BY_NAME, UNLOCKED_BY
from bot.service.context import Caller, Tx
from bot.service.learning import weak_spots
from bot.service.refusals import OthersArePrivate, OutdatedButton
from bot.service.settings import Settings
from bot.service.stats.leaderboard import standing_of
from bot.service.table_style import USUAL_STYLE, CardBack, Felt, TableStyle, stored_style
from bot.store import accounts, badges, grades, habits, podiums
from bot.store.accounts import Record
from bot.store.habits import Habit
from bot.store.periods import Span
from bot.store.scores import Board, Ranking, Standing

CHARTED_ROUNDS = 100
NAMED_HABITS = 3
RAREST_LUCK = 1_000_000


@dataclass(frozen=True, slots=True)
class Profile:
    """What anyone in the server may see of a player at a glance. The standing's chips include `staked_tenths`."""

    settings: Settings
    standing: Standing
    staked_tenths: int = 0
    badges: tuple[str, ...] = ()
    cups: int = 0
    podiums: int = 0
    style: TableStyle = USUAL_STYLE

    @property
    def unlocked(self) -> list[Felt | CardBack]:
        """The felts and card backs that their badges give them, besides the usual ones."""
        return [choice for choice, badge in UNLOCKED_BY.items() if badge in self.badges]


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


def profile(tx: Tx, caller: Caller, user: int, name: str | None = None) -> Profile:
    """The profile of a member, who need not have played."""
    settings, standing = tx.settings(caller.guild), all_time_standing(tx, caller, user, name)
    if not standing.account:
        return Profile(settings, standing)
    account, held = accounts.get(tx.db, standing.account), badges.held(tx.db, standing.account)
    cups, medals = podiums.count_trophies(tx.db, account.id)
    return Profile(
        settings,
        standing,
        staked_tenths=account.staked_tenths,
        badges=tuple(name for name in BY_NAME if name in held),
        cups=cups,
        podiums=medals,
        style=stored_style(account.felt, account.card_back),
    )


def choose_style(tx: Tx, caller: Caller, choice: Felt | CardBack) -> Profile:
    """Give the caller's hands a felt or a card back that they have unlocked."""
    own = profile(tx, caller, caller.user, caller.name)
    if choice not in (*USUAL_STYLE, *own.unlocked):
        raise OutdatedButton
    style = own.style._replace(felt=choice) if isinstance(choice, Felt) else own.style._replace(card_back=choice)
    accounts.set_style(tx.db, own.standing.account, style.felt.value, style.card_back.value)
    return replace(own, style=style)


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
