"""What a finished round adds to its players' records and to the leaderboards."""

from bot.core import Round
from bot.service.context import Tx
from bot.store import accounts, grades, scores
from bot.store.rounds import RoundRow


def score(tx: Tx, row: RoundRow, finished: Round) -> None:
    for sitter, seat in zip(row.seats, finished.seats, strict=True):
        wins, losses, _ = seat.score
        accounts.note_result(tx.db, sitter.account.id, wins - losses, seat.net_tenths)
        scores.add(tx.db, sitter.account, row.id, seat, tx.now)
    grades.enqueue(tx.db, row.id)
    tx.effects.settled = True
