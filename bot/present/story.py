"""Telling a round from its events, for chat and the terminal alike."""

from collections.abc import Callable, Iterable, Sequence

from bot.core import Card, Event, EventKind, Mode, Outcome
from bot.core.state import RoundView

ShowCards = Callable[[Iterable[Card]], str]

_DEALER = {
    EventKind.PEEKED: "The dealer peeks: no blackjack.",
    EventKind.REVEALED: "The dealer's hidden card is {cards}, for a total of {total}.",
    EventKind.DREW: "The dealer draws {cards}, for {total}.",
    EventKind.STAYED: "The dealer stays on {total}.",
    EventKind.BUSTED: "The dealer busts!",
    EventKind.BLACKJACK: "The dealer has blackjack.",
}
_PLAYER = {
    EventKind.INSURED: "{who} took insurance.",
    EventKind.DECLINED: "{who} declined insurance.",
    EventKind.DREW: "{who} drew {cards}, for a total of {total}.",
    EventKind.STAYED: "{who} stayed on {total}.",
    EventKind.DOUBLED: "{who} doubled.",
    EventKind.SPLIT: "{who} split.",
    EventKind.SURRENDERED: "{who} surrendered.",
    EventKind.BUSTED: "{who} went bust.",
    EventKind.BLACKJACK: "{who} got blackjack!",
}
_OPENING_DEALER = {EventKind.DEALT: "The dealer shows {cards}."}
_OPENING_PLAYER = {EventKind.DEALT: "{who} drew {cards}, for a total of {total}."}


def total_words(total: int, soft: bool) -> str:
    return f"soft {total}" if soft and total < 21 else str(total)


def narrate(view: RoundView, events: Iterable[Event], names: Sequence[str] | None, show: ShowCards) -> list[str]:
    """A sentence for each event. Without `names` there is one player, who is "You"."""
    dealer, player = (_DEALER, _PLAYER) if names else (_DEALER | _OPENING_DEALER, _PLAYER | _OPENING_PLAYER)
    lines = []
    for event in events:
        if sentence := (dealer if event.seat is None else player).get(event.kind):
            if event.kind is EventKind.STAYED and event.seat is not None and event.total == 21:
                sentence = "21 stays by itself."
            who = names[event.seat] if names and event.seat is not None else "You"
            cards = " and ".join(_card(view.mode, card, show) for card in event.cards)
            line = sentence.format(who=who, cards=cards, total=total_words(event.total, event.soft))
            split = (
                event.seat is not None and len(view.seats[event.seat].hands) > 1 and event.kind is not EventKind.SPLIT
            )
            lines.append(f"Hand {event.hand + 1}: {line}" if split else line)
    return lines


def verdict(view: RoundView) -> str:
    """Why a finished solo round went as it did."""
    seat = view.seats[0]
    if len(seat.hands) > 1:
        counts = [f"{number} {how}" for number, how in zip(seat.score, ("won", "lost", "tied"), strict=True) if number]
        return f"Your {len(seat.hands)} hands: {', '.join(counts)}."
    hand, dealer = seat.hands[0], view.dealer_total or 0
    match hand.outcome:
        case Outcome.BLACKJACK:
            return f"Blackjack pays {view.rules.blackjack_pays}. You win!"
        case Outcome.WIN:
            return "You win!" if dealer > 21 else f"You win, {hand.total} to {dealer}!"
        case Outcome.TIE:
            return f"A tie at {dealer}. Nobody scores."
        case Outcome.SURRENDER:
            return "The dealer wins, and half of your bet comes back." if seat.bet else "The dealer wins."
        case Outcome.BUST:
            return f"{hand.total} is over 21. The dealer wins."
    if hand.total == dealer:
        return f"You both have {dealer}, and in this game the dealer wins a tie."
    return f"The dealer wins, {dealer} to {hand.total}."


def _card(mode: Mode, card: Card, show: ShowCards) -> str:
    return f"the {card.words} {show([card])}" if mode is Mode.ENDLESS else show([card])
