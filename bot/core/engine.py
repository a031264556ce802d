"""Every transition of a round, for every game.

`deal` and `step` return a frozen Round that is either finished or waiting for a decision. In between, all that
needs no decision runs by itself: the peek, a split hand's second card, hands that end on their own, the dealer
and the payout. `refusal` is the one legality check, behind buttons, refusals and replays alike.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from bot.core.cards import Card, count
from bot.core.chips import MAX_CHIPS, in_tenths
from bot.core.errors import IllegalMove, InputError, quoted
from bot.core.events import Event, EventKind
from bot.core.house_rules import Rules
from bot.core.rules import (
    DEALER_STAYS_ON,
    INSURANCE_COST_TENTHS,
    INSURANCE_MOVES,
    INSURANCE_PAYS,
    MAX_HANDS,
    MAX_SEATS,
    RAISING_MOVES,
    SURRENDER_COST_TENTHS,
    Mode,
    Move,
    Outcome,
    parse_name,
)
from bot.core.shoe import Shoe
from bot.core.state import Hand, Phase, Round, Seat

_DEFAULT_RULES = Rules()
_MOVES = tuple(Move)


def deal(bets: Sequence[int], shoe: Shoe, mode: Mode = Mode.CASINO, rules: Rules = _DEFAULT_RULES) -> Round:
    """Deal a round with one seat for each bet, in whole chips."""
    if not 1 <= len(bets) <= MAX_SEATS:
        raise InputError(f"A round has 1 to {MAX_SEATS} seats, not {len(bets)}.")
    for bet in bets:
        if type(bet) is not int or not 0 <= bet <= MAX_CHIPS:
            raise InputError(f"A bet is a whole number of chips from 0 to {MAX_CHIPS:,}, not {quoted(bet)}.")
    empty = Round(
        mode=parse_name(Mode, mode),
        rules=rules,
        phase=Phase.PLAYING,
        seats=(),
        waiting=(),
        hand=0,
        plays=(),
        events=(),
        dealer=(),
        cards=(),
        shoe=shoe,
    )
    dealer = _Dealer(empty)
    dealer.deal(bets)
    return dealer.freeze()


def step(
    state: Round, move: Move, *, seat: int | None = None, funds_tenths: int | None = None
) -> tuple[Round, tuple[Event, ...]]:
    """Play one move, by default for the first seat that is waiting and with unlimited funds."""
    move = parse_name(Move, move)
    if (reason := refusal(state, move, seat=seat, funds_tenths=funds_tenths)) is not None:
        raise IllegalMove(reason)
    dealer = _Dealer(state)
    dealer.play(state.waiting[0] if seat is None else seat, move)
    after = dealer.freeze()
    return after, after.events[len(state.events) :]


def legal_moves(state: Round, *, seat: int | None = None, funds_tenths: int | None = None) -> tuple[Move, ...]:
    return tuple(move for move in _MOVES if refusal(state, move, seat=seat, funds_tenths=funds_tenths) is None)


def limit_move(state: Round, limit: int) -> Move:
    """What a hand with this limit does now. It never splits, so a split ace stays."""
    if state.finished:
        raise IllegalMove("The round is over.")
    if state.phase is Phase.INSURANCE:
        return Move.DECLINE
    hands = state.seats[state.waiting[0]].hands
    hand = hands[state.hand]
    return Move.HIT if hand.total <= limit and not _is_split_ace(hand.cards, len(hands)) else Move.STAY


def cost_tenths(seat: Seat, move: Move) -> int:
    """The further stake that a move takes."""
    if move is Move.INSURE:
        return seat.bet * INSURANCE_COST_TENTHS
    return in_tenths(seat.bet) if move in RAISING_MOVES else 0


def refusal(state: Round, move: Move, *, seat: int | None = None, funds_tenths: int | None = None) -> str | None:
    """Why a move cannot be made, or None if it can."""
    if state.finished:
        return "The round is over."
    seat = state.waiting[0] if seat is None else seat
    if seat not in state.waiting:
        return "It is not that seat's turn."
    player = state.seats[seat]
    if state.phase is Phase.INSURANCE:
        if move not in INSURANCE_MOVES:
            return "Insurance comes first: insure or decline."
    elif reason := hand_refusal(state.mode, state.rules, player.hands[state.hand].cards, len(player.hands), move):
        return reason
    if funds_tenths is not None and cost_tenths(player, move) > funds_tenths:
        return f"You do not have enough left to {move}."
    return None


def hand_refusal(mode: Mode, rules: Rules, cards: Sequence[Card], hands: int, move: Move) -> str | None:
    """Why the rules bar a move for these cards, in a seat that holds `hands` hands."""
    if move in (Move.HIT, Move.DOUBLE) and _is_split_ace(cards, hands):
        return "A split ace gets one card only."
    if move in (Move.HIT, Move.STAY):
        return None
    if move in INSURANCE_MOVES:
        return "Insurance is not on offer."
    if move not in mode.game.moves:
        return f"In {mode} you can only hit or stay."
    if len(cards) != 2:
        return f"You can only {move} on a hand's first two cards."
    if move is Move.DOUBLE and hands > 1 and not rules.double_after_split:
        return "The house rules allow no double after a split."
    if move is Move.DOUBLE and count(cards, soft_aces=True)[0] not in rules.doubling_totals:
        return f"The house rules allow a double only on a hard {rules.double_on}."
    if move is Move.SPLIT and cards[0].points != cards[1].points:
        return "You can only split two cards of equal value."
    if move is Move.SPLIT and hands >= MAX_HANDS:
        return f"You can split to {MAX_HANDS} hands at most."
    if move is Move.SPLIT and _is_split_ace(cards, hands) and not rules.resplit_aces:
        return "The house rules allow aces to be split only once."
    if move is Move.SURRENDER and not rules.offers_surrender:
        return "The house rules allow no surrender."
    if move is Move.SURRENDER and hands > 1:
        return "You cannot surrender a split hand."
    return None


def _is_split_ace(cards: Sequence[Card], hands: int) -> bool:
    return hands > 1 and cards[0].rank == "A"


def dealer_hits(total: int, soft: bool, hits_soft_17: bool) -> bool:
    return total < DEALER_STAYS_ON or (total == DEALER_STAYS_ON and soft and hits_soft_17)


def compare(mode: Mode, total: int, dealer_total: int) -> Outcome:
    """How a hand that has stayed fares."""
    if dealer_total > 21 or total > dealer_total:
        return Outcome.WIN
    return mode.game.equal_totals if total == dealer_total else Outcome.LOSE


class _Dealer:
    """A scratch copy of a round, which lives for one call."""

    def __init__(self, state: Round) -> None:
        self.mode, self.rules, self.shoe = state.mode, state.rules, state.shoe
        self.game = state.mode.game
        self.phase, self.waiting, self.hand = state.phase, state.waiting, state.hand
        self.dealer, self.plays = state.dealer, state.plays
        self.seats, self.cards, self.events = list(state.seats), list(state.cards), list(state.events)

    def freeze(self) -> Round:
        return Round(
            mode=self.mode,
            rules=self.rules,
            phase=self.phase,
            seats=tuple(self.seats),
            waiting=self.waiting,
            hand=self.hand,
            plays=self.plays,
            events=tuple(self.events),
            dealer=self.dealer,
            cards=tuple(self.cards),
            shoe=self.shoe,
        )

    def deal(self, bets: Sequence[int]) -> None:
        first, second = ([self._draw() for _ in range(len(bets) + 1)] for _ in range(2))
        self.dealer = (first[-1], second[-1])
        for seat, bet in enumerate(bets):
            hand = self._hand_of((first[seat], second[seat]), bet)
            self.seats.append(Seat(bet, (hand,)))
            self.events.append(Event(EventKind.DEALT, seat, 0, hand.cards, hand.total, hand.soft))
        self.events.append(Event(EventKind.DEALT, cards=self.dealer[:1]))
        if Move.INSURE in self.game.moves and self.dealer[0].rank == "A":
            self.phase, self.waiting = Phase.INSURANCE, tuple(range(len(bets)))
        else:
            self._open_play()

    def play(self, seat: int, move: Move) -> None:
        if move in INSURANCE_MOVES:
            self._answer_insurance(seat, move is Move.INSURE)
            return
        self.plays += (move,)
        index = self.hand
        hand = self.seats[seat].hands[index]
        match move:
            case Move.HIT:
                self._give_card(seat, index, hand.bet)
            case Move.STAY:
                self._tell(EventKind.STAYED, seat, index)
            case Move.DOUBLE:
                self._tell(EventKind.DOUBLED, seat, index)
                if self._give_card(seat, index, hand.bet * 2).total > 21:
                    self._end_hand(seat, index, Outcome.BUST, EventKind.BUSTED)
            case Move.SPLIT:
                self._tell(EventKind.SPLIT, seat, index)
                self._put(seat, index, *(self._hand_of((card,), hand.bet) for card in hand.cards))
            case Move.SURRENDER:
                self._end_hand(seat, index, Outcome.SURRENDER, EventKind.SURRENDERED)
        self._run_from(seat, index if move in (Move.HIT, Move.SPLIT) else index + 1)

    def _answer_insurance(self, seat: int, insured: bool) -> None:
        self.seats[seat] = replace(self.seats[seat], insured=insured)
        self._tell(EventKind.INSURED if insured else EventKind.DECLINED, seat, 0)
        self.waiting = tuple(each for each in self.waiting if each != seat)
        if not self.waiting:
            self._open_play()

    def _open_play(self) -> None:
        may_have_blackjack = self.game.has_blackjack and self.dealer[0].points in (1, 10)
        if may_have_blackjack and self.rules.peek:
            if self._dealer_has_blackjack():
                self._finish()
                return
            self.events.append(Event(EventKind.PEEKED))
        for seat, player in enumerate(self.seats):
            if not self._has_blackjack(player):
                continue
            if may_have_blackjack and not self.rules.peek:
                # It may yet be tied, and to pay it now would give the hole card away.
                self._tell(EventKind.BLACKJACK, seat, 0)
            else:
                self._end_hand(seat, 0, Outcome.BLACKJACK, EventKind.BLACKJACK)
        self._run_from(0, 0)

    def _run_from(self, first_seat: int, first_hand: int) -> None:
        """Go on to the next hand that needs a decision, or to the end."""
        for seat in range(first_seat, len(self.seats)):
            for index in range(first_hand if seat == first_seat else 0, len(self.seats[seat].hands)):
                if self._needs_decision(seat, index):
                    self.phase, self.waiting, self.hand = Phase.PLAYING, (seat,), index
                    return
        self._finish()

    def _needs_decision(self, seat: int, index: int) -> bool:
        hand = self.seats[seat].hands[index]
        if hand.outcome or self._has_blackjack(self.seats[seat]):
            return False
        if len(hand.cards) == 1:
            hand = self._give_card(seat, index, hand.bet)
        if hand.total > 21:
            self._end_hand(seat, index, Outcome.BUST, EventKind.BUSTED)
        elif hand.total == 21 or self._can_only_stay(hand, len(self.seats[seat].hands)):
            self._tell(EventKind.STAYED, seat, index)
        else:
            return True
        return False

    def _can_only_stay(self, hand: Hand, hands: int) -> bool:
        if not _is_split_ace(hand.cards, hands):
            return False
        return hand_refusal(self.mode, self.rules, hand.cards, hands, Move.SPLIT) is not None

    def _finish(self) -> None:
        blackjack = self._dealer_has_blackjack()
        total = self._tell_dealer(EventKind.REVEALED).total
        if blackjack:
            self._tell_dealer(EventKind.BLACKJACK)
        elif any(hand.outcome is None and not self._has_blackjack(seat) for seat in self.seats for hand in seat.hands):
            while dealer_hits(total, self.events[-1].soft, self.rules.dealer_hits_soft_17):
                self.dealer += (self._draw(),)
                total = self._tell_dealer(EventKind.DREW).total
            self._tell_dealer(EventKind.BUSTED if total > 21 else EventKind.STAYED)
        for index, seat in enumerate(self.seats):
            hands = tuple(self._paid(hand, self._outcome(seat, hand, total, blackjack)) for hand in seat.hands)
            insurance_net = seat.insurance_tenths * (INSURANCE_PAYS if blackjack else -1)
            self.seats[index] = Seat(seat.bet, hands, seat.insured, insurance_net)
            self.events.append(Event(EventKind.SETTLED, index))
        self.phase, self.waiting, self.hand = Phase.FINISHED, (), 0

    def _outcome(self, seat: Seat, hand: Hand, dealer_total: int, dealer_blackjack: bool) -> Outcome:
        if hand.outcome:
            return hand.outcome
        if self._has_blackjack(seat):
            return Outcome.TIE if dealer_blackjack else Outcome.BLACKJACK
        return Outcome.LOSE if dealer_blackjack else compare(self.mode, hand.total, dealer_total)

    def _paid(self, hand: Hand, outcome: Outcome) -> Hand:
        special = {Outcome.BLACKJACK: self.rules.blackjack_tenths, Outcome.SURRENDER: -SURRENDER_COST_TENTHS}
        net_tenths = hand.bet * special.get(outcome, 10 * outcome.point)
        return Hand(hand.cards, hand.bet, hand.total, hand.soft, outcome, net_tenths)

    def _end_hand(self, seat: int, index: int, outcome: Outcome, kind: EventKind) -> None:
        self._put(seat, index, self._paid(self.seats[seat].hands[index], outcome))
        self._tell(kind, seat, index)

    def _has_blackjack(self, seat: Seat) -> bool:
        first = seat.hands[0]
        return first.total == 21 and len(first.cards) == 2 and len(seat.hands) == 1 and self.game.has_blackjack

    def _dealer_has_blackjack(self) -> bool:
        return self.game.has_blackjack and count(self.dealer[:2], soft_aces=True)[0] == 21

    def _draw(self) -> Card:
        self.cards.append(self.shoe.card(len(self.cards)))
        return self.cards[-1]

    def _hand_of(self, cards: tuple[Card, ...], bet: int) -> Hand:
        return Hand(cards, bet, *count(cards, soft_aces=self.game.soft_aces))

    def _give_card(self, seat: int, index: int, bet: int) -> Hand:
        hand = self._hand_of((*self.seats[seat].hands[index].cards, self._draw()), bet)
        self._put(seat, index, hand)
        self._tell(EventKind.DREW, seat, index, hand.cards[-1:])
        return hand

    def _put(self, seat: int, index: int, *hands: Hand) -> None:
        old = self.seats[seat]
        self.seats[seat] = Seat(old.bet, (*old.hands[:index], *hands, *old.hands[index + 1 :]), old.insured)

    def _tell(self, kind: EventKind, seat: int, index: int, cards: tuple[Card, ...] = ()) -> None:
        hand = self.seats[seat].hands[index]
        self.events.append(Event(kind, seat, index, cards, hand.total, hand.soft))

    def _tell_dealer(self, kind: EventKind) -> Event:
        cards = self.dealer[-1:] if kind in (EventKind.REVEALED, EventKind.DREW) else ()
        self.events.append(Event(kind, None, 0, cards, *count(self.dealer, soft_aces=self.game.soft_aces)))
        return self.events[-1]
