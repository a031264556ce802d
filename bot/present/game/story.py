"""Telling a round from its events, for chat and the terminal alike."""

from collections.abc import Callable, Collection, Iterable, Sequence

from bot.core import Card, Event, EventKind, Mode
from bot.core.rules import MAX_HANDS
from bot.core.state import RoundView, Seat
from bot.present import terms
from bot.present.headline import Headline, headline_of
from bot.present.language import Language
from bot.present.page import sentences

ShowCards = Callable[[Iterable[Card]], str]

# In chat, `casino` lets its cards speak for themselves.
NARRATED = (Mode.ENDLESS, Mode.SIMPLE)
_NAMES_CARDS = (Mode.ENDLESS,)


def titled(title: str, mode: Mode, language: Language) -> str:
    """The title, after the game's name unless that is `casino`."""
    return f"{terms.game(mode, language)} · {title}" if mode in NARRATED else title


def narrate(
    view: RoundView,
    events: Iterable[Event],
    show: ShowCards,
    language: Language,
    *,
    names: Sequence[str] | None = None,
    idle: Collection[int] = (),
) -> list[str]:
    """A sentence for each event. Without `names` there is one player, who is "You". The `idle` seats chose nothing."""
    lines = []
    for event in events:
        cards = _cards(view.mode, event.cards, show, language)
        total = terms.total(event.total, event.soft, language)
        if event.seat is None:
            sentence = None if names and event.kind is EventKind.DEALT else _of_dealer(event, cards, total, language)
        else:
            seat = view.seats[event.seat]
            sentence = _of_forced_stay(event, view, event.seat in idle, total, language)
            if names:
                sentence = _of_player(event, names[event.seat], total, language)
            else:
                sentence = sentence or _of_you(event, cards, total, language)
            if sentence and len(seat.hands) > 1 and event.kind is not EventKind.SPLIT:
                sentence = language.say("Hand {number}: {sentence}", number=event.hand + 1, sentence=sentence)
        if sentence:
            lines.append(sentence)
    return lines


def dealers_last_draw(view: RoundView, draw: Event, show: ShowCards, language: Language) -> str:
    """One sentence for the dealer's last card and the stay that follows, so that the total is told once."""
    cards = _cards(view.mode, draw.cards, show, language)
    return language.say("The dealer draws {cards}, and stays on {total}.", cards=cards, total=draw.total)


def has_split_aces(seat: Seat) -> bool:
    return len(seat.hands) > 1 and seat.hands[0].cards[0].rank == "A"


def verdict(view: RoundView, language: Language) -> str:
    """How a finished solo round went, and what its hands won or lost."""
    say, seat, dealer = language.say, view.seats[0], view.dealer_total or 0
    hand, headline = seat.hands[0], headline_of(seat)
    match headline:
        case Headline.EVEN_MONEY:
            return say("Even money. You win {chips}!", chips=language.chips(seat.net_tenths))
        case Headline.INSURANCE_PAID:
            return say("Dealer blackjack, but insurance pays")
        case Headline.BLACKJACK | Headline.TIE if view.dealer_blackjack:
            return say("You both have blackjack")
        case Headline.TIE:
            return say("A tie at {total}", total=dealer)
        case Headline.EVEN:
            return say("Your hands break even")
        case Headline.SURRENDER if not seat.bet:
            return say("You surrendered")
    chips = language.chips(abs(sum(each.net_tenths for each in seat.hands)))
    if headline in (Headline.WIN, Headline.BLACKJACK):
        result = say("You win {chips}!", chips=chips) if seat.bet else say("You win!")
    else:
        result = say("You lose {chips}.", chips=chips) if seat.bet else say("You lose.")
    causes = (
        (headline is Headline.BLACKJACK, say("Blackjack!")),
        (headline is Headline.BUST, say("Bust!")),
        (headline is Headline.SURRENDER, say("Surrendered.")),
        (view.dealer_blackjack, say("Dealer blackjack.")),
        (headline is Headline.WIN and dealer > 21, say("Dealer busts.")),
        (len(seat.hands) > 1, ""),
        (headline is Headline.LOSS and hand.total == dealer, say("The dealer wins a tie.")),
        (headline is Headline.LOSS, say("The dealer wins.")),
    )
    return sentences(next((cause for applies, cause in causes if applies), ""), result)


def _of_dealer(event: Event, cards: str, total: str, language: Language) -> str | None:
    say = language.say
    match event.kind:
        case EventKind.DEALT:
            return say("The dealer shows {cards}.", cards=cards)
        case EventKind.PEEKED:
            return say("The dealer peeks: no blackjack.")
        case EventKind.REVEALED:
            return say("The dealer's hidden card is {cards}, for {total}.", cards=cards, total=total)
        case EventKind.DREW:
            return say("The dealer draws {cards}, for {total}.", cards=cards, total=total)
        case EventKind.STAYED:
            return say("The dealer stays on {total}.", total=total)
        case EventKind.BUSTED:
            return say("The dealer busts!")
        case EventKind.BLACKJACK:
            return say("The dealer has blackjack.")
    return None


def _of_forced_stay(event: Event, view: RoundView, idle: bool, total: str, language: Language) -> str | None:
    if event.kind is not EventKind.STAYED:
        return None
    seat = view.seats[event.seat or 0]
    chose_not_to_resplit = view.rules.resplit_aces and event.total == 12 and len(seat.hands) < MAX_HANDS
    if has_split_aces(seat) and not chose_not_to_resplit:
        return language.say("A split ace gets one card, so it stays on {total}.", total=total)
    if event.total == 21:
        return language.say("21 stays by itself.")
    return language.say("The hand stays on {total} by itself.", total=total) if idle else None


def _of_you(event: Event, cards: str, total: str, language: Language) -> str | None:
    say = language.say
    match event.kind:
        case EventKind.DEALT:
            return say("You drew {cards}, for a total of {total}.", cards=cards, total=total)
        case EventKind.DREW:
            return say("You drew {cards}, for {total}.", cards=cards, total=total)
        case EventKind.STAYED:
            return say("You stayed on {total}.", total=total)
        case EventKind.BUSTED:
            return say("You went bust.")
        case EventKind.INSURED:
            return say("You took insurance.")
        case EventKind.DECLINED:
            return say("You declined insurance.")
        case EventKind.DOUBLED:
            return say("You doubled.")
        case EventKind.SPLIT:
            return say("You split.")
        case EventKind.SURRENDERED:
            return say("You surrendered.")
        case EventKind.BLACKJACK:
            return say("You got blackjack!")
    return None


def _of_player(event: Event, name: str, total: str, language: Language) -> str | None:
    """Only the narrated games' tables name players, and those games have no other moves."""
    match event.kind:
        case EventKind.DREW:
            return language.say("{name} hit, and has {total}.", name=name, total=total)
        case EventKind.STAYED:
            return language.say("{name} stayed on {total}.", name=name, total=total)
        case EventKind.BUSTED:
            return language.say("{name} went bust.", name=name)
    return None


def _cards(mode: Mode, cards: Sequence[Card], show: ShowCards, language: Language) -> str:
    shown = [show([card]) for card in cards]
    if mode in _NAMES_CARDS:
        shown = [
            language.say("the {name} {card}", name=terms.card_name(card, language), card=symbol)
            for card, symbol in zip(cards, shown, strict=True)
        ]
    return language.say("{first} and {second}", first=shown[0], second=shown[1]) if len(shown) == 2 else "".join(shown)
