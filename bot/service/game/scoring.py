"""What a finished round adds to its players' records and badges, and to the leaderboards."""

from bot.core import Round
from bot.core.rare_hands import rare_hand
from bot.core.state import Seat
from bot.service.badges import awards
from bot.service.badges.awards import BadgesBySeat
from bot.service.context import Tx
from bot.store import accounts, grades, rare_hands, scores
from bot.store.accounts import Account
from bot.store.periods import Span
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
        if row.guild and not sitter.private:
            _keep_rare_hands(tx, row.id, sitter.account, seat)
    grades.enqueue(tx.db, row.id)
    tx.effects.settled = True
    return earned


def _keep_rare_hands(tx: Tx, round_id: int, account: Account, seat: Seat) -> None:
    """For the week's recap."""
    for hand in filter(None, map(rare_hand, seat.hands)):
        rare_hands.keep_if_rarer(tx.db, account, Span.WEEK.period(tx.now), round_id, hand)
