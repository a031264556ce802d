"""The picture of a solo hand."""

from collections.abc import Sequence

from bot.core import Event, Phase
from bot.core.chips import in_tenths
from bot.core.state import RoundView, Seat
from bot.present.art.canvas.lettering import LARGE_TEXT, SMALL_TEXT, TEXT, label
from bot.present.art.canvas.marks import Mark
from bot.present.art.canvas.names import drawn_name
from bot.present.art.canvas.scene import Area, Scene
from bot.present.art.canvas.strips import Band
from bot.present.art.parts import felt, results
from bot.present.art.parts.cards import LARGE, card_sprite
from bot.present.art.parts.chips import put_chips
from bot.present.art.parts.confetti import put_confetti
from bot.present.art.parts.fan import DEALER, HandPlace, hands_with_new_card, put_fan
from bot.present.art.parts.plaques import BLACK, GILT, NAVY, pill, put_ribbon
from bot.present.art.parts.rail import CREAM_INLAY, GOLD_INLAY
from bot.present.art.parts.shoe import ShoeLevel, put_shoe
from bot.present.headline import Headline, headline_of
from bot.present.language import Language
from bot.service.table_style import USUAL_STYLE, TableStyle

WIDTH, HEIGHT = 640, 480
_BANDS = (
    Band(168, 256),  # The dealer.
    Band(227, 192),  # The ribbon.
    Band(388, 4),  # The hand, which hardly ever comes again.
    Band(439, 192),  # Its total.
    Band(443, 16),
    Band(471, 64),  # The name and the balance, in as few rows as they can have.
    Band(HEIGHT, 16),
)
LAYOUT = felt.Layout(WIDTH, HEIGHT, arc=199, rail_depth=56, bands=_BANDS)
DEALER_CARDS = Area(158, 15, 324, 144)
HAND = Area(158, 238, 324, 144)
_SPLIT_HANDS = Area(12, 229, 616, 168)
LEFT, RIGHT = 82, 558  # The middles of the columns beside the cards.
COLUMN = 144
BLACKJACK_TILT = 8
_SHOE_X = 563  # Clear of the ring on a long hand's newest card.
_PRINTED_WORDS = (Area(0, 28, 160, 48), Area(480, 0, 160, 48))
_PRINTED_WORDS_AND_SHOE = (*_PRINTED_WORDS, Area(470, 0, 170, 136))
RIBBON_Y, _CHIPS_Y, TOTAL_Y, RAIL_Y = 193, 322, 399, 457


def solo_scene(
    view: RoundView,
    name: str,
    balance_tenths: int | None,
    story: Sequence[Event],
    language: Language,
    *,
    shoe: ShoeLevel | None = None,
    place: int | None = None,
    style: TableStyle = USUAL_STYLE,
) -> Scene:
    """One seat's hand against the dealer.

    `place` is None when the balance is the player's own chips. Otherwise the balance is called a stack, and `place`
    is its rank in the contest, or 0 to show none.
    """
    seat = view.seats[0]
    headline = headline_of(seat) if view.finished else None
    festive = headline is Headline.BLACKJACK or (headline is Headline.WIN and _is_big_win(seat, balance_tenths))
    scene = _empty_table(view, language, _PRINTED_WORDS_AND_SHOE if shoe else _PRINTED_WORDS, festive=festive)
    scene.felt = style.felt
    _rail(scene, results.bet_tenths(seat), name, balance_tenths, place, language)

    new_cards = hands_with_new_card(story)
    results.put_dealer_total(scene, view, LEFT, TEXT, language, room=COLUMN)
    put_fan(scene, results.dealer_cards(view), DEALER_CARDS, language, newest=DEALER in new_cards, back=style.card_back)
    if shoe:
        put_shoe(scene, shoe, _SHOE_X, language)
    if seat.insurance_tenths:
        _insurance(scene, view, language, under_shoe=shoe is not None)

    if headline:
        _result(scene, seat, headline, language, festive=festive)
    elif view.phase is Phase.INSURANCE:
        results.put_insurance_offer(scene, view, RIBBON_Y, language)

    if len(seat.hands) == 1:
        _single_hand(scene, view, new_cards, language, tilted=headline is Headline.BLACKJACK)
    else:
        _split_hands(scene, view, new_cards, language)
    return scene


def before_deal_scene(
    name: str, stack_tenths: int, bet: int, place: int, language: Language, style: TableStyle = USUAL_STYLE
) -> Scene:
    """An entrant's table, or a practice table, before the first hand."""
    scene = felt.empty_table(LAYOUT)
    scene.felt = style.felt
    _rail(scene, in_tenths(bet), name, stack_tenths, place, language)
    put_fan(scene, (None, None), DEALER_CARDS, language, back=style.card_back)
    put_ribbon(scene, RIBBON_Y, GILT, language.say("PLACE YOUR BET"))
    scene.print_on_felt(felt.betting_circle(136), HAND.centre, _CHIPS_Y)
    put_chips(scene, in_tenths(bet), (HAND.centre, _CHIPS_Y), language, width=56, rise=48)
    return scene


def _is_big_win(seat: Seat, balance_tenths: int | None) -> bool:
    """Twice the bet, or half of what the player had before the hand."""
    if seat.net_tenths <= 0:
        return False
    if seat.net_tenths >= 2 * in_tenths(seat.bet):
        return True
    return balance_tenths is not None and 2 * seat.net_tenths >= balance_tenths - seat.net_tenths


def _empty_table(view: RoundView, language: Language, printed: Sequence[Area], *, festive: bool) -> Scene:
    if festive:
        scene = felt.festive_table(LAYOUT)
        put_confetti(scene, Area(12, 12, WIDTH - 24, 364), 64, keep_clear=printed)
        return scene
    if view.phase is Phase.PLAYING:
        return felt.empty_table(LAYOUT, felt.motto(view.mode, view.rules, language))
    return felt.empty_table(LAYOUT)


def _rail(
    scene: Scene, bet_tenths: int, name: str, balance_tenths: int | None, place: int | None, language: Language
) -> None:
    y, margin, gap = RAIL_Y, 20, 26
    right = WIDTH - margin
    if balance_tenths is not None:
        held = results.amount(balance_tenths, language, longest=9)
        is_stack = place is not None
        words = language.say("STACK {chips}", chips=held) if is_stack else language.say("BALANCE {chips}", chips=held)
        balance = label(words, TEXT, GOLD_INLAY, room=240)
        scene.put(balance, right, y, 1)
        right -= balance.width + gap
    if bet_tenths:
        words = language.say("BET {chips}", chips=results.amount(bet_tenths, language, longest=7))
    else:
        words = language.say("NO BET")
    bet = label(words, TEXT, CREAM_INLAY, room=160)
    scene.put(bet, right, y, 1)
    if place:
        ranked = label(f"#{place}", TEXT, GOLD_INLAY)
        scene.put(ranked, margin, y, 0)
        margin += ranked.width + 10
    # The room goes in steps, so that a name is not measured again whenever the balance changes.
    room = (right - bet.width - gap - margin) // 20 * 20
    scene.put(label(drawn_name(name, 0, TEXT, room, language), TEXT, CREAM_INLAY), margin, y, 0)


def _insurance(scene: Scene, view: RoundView, language: Language, *, under_shoe: bool) -> None:
    seat = view.seats[0]
    stake = results.amount(seat.insurance_tenths, language, longest=5)
    words = language.say("INSURANCE {chips}", chips=stake)
    x, words_y, outcome_y = (_SHOE_X, 111, 139) if under_shoe else (RIGHT, 26, 128)
    scene.print_on_felt(label(words, SMALL_TEXT, felt.CREAM_PRINT, room=COLUMN + 4), x, words_y)
    if not under_shoe:  # The shoe stands where the chips would.
        put_chips(scene, seat.insurance_tenths, (x, 76), language, width=40, rise=20)
    if seat.insurance_net_tenths > 0:
        won = results.amount(seat.insurance_net_tenths, language, longest=6, signed=True)
        outcome = pill(language.say("PAID {chips}", chips=won), SMALL_TEXT, NAVY, mark=Mark.SHIELD, room=COLUMN)
    elif view.finished or view.rules.peek:  # After a peek, play only goes on if there is no blackjack.
        outcome = pill(language.say_as("insurance", "LOST"), SMALL_TEXT, BLACK, mark=Mark.SHIELD, room=COLUMN)
    else:
        outcome = pill(language.say("PENDING"), SMALL_TEXT, NAVY, mark=Mark.SHIELD, room=COLUMN)
    scene.put(outcome, x, outcome_y)


def _result(scene: Scene, seat: Seat, headline: Headline, language: Language, *, festive: bool) -> None:
    look = results.TRIUMPH if festive else results.HEADLINE_LOOKS[headline]
    net = results.amount(seat.net_tenths, language, longest=10, signed=True) if seat.net_tenths else ""
    words = _headline_words(headline, language, festive=festive)
    put_ribbon(scene, RIBBON_Y, look.finish, words, mark=look.mark, amount=net)


def _headline_words(headline: Headline, language: Language, *, festive: bool) -> str:
    match headline:
        case Headline.BLACKJACK:
            return language.say("BLACKJACK!")
        case Headline.WIN:
            return language.say("BIG WIN!") if festive else language.say("YOU WIN")
        case Headline.TIE:
            return language.say("TIE")
        case Headline.LOSS:
            return language.say("DEALER WINS")
        case Headline.BUST:
            return language.say("BUST")
        case Headline.SURRENDER:
            return language.say("SURRENDERED")
        case Headline.EVEN_MONEY:
            return language.say("EVEN MONEY")
        case Headline.INSURANCE_PAID:
            return language.say("INSURANCE PAYS")
        case Headline.EVEN:
            return language.say("EVEN")


def _single_hand(scene: Scene, view: RoundView, new_cards: set[HandPlace], language: Language, *, tilted: bool) -> None:
    seat = view.seats[0]
    hand = seat.hands[0]
    if hand.bet:
        scene.print_on_felt(felt.betting_circle(136), LEFT, _CHIPS_Y)
    put_chips(scene, in_tenths(hand.bet), (LEFT, _CHIPS_Y), language, width=56, rise=48)
    if view.finished and seat.net_tenths > 0:
        put_chips(scene, seat.net_tenths, (RIGHT, _CHIPS_Y), language, width=56, rise=48)

    if tilted:
        first, second = hand.cards
        scene.put(card_sprite(first, LARGE, BLACKJACK_TILT), HAND.centre - 48, HAND.middle)
        scene.put(card_sprite(second, LARGE, -BLACKJACK_TILT), HAND.centre + 48, HAND.middle)
    else:
        put_fan(scene, hand.cards, HAND, language, newest=(0, 0) in new_cards)
    finish = GILT if view.phase is Phase.PLAYING or tilted else BLACK
    scene.put(pill(results.total_words(hand, language), LARGE_TEXT, finish, room=HAND.width), HAND.centre, TOTAL_Y)


def _split_hands(scene: Scene, view: RoundView, new_cards: set[HandPlace], language: Language) -> None:
    hands = view.seats[0].hands
    playing = None if view.finished else view.hand
    # Each hand gets room for its pill. The rest goes by the number of cards, and most to the hand in play.
    least, gap = 114, 48 // len(hands)
    needs = [len(hand.cards) + (4 if index == playing else 0) for index, hand in enumerate(hands)]
    spare = _SPLIT_HANDS.width + gap - (least + gap) * len(hands)
    left = _SPLIT_HANDS.left
    for index, hand in enumerate(hands):
        tray = _SPLIT_HANDS._replace(left=left, width=least + spare * needs[index] // sum(needs))
        active = index == playing
        felt.print_tray(scene, tray, active=active)
        # Cards that overlap plainly belong together.
        width = min(tray.width - 20, LARGE.width + 60 * (len(hand.cards) - 1))
        cards = Area(tray.centre - width // 2, HAND.top, width, LARGE.height)
        put_fan(scene, hand.cards, cards, language, newest=(0, index) in new_cards)

        chips = 36 if hand.bet else 0
        total = results.hand_pill(hand, TEXT, language, active=active, room=tray.width - chips - 4)
        start = tray.centre - (chips + total.width) // 2
        put_chips(scene, in_tenths(hand.bet), (start + 16, TOTAL_Y + 7), language, width=32, rise=18, stacks=1)
        scene.put(total, start + chips, TOTAL_Y + 1, 0)
        left = tray.right + gap
