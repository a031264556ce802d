"""Closing a cup once its week is over. It goes in short steps, each a transaction, so that no press waits long.

First the unfinished tries are ended, then the coach must have graded every hand, then places are given from the top
down, and last the podium is kept. Each step finds where the one before stopped, so a kill loses nothing.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from bot.service.accounts import champions
from bot.service.badges import awards
from bot.service.badges.occasions import SharpestInCup
from bot.service.context import Tx
from bot.service.game.contests.cup import this_week
from bot.service.game.contests.live_cup import LiveCup, week_ends
from bot.store import cups, tournaments
from bot.store.cups import Cup, CupTry, Status
from bot.store.podiums import Contest, Placed
from bot.store.rounds import Idle
from bot.store.scores import MOST_RANKED

TRIES_A_STEP = 10
PLACES_A_STEP = 100
EVERYONE = 2**31


class ClosingStep(Enum):
    """What a step leaves to do."""

    MORE = auto()
    WAITS_FOR_GRADES = auto()
    CLOSED = auto()


def due(tx: Tx) -> list[Cup]:
    return cups.open_before(tx.db, this_week(tx), tx.shards)


def next_due(tx: Tx) -> float | None:
    week = cups.earliest_open_week(tx.db, tx.shards)
    return None if week is None else week_ends(week)


def step(tx: Tx, cup_id: int) -> ClosingStep:
    cup = cups.get(tx.db, cup_id)
    if cup is None or cup.closed:
        return ClosingStep.CLOSED
    live = LiveCup(tx, cup)
    if unfinished := cups.still_playing(tx.db, cup.id, TRIES_A_STEP):
        for account in unfinished:
            live.end_try(account, Idle.TIMED_OUT)
        return ClosingStep.MORE
    if not cup.placed and cups.has_ungraded(tx.db, cup.id):
        return ClosingStep.WAITS_FOR_GRADES
    if _place_some(live) == PLACES_A_STEP:
        return ClosingStep.MORE
    finishers = with_places(cups.leaders(tx.db, cup.id, MOST_RANKED))
    podium = (Placed(place, each.account, each.name, max(each.total_tenths, 0)) for place, each in finishers if place)
    champions.keep(tx, cup.guild, Contest.CUP, cup.week, week_ends(cup.week), podium, cup.players, cup.id)
    if sharpest := cups.sharpest(tx.db, cup.id):
        awards.award(tx, sharpest.account, SharpestInCup(), cup.id)
    _close(live)
    return ClosingStep.CLOSED


def call_off(tx: Tx, guild: int) -> None:
    """End a server's open cups at once, with no places. It is for `purge`."""
    for cup in cups.open_in(tx.db, guild):
        live = LiveCup(tx, cup)
        for each in cups.ranked(tx.db, cup.id, 0, EVERYONE):
            live.end_try(each.account, Idle.CLOSED)
            tournaments.save_place(tx.db, cup.id, each.account, None)
        _close(live)


def with_places(
    tries: Sequence[CupTry], skipped: int = 0, last: tuple[int | None, CupTry] | None = None
) -> Iterator[tuple[int | None, CupTry]]:
    """Each try with its place. They come best first, after so many `skipped`, which end with `last`."""
    for position, each in enumerate(tries, skipped + 1):
        place = last[0] if last and last[1].merit == each.merit else position
        last = (None if each.status is Status.NO_PLACE else place), each
        yield last


def _place_some(live: LiveCup) -> int:
    """Give the next few tries their places. Returns how many it has dealt with."""
    db, cup = live.tx.db, live.cup
    overlap = min(cup.placed, 1)  # The next may share the place of the last.
    batch = cups.ranked(db, cup.id, cup.placed - overlap, PLACES_A_STEP + overlap)
    last = (live.entrant(batch[0].account).place, batch.pop(0)) if overlap else None
    for place, each in with_places(batch, cup.placed, last):
        tournaments.save_place(db, cup.id, each.account, place)
    cup.placed += len(batch)
    cups.save(db, cup)
    return len(batch)


def _close(live: LiveCup) -> None:
    live.cup.closed, live.row.ended = True, live.tx.now
    cups.save(live.tx.db, live.cup)
    tournaments.save(live.tx.db, live.row)
