"""The seats of a shared table: taking one, putting a bet down, and giving either up."""

from bot.core.chips import in_tenths
from bot.core.rules import MAX_SEATS
from bot.service import refusals
from bot.service.accounts import access, daily, players
from bot.service.accounts.wallets import Wallet
from bot.service.context import Caller, Tx
from bot.store import table_seats
from bot.store.sessions import TableSession
from bot.store.table_seats import TableSeat

MOST_ROUNDS_SAT_OUT = 2


def joined(seats: list[TableSeat]) -> list[TableSeat]:
    return [seat for seat in seats if seat.has_joined]


def host_of(session: TableSession, seats: list[TableSeat]) -> TableSeat | None:
    """Whoever opened the table or, if they have not joined, the first who has."""
    ready = joined(seats)
    return next((seat for seat in ready if seat.account.id == session.owner), ready[0] if ready else None)


def sit_down(tx: Tx, session: TableSession, seat: TableSeat) -> None:
    """Keep their seat, or give them the next. The caller saves it."""
    seat.sat_out = 0
    if not seat.seated:
        others = table_seats.taken(tx.db, session.id)
        if len(others) >= MAX_SEATS:
            raise refusals.TableFull
        seat.seated, seat.arrival = True, max((each.arrival for each in others), default=0) + 1


def place_bet(
    tx: Tx, caller: Caller, session: TableSession, seat: TableSeat, typed: str | None
) -> refusals.Refusal | None:
    """Stake what was typed or else their last bet, in place of any that is down.

    Says so if that had to be another, or offers the daily chips to one who has run out.
    """
    settings, account = tx.settings(session.guild), seat.account
    staked, last_bet = seat.bet if seat.has_joined else 0, seat.bet
    note: refusals.Refusal | None = None
    if seat.has_joined:
        access.check(tx, caller, account)
    else:
        access.admit_to_round(tx, caller, account)
        seat.joined_day = tx.day
    sit_down(tx, session, seat)
    funds_tenths = account.chips_tenths + in_tenths(staked)
    if typed is not None:
        seat.bet, seat.was_short = daily.read_bet(tx, account, typed, staked=staked), False
    elif last_bet < 0 or seat.was_short or not settings.allows_bet(last_bet) or in_tenths(last_bet) > funds_tenths:
        seat.bet = settings.read_bet(None, funds_tenths)
        if not seat.was_short and daily.is_waiting(tx, account):
            note = refusals.DailyChipsWaiting()
        elif last_bet > 0:
            note = refusals.BetChanged(last_bet, seat.bet)
        seat.was_short = not seat.bet
    Wallet.of(account).stake(tx, in_tenths(seat.bet - staked))
    seat.seed, seat.returned_in = str(caller.interaction), -1
    table_seats.save(tx.db, session.id, seat)
    return note


def return_bet(tx: Tx, session: TableSession, seat: TableSeat) -> None:
    """Give back any bet that is down. They keep their seat."""
    if seat.has_joined:
        Wallet.of(seat.account).stake(tx, -in_tenths(seat.bet))
        if seat.joined_day == tx.day:
            players.count_round(tx, seat.account, -1)
    seat.seed = None
    table_seats.save(tx.db, session.id, seat)


def stand_up(tx: Tx, session: TableSession, seat: TableSeat) -> None:
    """Free the seat, and give back any bet that is down."""
    seat.seated, seat.left_in = False, session.lobby
    return_bet(tx, session, seat)


def note_deal(tx: Tx, session: TableSession, seat: TableSeat) -> None:
    """The cards are out: a bet that was down now rides on them, and any other seat has sat out."""
    seat.sat_out = 0 if seat.has_joined else seat.sat_out + 1
    seat.seed, seat.seated = None, seat.sat_out < MOST_ROUNDS_SAT_OUT
    table_seats.save(tx.db, session.id, seat)
