"""What a round draws on and pays into. Scoring a round is another step, in `scoring`."""

from dataclasses import dataclass

from bot.core.state import Seat
from bot.service.context import Tx
from bot.store import ledger
from bot.store.accounts import Account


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
