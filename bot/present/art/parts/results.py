"""How totals and results look, at both kinds of table."""

from typing import NamedTuple

from bot.core import Card
from bot.core.chips import in_tenths
from bot.core.state import Hand, RoundView, Seat
from bot.present.art.canvas.lettering import label
from bot.present.art.canvas.marks import Mark
from bot.present.art.canvas.scene import Scene
from bot.present.art.canvas.sprite import Sprite
from bot.present.art.parts.felt import CREAM_PRINT
from bot.present.art.parts.plaques import BLACK, GILT, MINT, NAVY, SILVER, WINE, Finish, pill, put_ribbon
from bot.present.headline import HEADLINE_OF_OUTCOME, LOSSES, WINS, Headline, offers_even_money
from bot.present.language import Language


class Look(NamedTuple):
    """The colours and the sign of one result."""

    finish: Finish
    mark: Mark


TRIUMPH = Look(GILT, Mark.STAR)
WON = Look(MINT, Mark.UP)
LEVEL = Look(SILVER, Mark.LEVEL)
LOST = Look(WINE, Mark.DOWN)

HEADLINE_LOOKS = {
    **{each: TRIUMPH if each is Headline.BLACKJACK else WON for each in WINS},
    **dict.fromkeys(LOSSES, LOST),
    Headline.TIE: LEVEL,
    Headline.EVEN: LEVEL,
    Headline.INSURANCE_PAID: Look(NAVY, Mark.SHIELD),
}


def dealer_cards(view: RoundView) -> tuple[Card | None, ...]:
    return view.dealer if view.finished else (*view.dealer, None)


def put_dealer_total(
    scene: Scene, view: RoundView, x: int, size: int, language: Language, *, room: int, drop: int = 0
) -> None:
    scene.print_on_felt(label(language.say("DEALER"), size, CREAM_PRINT, room=room), x, 52 + drop)
    if view.dealer_total is None:
        text = "?"
    elif view.dealer_blackjack:
        text = language.say("BLACKJACK")
    elif view.dealer_total > 21:
        text = language.say("{total} BUST", total=language.number(view.dealer_total))
    else:
        text = language.number(view.dealer_total)
    scene.put(pill(text, size, BLACK, room=room), x, 66 + size + drop)


def put_insurance_offer(scene: Scene, view: RoundView, y: int, language: Language) -> None:
    """The ribbon that asks what the message's title asks."""
    offer = language.say("EVEN MONEY?") if offers_even_money(view) else language.say("INSURANCE?")
    put_ribbon(scene, y, NAVY, offer, mark=Mark.SHIELD)


def total_words(hand: Hand, language: Language) -> str:
    """Being soft only matters while there is a decision to make."""
    total = language.number(hand.total)
    if hand.soft and hand.total < 21 and hand.outcome is None:
        return language.say("SOFT {total}", total=total)
    return total


def hand_pill(hand: Hand, size: int, language: Language, *, active: bool, room: int) -> Sprite:
    """The total, with the turn or the hand's own result."""
    total = language.number(hand.total)
    if hand.outcome:
        look = HEADLINE_LOOKS[HEADLINE_OF_OUTCOME[hand.outcome]]
        return pill(total, size, look.finish, mark=look.mark, room=room)
    if active:
        words = total_words(hand, language) if room >= 6 * size else total
        return pill(words, size, GILT, mark=Mark.POINTER, room=room)
    return pill(total, size, BLACK, room=room)


def bet_tenths(seat: Seat) -> int:
    """What is on the hands. Insurance is always shown apart."""
    return in_tenths(sum(hand.bet for hand in seat.hands))


def amount(tenths: int, language: Language, *, longest: int, signed: bool = False) -> str:
    """An amount, as a picture writes it.

    Exact if that takes at most `longest` characters. Otherwise cut short, and the text has the exact figure.
    """
    exact = language.chips(tenths, signed=signed)
    if len(exact) <= longest:
        return exact

    def in_units_of(chips: int) -> str:
        whole = abs(tenths) // chips
        return language.chips(whole if tenths > 0 else -whole, signed=signed)

    if abs(tenths) >= 10**10:
        return language.say("{billions}B", billions=in_units_of(10**9))
    if abs(tenths) >= 10**7:
        return language.say("{millions}M", millions=in_units_of(10**6))
    if abs(tenths) >= 10**4:
        return language.say("{thousands}K", thousands=in_units_of(10**3))
    return exact
