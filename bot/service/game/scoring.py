"""What a finished round adds to its players' records and badges, and to the leaderboards."""

from bot.core import Round
from bot.service.badges import awards
from bot.service.badges.awards import BadgesBySeat
from bot.service.context import Tx
from bot.store import accounts, grades, scores
from bot.store.rounds import RoundRow


def score(tx: Tx, row: RoundRow, finished: Round) -> BadgesBySeat:
    """Score a round, and return the badges that it earns."""
    earned = {}
    for position, (sitter, seat) in enumerate(zip(row.seats, finished.seats, strict=True)):
        wins, losses, _ = seat.score
        moves = [each.move for each in row.decisions if each.seat == position and each.actor.is_player]
        accounts.note_result(tx.db, sitter.account.id, wins - losses, seat.net_tenths, len(moves))
        earned[position] = awards.award_for_round(tx, row.id, finished, position, sitter.account, moves)
        scores.add(tx.db, sitter.account, row.id, seat, tx.now, ranks_wins=row.was_played_by_hand(position))
    grades.enqueue(tx.db, row.id)
    tx.effects.settled = True
    return earned
