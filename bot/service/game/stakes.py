"""Checking a round's stored bets against what was really staked on it."""

from collections.abc import Sequence

from bot.core import Round
from bot.store import DamagedRound, Db, ledger, table_seats
from bot.store.rounds import RoundRow, SeatRow


def check(db: Db, row: RoundRow, state: Round, in_all_games_tenths: Sequence[int]) -> None:
    """Check the bets of a round that is not yet paid.

    `in_all_games_tenths` is all that each seat's account has staked, by the ledger.
    """
    for sitter, seat, in_all_games in zip(row.seats, state.seats, in_all_games_tenths, strict=True):
        if seat.staked_tenths == in_all_games:
            continue  # Most players have one game open, so this needs no query.
        if seat.staked_tenths > in_all_games or not _was_staked(db, row, sitter, seat.staked_tenths):
            raise DamagedRound(row.id, "its bets are not what was staked")


def _was_staked(db: Db, row: RoundRow, sitter: SeatRow, tenths: int) -> bool:
    account = sitter.account
    if row.table_id is not None:
        # The opening bet was staked in the lobby, before the ledger could name the round. The seat has a copy.
        return table_seats.of_account(db, row.table_id, account).bet == sitter.bet
    if ledger.staked_since(db, row.id, account.id, row.started) == tenths:
        return True
    # A clock that was set back hides rows from the quick search.
    return ledger.staked_on(db, row.id).get(account.id, 0) == tenths
