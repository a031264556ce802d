"""The picture of a round at a shared table: the dealer above, every seat below."""

from collections.abc import Sequence

from bot.core import Event, Phase
from bot.core.state import RoundView
from bot.present.art import table_layout
from bot.present.art.canvas.lettering import LARGE_TEXT, SMALL_HEADING, SMALL_TEXT, TEXT
from bot.present.art.canvas.marks import Mark
from bot.present.art.canvas.names import drawn_name
from bot.present.art.canvas.scene import Area, Scene
from bot.present.art.parts import felt, results
from bot.present.art.parts.confetti import put_confetti
from bot.present.art.parts.fan import DEALER, HandPlace, hands_with_new_card, put_fan
from bot.present.art.parts.plaques import BLACK, GILT, NAVY, pill, put_ribbon
from bot.present.art.parts.shoe import ShoeLevel, put_shoe
from bot.present.art.seat import SeatPainter
from bot.present.art.table_layout import LAYOUT
from bot.present.headline import LOSSES, WINS, Headline, headline_of
from bot.present.language import Language

_DEALER = Area(220, 12, 360, 144)
_CLOSE_UP = Area(524, 6, 266, 160)
RIBBON_Y = 187
PRINTED_WORDS, _PRINTED_WORDS_AND_SHOE = Area(0, 24, 220, 56), Area(0, 0, 220, 144)


def table_scene(
    view: RoundView, names: Sequence[str], story: Sequence[Event], language: Language, *, shoe: ShoeLevel | None = None
) -> Scene:
    headlines = [headline_of(seat) for seat in view.seats] if view.finished else []
    scene = _empty_table(view, headlines, _PRINTED_WORDS_AND_SHOE if shoe else PRINTED_WORDS, language)

    new_cards = hands_with_new_card(story)
    put_dealer(scene, view, new_cards, language, shoe)
    crowded = len(view.seats) > table_layout.MOST_IN_A_ROW
    insured = sum(1 for seat in view.seats if seat.insurance_tenths)
    if crowded and insured:  # The key to the shields beside the names.
        key = language.plural("{count} SEAT INSURED", "{count} SEATS INSURED", insured)
        scene.put(pill(key, SMALL_TEXT, NAVY, mark=Mark.SHIELD, room=200), *_key_spot(view, shoe))

    if view.finished:
        _result(scene, view, names, headlines, language)
    elif view.phase is Phase.INSURANCE:
        results.put_insurance_offer(scene, view, RIBBON_Y, language)
    elif crowded or len(view.seats[view.waiting[0]].hands) > 1:
        _close_up(scene, view, names[view.waiting[0]], new_cards, language)

    put_seats(scene, view, names, new_cards, language)
    return scene


def put_dealer(
    scene: Scene, view: RoundView, new_cards: set[HandPlace], language: Language, shoe: ShoeLevel | None = None
) -> None:
    if shoe:
        put_shoe(scene, shoe, table_layout.DEALER_X, language)
        results.put_dealer_total(scene, view, table_layout.DEALER_X, TEXT, language, room=190, drop=55)
    else:
        results.put_dealer_total(scene, view, table_layout.DEALER_X, LARGE_TEXT, language, room=190)
    put_fan(scene, results.dealer_cards(view), _DEALER, language, newest=DEALER in new_cards)


def put_seats(
    scene: Scene, view: RoundView, names: Sequence[str], new_cards: set[HandPlace], language: Language
) -> None:
    for number, area in enumerate(table_layout.seat_areas([len(seat.hands) for seat in view.seats])):
        SeatPainter(scene, view, number, new_cards, language).put(area, names[number])


def _empty_table(view: RoundView, headlines: Sequence[Headline], printed: Area, language: Language) -> Scene:
    if Headline.BLACKJACK in headlines or _everyone_won(headlines):
        scene = felt.festive_table(LAYOUT)
        put_confetti(scene, Area(12, 12, table_layout.WIDTH - 24, 200), 48, keep_clear=[printed])
        return scene
    if view.phase is Phase.PLAYING:
        return felt.empty_table(LAYOUT, felt.motto(view.mode, view.rules, language))
    return felt.empty_table(LAYOUT)


def _key_spot(view: RoundView, shoe: ShoeLevel | None) -> tuple[int, int]:
    """A shoe fills the dealer's column. Then the key goes across from it: under the close-up, or above the ribbon."""
    if shoe is None:
        return table_layout.DEALER_X, 144
    return table_layout.WIDTH - table_layout.DEALER_X, 205 if view.phase is Phase.PLAYING else 144


def _everyone_won(headlines: Sequence[Headline]) -> bool:
    return len(headlines) > 1 and all(headline in WINS for headline in headlines)


def _result(
    scene: Scene, view: RoundView, names: Sequence[str], headlines: Sequence[Headline], language: Language
) -> None:
    winners = [number for number, headline in enumerate(headlines) if headline in WINS]
    look = results.TRIUMPH if Headline.BLACKJACK in headlines else results.WON
    net = ""
    if _everyone_won(headlines):
        look, words = results.TRIUMPH, language.say("EVERYONE WINS!")
    elif len(winners) == 1:
        (winner,) = winners
        words = language.say("{name} WINS", name=drawn_name(names[winner], winner, SMALL_HEADING, 240, language))
        if tenths := view.seats[winner].net_tenths:
            net = results.amount(tenths, language, longest=7, signed=True)
    elif winners:
        words = language.plural("{count} PLAYER WINS", "{count} PLAYERS WIN", len(winners))
    elif all(headline in LOSSES for headline in headlines):
        look, words = results.LOST, language.say("DEALER WINS")
    else:
        look, words = results.LEVEL, language.say("NO WINNERS")
    put_ribbon(scene, RIBBON_Y, look.finish, words, mark=look.mark, amount=net)


def _close_up(scene: Scene, view: RoundView, name: str, new_cards: set[HandPlace], language: Language) -> None:
    """The hand in play once more, for when its seat is small."""
    number = view.waiting[0]
    hand = view.seats[number].hands[view.hand]
    area = _CLOSE_UP
    total = pill(results.total_words(hand, language), TEXT, BLACK, room=120)
    felt.print_tray(scene, area, active=True)
    table_layout.put_name(scene, area, name, number, language, finish=GILT, mark=Mark.POINTER, kept_free=total.width)
    scene.put(total, area.right - 1, area.top + table_layout.NAME_HEIGHT // 2, 1)
    cards = Area(area.left + 12, area.top + 42, area.width - 24, 108)
    put_fan(scene, hand.cards, cards, language, newest=(number, view.hand) in new_cards)
