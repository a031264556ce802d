"""The value of each legal move, from the hand and the up card alone."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace

from bot.coach import infinite
from bot.core import Card, InputError, Mode, Move, Phase, Rules
from bot.core.cards import count, shoe_counts
from bot.core.engine import hand_refusal
from bot.core.rules import INSURANCE_COST_TENTHS, INSURANCE_PAYS, LIMITS, MAX_HANDS, SURRENDER_COST_TENTHS
from bot.core.state import RoundView


@dataclass(frozen=True, slots=True)
class Position:
    """One decision. `hands` is how many hands the seat holds; with `insurance`, that is the question."""

    mode: Mode
    rules: Rules
    cards: tuple[Card, ...]
    up: Card
    hands: int = 1
    insurance: bool = False

    @staticmethod
    def of(view: RoundView, seat: int) -> Position:
        hands = view.seats[seat].hands
        insurance = view.phase is Phase.INSURANCE
        position = Position(view.mode, view.rules, hands[view.hand].cards, view.dealer[0], len(hands), insurance)
        if position.mode.game.finite_shoe and min(position.unseen.values()) < 0:
            # The round ran through its shoe, and has gone on with a further deck.
            return replace(position, rules=replace(view.rules, decks=view.rules.decks + 1))
        return position

    @property
    def total(self) -> int:
        return count(self.cards, soft_aces=self.mode.game.soft_aces)[0]

    @property
    def unseen(self) -> dict[int, int]:
        """How many cards of each value the next draw is made from."""
        if not self.mode.game.finite_shoe:
            return Counter(card.points for card in self.mode.deck)
        left = shoe_counts(self.rules.decks)
        for card in (*self.cards, self.up):
            left[card.points] -= 1
        return left

    def check(self) -> None:
        """Refuse a position that no round could stop at."""
        if len(self.cards) < 2:
            raise InputError("A hand has at least two cards.")
        if self.total > 21:
            raise InputError(f"That hand is bust at {self.total}, so it has no move.")
        if min(self.unseen.values()) < 0:
            raise InputError(f"Those are more cards of one value than a shoe of {self.rules.decks} x 52 holds.")


def move_values(position: Position) -> dict[Move, float]:
    """The expected net per opening bet of each move that the rules allow."""
    if position.insurance:
        per_chip = (INSURANCE_PAYS + 1) * ten_chance(position) - 1
        return {Move.DECLINE: 0.0, Move.INSURE: per_chip * INSURANCE_COST_TENTHS / 10}
    if position.mode.game.finite_shoe:
        values = _finite_values(position)
    else:
        known = position.mode, position.total, position.up.points
        values = {Move.STAY: infinite.stay_value(*known), Move.HIT: infinite.hit_value(*known)}
    return {Move.STAY: values[Move.STAY]} if position.total == 21 else values


def _finite_values(position: Position) -> dict[Move, float]:
    from bot.coach import finite  # NumPy loads slowly, and only this game needs it.

    def allowed(move: Move) -> bool:
        return hand_refusal(position.mode, rules, position.cards, position.hands, move) is None

    rules = position.rules
    hand = tuple(sorted(card.points for card in position.cards))
    if hand == (1, 10) and position.hands == 1:
        return {Move.STAY: rules.blackjack_tenths / 10}
    conditions = finite.Conditions(rules.decks, rules.dealer_hits_soft_17, position.up.points)
    stay, hit, double = finite.plain_values(conditions, hand)
    values = {Move.STAY: stay, Move.HIT: hit}
    if allowed(Move.DOUBLE):
        values[Move.DOUBLE] = double
    if allowed(Move.SPLIT):
        values[Move.SPLIT] = finite.split_value(
            conditions, hand[0], rules.double_after_split, MAX_HANDS + 1 - position.hands
        )
    if allowed(Move.SURRENDER):
        values[Move.SURRENDER] = -SURRENDER_COST_TENTHS / 10
    return values


def best_move(values: dict[Move, float]) -> Move:
    return max(values, key=values.__getitem__)


def ten_chance(position: Position) -> float:
    unseen = position.unseen
    return unseen[10] / sum(unseen.values())


def bust_chance(position: Position) -> float:
    """The chance that one more card busts the hand, given what the dealer's peek has ruled out."""
    unseen, up = position.unseen, position.up.points
    room = 21 - sum(card.points for card in position.cards)
    size = sum(unseen.values())
    weights = dict(unseen)
    if position.mode.game.has_blackjack and up in (1, 10):
        completing = 11 - up
        weights = {
            points: copies * (size - 1 - unseen[completing] + (points == completing))
            for points, copies in unseen.items()
        }
    return sum(weight for points, weight in weights.items() if points > room) / sum(weights.values())


def limit_value(position: Position, limit: int) -> float:
    """In `endless` or `simple`, the hand's worth when it plays by this limit."""
    return infinite.hand_value(position.mode, position.total, position.up.points, limit)


def best_limit(position: Position) -> int:
    """The best limit in `endless` or `simple`. Of equals, the one that is also best for a hand just starting."""

    def worth(limit: int) -> tuple[float, ...]:
        return tuple(
            infinite.hand_value(position.mode, total, position.up.points, limit) for total in (position.total, 2)
        )

    return max(LIMITS, key=worth)
