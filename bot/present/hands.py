"""The lines that show the dealer's cards, a player's, and the shoe."""

from bot.core import Phase
from bot.core.state import RoundView
from bot.present import markup, terms
from bot.present.language import Language
from bot.present.page import sentences
from bot.service.views import ShoeState
from bot.store.rounds import Shuffle

PLAYING = "◄"


def dealer_line(view: RoundView, language: Language) -> str:
    if not view.finished:
        return language.say("**Dealer** {cards}", cards=markup.cards(view.dealer, hidden=True))
    return language.say("**Dealer** {cards} **{total}**", cards=markup.cards(view.dealer), total=view.dealer_total)


def player_lines(view: RoundView, index: int, name: str, language: Language) -> list[str]:
    """One line, or for split hands one each, with its own result."""
    seat = view.seats[index]
    shown = [f"{markup.cards(hand.cards)} **{terms.total(hand.total, hand.soft, language)}**" for hand in seat.hands]
    if len(seat.hands) == 1:
        return [f"{name} {shown[0]}"]
    lines = [name]
    for number, (hand, cards) in enumerate(zip(seat.hands, shown, strict=True)):
        parts = [language.say("Hand {number} {cards}", number=number + 1, cards=cards)]
        if hand.bet > seat.bet:
            parts.append(language.say("doubled"))
        if hand.outcome:
            parts.append(terms.outcome(hand.outcome, language))
        line = " · ".join(parts)
        lines.append(f"{line} {PLAYING}" if is_playing(view, index, number) else line)
    return lines


def shoe_lines(shoe: ShoeState | None, language: Language) -> list[str]:
    if shoe is None:
        return []
    say = language.say
    left = language.plural("{count} card is left.", "{count} cards are left.", shoe.left)
    match shoe.shuffle:
        case Shuffle.NEW:
            return [sentences(say("A fresh shoe was shuffled."), left)]
        case Shuffle.CUT_CARD:
            return [sentences(say("The shoe ran low, and was shuffled."), left)]
        case Shuffle.RULES:
            return [sentences(say("The rules changed, so the shoe was shuffled."), left)]
        case Shuffle.STAKE:
            return [sentences(say("A bet jumped, so the shoe was shuffled."), left)]
    return [language.plural("Shoe: {count} card.", "Shoe: {count} cards.", shoe.left)]


def coming_shuffle_lines(shuffle: Shuffle | None, language: Language) -> list[str]:
    """Word of a shuffle before the next deal, while the bet can still be changed."""
    if shuffle is Shuffle.STAKE:
        return [language.say("A bet this much larger brings a shuffle first.")]
    return [language.say("The shoe will be shuffled before the next deal.")] if shuffle else []


def is_playing(view: RoundView, seat: int, hand: int) -> bool:
    return view.phase is Phase.PLAYING and seat in view.waiting and hand == view.hand
