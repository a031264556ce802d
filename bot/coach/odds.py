"""The value of each legal move, from the hand, the up card and the cards unseen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from bot.coach import infinite
from bot.coach.unseen import Unseen, check_unseen, fresh_shoe, unseen_after, with_cards, with_further_deck, without
from bot.core import Card, InputError, Mode, Move, Phase, Rules
from bot.core.cards import DECK, count
from bot.core.engine import hand_refusal
from bot.core.rules import INSURANCE_COST_TENTHS, INSURANCE_PAYS, LIMITS, MAX_HANDS, SURRENDER_COST_TENTHS
from bot.core.state import RoundView

EQUAL = 1e-9  # Values closer than this differ only by rounding.


@dataclass(frozen=True, slots=True)
class Position:
    """One decision. `hands` is how many hands the seat holds; with `insurance`, that is the question.

    `unseen` includes the hole card. Without it, the shoe is fresh but for the hand and the up card.
    """

    mode: Mode
    rules: Rules
    cards: tuple[Card, ...]
    up: Card
    hands: int = 1
    insurance: bool = False
    unseen: Unseen | None = None
    just_shuffled: bool = False

    @staticmethod
    def of(view: RoundView, seat: int, gone: Sequence[Card] | None = None) -> Position:
        """`gone` is for a lasting shoe: the cards of its earlier rounds. Every card on show then counts as seen."""
        hands, up = view.seats[seat].hands, view.dealer[0]
        insurance = view.phase is Phase.INSURANCE
        unseen = None
        if gone is not None and view.mode.game.finite_shoe:
            on_table = (card for each in view.seats for hand in each.hands for card in hand.cards)
            unseen = unseen_after(view.rules.decks, (*gone, *on_table, up))
        return Position(
            view.mode,
            view.rules,
            hands[view.hand].cards,
            up,
            len(hands),
            insurance,
            unseen,
            gone is not None and not gone,
        )

    @property
    def is_fresh(self) -> bool:
        """Whether no earlier round was dealt from this shoe."""
        return self.unseen is None or self.just_shuffled

    @property
    def total(self) -> int:
        return count(self.cards, soft_aces=self.mode.game.soft_aces)[0]

    @property
    def ruled_out(self) -> int | None:
        """The value that the dealer's peek has shown the hole card not to be."""
        peeked = self.mode.game.has_blackjack and self.rules.peek and not self.insurance
        return 11 - self.up.points if peeked and self.up.points in (1, 10) else None

    def allows(self, move: Move) -> bool:
        """Whether the rules let this hand make the move, funds and insurance aside."""
        return hand_refusal(self.mode, self.rules, self.cards, self.hands, move) is None

    def check(self) -> None:
        """Refuse a position that no round could stop at."""
        if len(self.cards) < 2:
            raise InputError("A hand has at least two cards.")
        if self.total > 21:
            raise InputError(f"That hand is bust at {self.total}, so it has no move.")
        seen, decks = (*self.cards, self.up), self.rules.decks
        if self.mode.game.finite_shoe and min(without(fresh_shoe(decks), seen)) < 0:
            raise InputError(f"Those are more cards of one value than a shoe of {decks} x 52 holds.")
        if self.unseen is None:
            return
        if not self.mode.game.finite_shoe:
            raise InputError(f"unseen is for casino alone: in {self.mode} the cards never run down.")
        check_unseen(self.unseen, decks, seen)
        if _peek_must_find_blackjack(self, self.unseen):
            raise InputError("Every unseen card gives the dealer a blackjack, so the peek would have ended the round.")


def _peek_must_find_blackjack(position: Position, unseen: Unseen) -> bool:
    ruled_out = position.ruled_out
    return ruled_out is not None and unseen[ruled_out - 1] == sum(unseen)


def _cards_left(position: Position) -> Unseen:
    """In `casino`, the unseen cards to calculate with."""
    if position.unseen is None:
        return unseen_after(position.rules.decks, (*position.cards, position.up))
    if not any(position.unseen) or _peek_must_find_blackjack(position, position.unseen):
        return with_further_deck(position.unseen)
    return position.unseen


def move_values(position: Position) -> dict[Move, float]:
    """The expected net per opening bet of each move that the rules allow."""
    if position.insurance:
        per_chip = (INSURANCE_PAYS + 1) * ten_chance(position) - 1
        return {Move.DECLINE: 0.0, Move.INSURE: per_chip * INSURANCE_COST_TENTHS / 10}
    if position.mode.game.finite_shoe:
        values = _finite_values(position) if position.unseen is not None else _fresh_values(position)
    else:
        known = position.mode, position.total, position.up.points
        values = {Move.STAY: infinite.stay_value(*known), Move.HIT: infinite.hit_value(*known)}
    return {Move.STAY: values[Move.STAY]} if position.total == 21 else values


def _fresh_values(position: Position) -> dict[Move, float]:
    first, *rest = (card.points for card in position.cards)  # A split hand's first card is the one that was split.
    return dict(_remembered_values(position.rules, (first, *sorted(rest)), position.up.points, position.hands))


@lru_cache(maxsize=16_384)
def _remembered_values(rules: Rules, hand: tuple[int, ...], up: int, hands: int) -> dict[Move, float]:
    cards = tuple(DECK[points - 1] for points in hand)
    return _finite_values(Position(Mode.CASINO, rules, cards, DECK[up - 1], hands))


def values_without_resplits(position: Position) -> dict[Move, float]:
    """In `casino`, `move_values` for a player who splits only once. A pair takes a fifth of the time."""
    return _finite_values(position, resplits=False)


def _finite_values(position: Position, *, resplits: bool = True) -> dict[Move, float]:
    from bot.coach import finite, splits  # NumPy loads slowly, and only this game needs it.

    rules, up, left = position.rules, position.up, _cards_left(position)
    hand = tuple(sorted(card.points for card in position.cards))
    if hand == (1, 10) and position.hands == 1:
        tied = 0.0 if rules.peek else blackjack_chance(up, left)
        return {Move.STAY: (1 - tied) * rules.blackjack_tenths / 10}
    conditions = finite.Conditions(with_cards(left, (*position.cards, up)), rules.dealer_hits_soft_17, up.points)
    stay, hit, double = finite.plain_values(conditions, hand, rules.peek)
    values = {Move.STAY: stay}
    if position.allows(Move.HIT):
        values[Move.HIT] = hit
    if len(hand) > 2:
        return values
    if position.allows(Move.DOUBLE):
        values[Move.DOUBLE] = double
    if hand[0] == hand[1] and position.allows(Move.SPLIT):
        doubling_totals = rules.doubling_totals if rules.double_after_split else range(0)
        splits_again = resplits and (hand[0] != 1 or rules.resplit_aces)
        most_hands = MAX_HANDS + 1 - position.hands if splits_again else 2
        values[Move.SPLIT] = splits.split_value(conditions, hand[0], doubling_totals, most_hands, rules.peek)
    if position.allows(Move.SURRENDER):
        values[Move.SURRENDER] = -SURRENDER_COST_TENTHS / 10
    return values


def best_move(values: dict[Move, float]) -> Move:
    return max(values, key=values.__getitem__)


def blackjack_chance(up: Card, unseen: Unseen) -> float:
    """The dealer's chance of a blackjack, before any peek."""
    return unseen[10 - up.points] / sum(unseen) if up.points in (1, 10) else 0.0


def ten_chance(position: Position) -> float:
    """In `casino`, the chance of a ten in the hole before any peek."""
    left = _cards_left(position)
    return left[-1] / sum(left)


def bust_chance(position: Position) -> float:
    """The chance that one more card busts the hand, given what the dealer's peek has ruled out."""
    room = 21 - sum(card.points for card in position.cards)
    weights = _next_card_weights(position)
    return sum(weight for points, weight in weights.items() if points > room) / sum(weights.values())


def _next_card_weights(position: Position) -> dict[int, int]:
    if not position.mode.game.finite_shoe:
        return Counter(card.points for card in position.mode.deck)
    left, ruled_out = _cards_left(position), position.ruled_out
    if sum(left) == 1:  # That one is the hole card, so the next comes from a further deck.
        return dict(enumerate(fresh_shoe(1), 1))
    if ruled_out is None:
        return dict(enumerate(left, 1))
    # A card is as likely as the number of others that the hole card could then be.
    holes = sum(left) - left[ruled_out - 1]
    return {points: copies * (holes if points == ruled_out else holes - 1) for points, copies in enumerate(left, 1)}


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
