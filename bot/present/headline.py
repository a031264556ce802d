"""How a seat's round went, in one word. The text and the picture both start from this, so they agree."""

from enum import Enum, auto

from bot.core import Outcome
from bot.core.chips import in_tenths
from bot.core.rules import INSURANCE_COST_TENTHS
from bot.core.state import RoundView, Seat


class Headline(Enum):
    """The word that sums up a seat's round."""

    BLACKJACK = auto()
    WIN = auto()
    TIE = auto()
    LOSS = auto()
    BUST = auto()
    SURRENDER = auto()
    EVEN_MONEY = auto()  # A blackjack that was insured, which nets the bet whatever the dealer has.
    INSURANCE_PAID = auto()  # The hand lost, the dealer had a blackjack, and insurance made up the loss.
    EVEN = auto()  # Split hands that cancel out.


WINS = (Headline.BLACKJACK, Headline.WIN, Headline.EVEN_MONEY)
LOSSES = (Headline.LOSS, Headline.BUST, Headline.SURRENDER)
HEADLINE_OF_OUTCOME = {
    Outcome.BLACKJACK: Headline.BLACKJACK,
    Outcome.WIN: Headline.WIN,
    Outcome.TIE: Headline.TIE,
    Outcome.LOSE: Headline.LOSS,
    Outcome.BUST: Headline.BUST,
    Outcome.SURRENDER: Headline.SURRENDER,
}


def headline_of(seat: Seat) -> Headline:
    """For a finished round. It speaks of the hands: insurance that was lost shows in the net alone."""
    hand = seat.hands[0]
    if len(seat.hands) > 1:
        wins, losses, _ = seat.score
        lead = sum(each.net_tenths for each in seat.hands) if seat.bet else wins - losses
        if lead == 0:
            return Headline.EVEN
        return Headline.WIN if lead > 0 else Headline.LOSS
    if seat.insurance_tenths and _is_natural(seat):
        return Headline.EVEN_MONEY if seat.net_tenths == in_tenths(seat.bet) else Headline.BLACKJACK
    if seat.insurance_net_tenths > 0 and seat.net_tenths >= 0:  # With no peek, a doubled hand loses more than it pays.
        return Headline.INSURANCE_PAID
    assert hand.outcome is not None
    return HEADLINE_OF_OUTCOME[hand.outcome]


def lead_of(seat: Seat) -> int:
    """How far ahead a seat ended its round: in tenths of a chip, or with no bet in hands."""
    wins, losses, _ = seat.score
    return seat.net_tenths if seat.bet else wins - losses


def offers_even_money(view: RoundView) -> bool:
    """Whether insurance would win every seat exactly its bet, whatever the dealer has."""
    nets_the_bet = view.rules.blackjack_tenths - INSURANCE_COST_TENTHS == in_tenths(1)
    return nets_the_bet and all(seat.bet and _is_natural(seat) for seat in view.seats)


def _is_natural(seat: Seat) -> bool:
    hand = seat.hands[0]
    return len(seat.hands) == 1 and len(hand.cards) == 2 and hand.total == 21 and hand.soft
