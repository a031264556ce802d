"""Awarding badges, in the transaction of whatever earned them."""

from bot.core import EventKind, Move, Round
from bot.core.cards import count
from bot.service.badges import catalogue
from bot.service.badges.occasions import GradedHand, Occasion, PlayedHand
from bot.service.context import LateBadges, Tx
from bot.store import badges, rounds
from bot.store.accounts import Account

# The names of the badges that a round earned, by the position of the seat.
BadgesBySeat = dict[int, tuple[str, ...]]


def award(tx: Tx, account: int, occasion: Occasion, source: int = 0) -> tuple[str, ...]:
    """Give the badges that this occasion earns, and return those that are new. `source` is its round or contest."""
    return tuple(name for name in catalogue.met_by(occasion) if badges.add(tx.db, account, name, tx.now, source))


def award_for_round(
    tx: Tx, round_id: int, finished: Round, position: int, account: Account, moves: list[Move]
) -> tuple[str, ...]:
    """Award a seat what its cards earn. If its player's `moves` may earn more, ask for the round to be graded now.

    Returns what its result is to name, which includes any badge that came too late for an earlier one.
    """
    hands, up = finished.seats[position].hands, finished.dealer[0]
    if moves:
        at_best = catalogue.met_by(GradedHand(hands, moves, account.possible_run + len(moves)))
        if at_best and not set(at_best) <= set(badges.held(tx.db, account.id)):
            tx.effects.grade_first.append(round_id)
    events = finished.events if Move.DOUBLE in moves else ()
    played = PlayedHand(
        finished.mode,
        hands,
        [hand for hand in hands if hand.outcome and hand.outcome.point > 0],
        [hands[each.hand] for each in events if each.kind is EventKind.DOUBLED and each.seat == position],
        up,
        count(finished.dealer, soft_aces=finished.mode.game.soft_aces)[0],
        len(finished.seats),
    )
    return (*badges.take_unannounced(tx.db, account.id, round_id), *award(tx, account.id, played, round_id))


def award_for_grade(tx: Tx, round_id: int, position: int, account: int, graded: GradedHand) -> None:
    """Award a seat what its moves earn. That is added to its result or, if its player has dealt on, to their next."""
    if not (names := award(tx, account, graded, round_id)):
        return
    if rounds.has_later(tx.db, account, round_id):
        badges.mark_unannounced(tx.db, account, names)
    else:
        tx.effects.late_badges.append(LateBadges(round_id, position, names))


def earned_in_round(tx: Tx, round_id: int) -> BadgesBySeat:
    """What a round that has been settled earned."""
    found: BadgesBySeat = {}
    for position, name in badges.earned_in_round(tx.db, round_id):
        found[position] = (*found.get(position, ()), name)
    return found
