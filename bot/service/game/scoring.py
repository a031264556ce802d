"""What a finished round adds to its players' records and to the leaderboards."""

from bot.core import Round
from bot.service.accounts import champions
from bot.service.context import Tx
from bot.store import accounts, grades, scores
from bot.store.rounds import RoundRow


def score(tx: Tx, row: RoundRow, finished: Round) -> None:
    champions.close_week(tx, row.guild)
    for position, (sitter, seat) in enumerate(zip(row.seats, finished.seats, strict=True)):
        wins, losses, _ = seat.score
        accounts.note_result(tx.db, sitter.account.id, wins - losses, seat.net_tenths)
        scores.add(tx.db, sitter.account, row.id, seat, tx.now, ranks_wins=row.was_played_by_hand(position))
    grades.enqueue(tx.db, row.id)
    tx.effects.settled = True
