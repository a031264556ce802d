"""What players do in the weekly cup: open it, and deal. Their moves are in `turns`."""

from dataclasses import dataclass

from bot.core import tournament as rules
from bot.service import refusals
from bot.service.accounts import players
from bot.service.context import Answer, Caller, Tx
from bot.service.discord_ids import created_at
from bot.service.game.contests.live_cup import LiveCup, week_ends
from bot.service.settings import Settings
from bot.store import accounts, badges, cups, holds, periods, tournaments
from bot.store.accounts import Account
from bot.store.cups import Cup, CupTry
from bot.store.holds import Hold
from bot.store.periods import Span
from bot.store.rounds import Idle
from bot.store.tournaments import Entrant


@dataclass(frozen=True, slots=True)
class Invitation:
    """This week's cup, for someone who has yet to begin. `last_week` is a finished try's place, and of how many."""

    settings: Settings
    week: int
    ends: int
    leader: CupTry | None
    last_week: tuple[int, int] | None
    badges: tuple[str, ...] = ()  # Those that last week earned.


def this_week(tx: Tx) -> int:
    return Span.WEEK.period(tx.now)


def open_cup(tx: Tx, caller: Caller) -> Invitation | Answer:
    """The caller's game where they left it, their place, or else the terms. It stores nothing."""
    if not caller.guild:
        raise refusals.NeedsServer
    week = this_week(tx)
    cup, before = (cups.of_week(tx.db, caller.guild, each) for each in (week, week - 1))
    if cup and (entrant := _entrant(tx, caller, cup)):
        return Answer(LiveCup(tx, cup).entrant_view(entrant))
    _check_may_begin(tx, caller, week)
    leader = next(iter(cups.leaders(tx.db, cup.id, 1)), None) if cup else None
    then = _entrant(tx, caller, before) if before else None
    last_week = (
        (then.place, before.players) if before and then and then.place and then.played == rules.CUP_HANDS else None
    )
    earned = badges.earned_by(tx.db, then.account, before.id) if before and then else ()
    return Invitation(tx.settings(caller.guild), week, week_ends(week), leader, last_week, earned)


def deal(tx: Tx, caller: Caller, week: int, played: int) -> Answer:
    """Deal the hand that follows `played` others. The first begins the caller's one try."""
    if not caller.guild:
        raise refusals.NeedsServer
    cup = cups.of_week(tx.db, caller.guild, week)
    live = LiveCup(tx, cup) if cup else None
    if week != this_week(tx) or (live and live.is_over):
        raise refusals.CupOver
    entrant = _entrant(tx, caller, cup) if cup else None
    if live is None or entrant is None:
        _check_may_begin(tx, caller, week)
        if played:  # Only after a restore.
            raise refusals.OutdatedButton
        live = live or LiveCup.begin(tx, caller.guild, week, caller.interaction)
        entrant = live.add(players.caller_account(tx, caller))
    return live.refuse_unless_next(caller, entrant, played, entrant.bet) or Answer(live.deal(caller, entrant))


def forget(tx: Tx, account: Account) -> None:
    """End the tries of a player who is being forgotten, and see that they get no second one this week."""
    for cup in cups.open_in(tx.db, account.guild):
        if account.user and cups.try_of(tx.db, cup.id, account.id):
            LiveCup(tx, cup).end_try(account.id, Idle.WITHDRAWN)
            if cup.week == this_week(tx):
                holds.save(tx.db, tx.hashed("cup", account.user, account.guild), Hold(week_ends(cup.week), 0), tx.now)


def _entrant(tx: Tx, caller: Caller, cup: Cup) -> Entrant | None:
    account = accounts.find(tx.db, caller.guild, caller.user)
    return tournaments.entrant(tx.db, cup.id, account.id) if account else None


def _check_may_begin(tx: Tx, caller: Caller, week: int) -> None:
    if holds.find(tx.db, tx.hashed("cup", caller.user, caller.guild), tx.now):
        raise refusals.CupTryUsed(week_ends(week))
    if created_at(caller.user) >= periods.week_began(week):
        raise refusals.TooNewForCup(week_ends(week))
