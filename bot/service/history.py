"""A player's finished rounds, each with its review and its proof."""

from dataclasses import dataclass

from bot.coach.review import Verdict, review
from bot.core import InputError
from bot.core.proof import verify
from bot.core.records import Json
from bot.core.shoe import commitment
from bot.core.state import RoundView
from bot.service import audit
from bot.service.context import Caller, Refusal, Tx
from bot.service.live_round import Game, as_dealt
from bot.store import accounts, rounds
from bot.store.rounds import RoundRow

PAGE = 5


@dataclass(frozen=True, slots=True)
class PastRound:
    row: RoundRow
    view: RoundView
    seat: int


@dataclass(frozen=True, slots=True)
class History:
    rounds: list[PastRound]
    page: int
    more: bool
    commitment: str | None


@dataclass(frozen=True, slots=True)
class Review:
    """`fault` is why the proof fails, or None if it holds."""

    past: PastRound
    verdicts: list[Verdict]
    record: Json
    fault: str | None


def recent(tx: Tx, caller: Caller, page: int) -> History:
    account = accounts.find(tx.db, caller.guild, caller.user)
    if account is None:
        return History([], 0, False, None)
    ids = rounds.recent_ids(tx.db, account.id, page * PAGE, PAGE + 1)
    past = [one(tx, caller, round_id) for round_id in ids[:PAGE]]
    return History(past, page, len(ids) > PAGE, commitment(account.secret))


def one(tx: Tx, caller: Caller, round_id: int) -> PastRound:
    game = Game.load(tx, round_id)
    seat = game.seat_of(caller.user)
    if seat is None or game.row.guild != caller.guild or not game.state.finished:
        raise Refusal("You can review only your own finished rounds. They are in `/blackjack history`.")
    return PastRound(game.row, game.state.view(), seat)


def examine(past: PastRound) -> Review:
    """Slow, and needs no database: run it on the coach's thread."""
    record, fault = audit.round_record(past.row), None
    try:
        verify(record)
    except InputError as error:
        fault = str(error)
    verdicts = review(as_dealt(past.row), past.row.decisions, [seat.limit for seat in past.row.seats])
    return Review(past, [each for each in verdicts if each.decision.seat == past.seat], record, fault)
