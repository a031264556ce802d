"""A player's finished rounds, each with its review and its proof."""

from contextlib import suppress
from dataclasses import dataclass

from bot.coach.review import Verdict
from bot.core import InputError
from bot.core.proof import verify
from bot.core.state import RoundView
from bot.service.context import Caller, Tx
from bot.service.game.live_round import LiveRound
from bot.service.game.round_record import round_record
from bot.service.learning import grading
from bot.service.refusals import NotYourRound, OutdatedButton
from bot.service.settings import Settings
from bot.store import DamagedRound, accounts, cups, rounds
from bot.store.rounds import RoundRow

PAGE = 5


@dataclass(frozen=True, slots=True)
class PastRound:
    """A finished round, and the player's seat in it."""

    row: RoundRow
    view: RoundView
    seat: int
    settings: Settings
    is_cup: bool = False


@dataclass(frozen=True, slots=True)
class History:
    """One page of rounds, newest first."""

    rounds: list[PastRound]
    page: int
    more: bool


@dataclass(frozen=True, slots=True)
class Review:
    """A round with the verdicts on one seat's decisions. It is `proved` if its cards follow from its secret."""

    past: PastRound
    verdicts: list[Verdict]
    proved: bool


def recent(tx: Tx, caller: Caller, page: int) -> History:
    account = accounts.find(tx.db, caller.guild, caller.user)
    if account is None:
        return History([], 0, False)
    ids, past = rounds.recent_ids(tx.db, account.id, page * PAGE, PAGE + 1), []
    for round_id in ids[:PAGE]:
        with suppress(DamagedRound, OutdatedButton):  # One that is lost must not hide the others.
            past.append(one(tx, caller, round_id))
    return History(past, page, len(ids) > PAGE)


def one(tx: Tx, caller: Caller, round_id: int) -> PastRound:
    live = LiveRound.load(tx, round_id)
    seat = live.seat_of(caller.user)
    if seat is None or live.row.guild != caller.guild or not live.state.finished:
        raise NotYourRound
    is_cup = bool(live.row.tournament and cups.get(tx.db, live.row.tournament))
    return PastRound(live.row, live.state.view(), seat, tx.settings(caller.guild), is_cup)


def mistakes(history: History) -> list[int]:
    """How many mistakes each round had. Slow, and needs no database: give it to a worker."""
    return [
        sum(each.decision.actor.is_player and not each.right for each in _verdicts(past, teach=False))
        for past in history.rounds
    ]


def examine(past: PastRound) -> Review:
    """Judge a seat's decisions, and check the round's proof. Slow, and needs no database: give it to a worker."""
    try:
        proved = verify(round_record(past.row))
    except InputError:
        proved = False
    return Review(past, _verdicts(past, teach=True), proved)


def _verdicts(past: PastRound, *, teach: bool) -> list[Verdict]:
    return [each for each in grading.verdicts(past.row, teach=teach) if each.decision.seat == past.seat]
