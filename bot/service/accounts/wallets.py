"""Where a round's stakes come from, and where its winnings go. Scoring a round is another step, in `scoring`."""

from dataclasses import dataclass

from bot.core.state import Seat
from bot.service.context import Tx
from bot.store import ledger, tournaments
from bot.store.accounts import Account
from bot.store.practice import Sitting
from bot.store.rounds import SeatRow


@dataclass(slots=True)
class Wallet:
    """An account's chips, which move only through the ledger."""

    account: int
    chips_tenths: int

    @staticmethod
    def of(account: Account) -> "Wallet":
        return Wallet(account.id, account.chips_tenths)

    def stake(self, tx: Tx, tenths: int, round_id: int | None = None) -> None:
        """Move chips onto the table or, with a negative amount, back off it."""
        if tenths:
            ledger.post(tx.db, tx.now, self.account, "stake", -tenths, tenths, round_id)
            self.chips_tenths -= tenths

    def pay(self, tx: Tx, round_id: int, seat: Seat) -> None:
        returned = seat.staked_tenths + seat.net_tenths
        ledger.post(tx.db, tx.now, self.account, "payout", returned, -seat.staked_tenths, round_id)
        self.chips_tenths += returned


@dataclass(slots=True)
class Stack:
    """An entrant's stack, which is no part of the ledger."""

    tournament: int
    account: int
    chips_tenths: int
    staked_tenths: int

    def stake(self, tx: Tx, tenths: int, _round_id: int | None = None) -> None:
        if tenths:
            self._move(tx, -tenths, tenths)

    def pay(self, tx: Tx, _round_id: int, seat: Seat) -> None:
        self._move(tx, seat.staked_tenths + seat.net_tenths, -seat.staked_tenths, played=1)

    def _move(self, tx: Tx, chips_tenths: int, staked_tenths: int, played: int = 0) -> None:
        tournaments.move_stack(tx.db, self.tournament, self.account, chips_tenths, staked_tenths, played)
        self.chips_tenths += chips_tenths
        self.staked_tenths += staked_tenths


@dataclass(slots=True)
class PracticeStack:
    """A practice table's stack, which is worth nothing and is saved with its table."""

    sitting: Sitting

    @property
    def chips_tenths(self) -> int:
        return self.sitting.stack_tenths

    def stake(self, _tx: Tx, tenths: int, _round_id: int | None = None) -> None:
        self.sitting.stack_tenths -= tenths
        self.sitting.staked_tenths += tenths

    def pay(self, _tx: Tx, _round_id: int, seat: Seat) -> None:
        self.sitting.stack_tenths += seat.staked_tenths + seat.net_tenths
        self.sitting.staked_tenths -= seat.staked_tenths


def wallet_of(tx: Tx, seat: SeatRow) -> Wallet | Stack:
    if seat.tournament is None:
        return Wallet.of(seat.account)
    stack, staked, _ = tournaments.stack_of(tx.db, seat.tournament, seat.account.id)
    return Stack(seat.tournament, seat.account.id, stack, staked)
