"""The picture of a solo hand."""

from bot.core import Outcome
from bot.core.chips import format_chips
from bot.core.state import RoundView, Seat
from bot.present.art import scene as shared
from bot.present.art.lettering import badge, label
from bot.present.art.palette import FELT, GOLD, INK, PAPER, WOOD
from bot.present.art.pieces import chip_sprite
from bot.present.art.scene import Area, Scene

WIDTH, HEIGHT = 640, 480
_BAND, _RAIL = 199, 48
_CUTS = (170, 228, 380, 428)
_HANDS = Area(22, 230, 596, 148)


def solo_scene(view: RoundView, name: str) -> Scene:
    scene, seat = Scene(shared.felt(WIDTH, HEIGHT, _RAIL, _BAND), _CUTS), view.seats[0]
    scene.put(label("DEALER", 22, PAPER, FELT), 88, 72)
    scene.put(shared.dealer_badge(view, 24), 88, 110)
    scene.fan(shared.dealer_cards(view), Area(160, 22, 458 if len(view.dealer) > 3 else 320, 146))

    if view.finished:
        _result(scene, seat)
    else:
        scene.put(label(shared.motto(view.mode, view.rules), 22, GOLD, FELT), WIDTH // 2, _BAND)
    _hands(scene, view, seat)

    rail = HEIGHT - _RAIL // 2
    stake = label(f"BET {format_chips(seat.staked_tenths)}" if seat.bet else "FOR THE SCORE", 24, GOLD, WOOD)
    scene.put(label(shared.drawn_name(name, 0, 24, 520 - stake.width), 24, PAPER, WOOD), 28, rail, 0)
    scene.put(stake, WIDTH - 28, rail, 1)
    if seat.bet:
        scene.put(chip_sprite(seat.bet, 32), WIDTH - 36 - stake.width, rail, 1)
    return scene


def _hands(scene: Scene, view: RoundView, seat: Seat) -> None:
    # Each hand gets room for its badge. The rest goes by the number of cards, and most to the hand in play.
    least, playing = 112, None if view.finished else view.hand
    needs = [len(hand.cards) * (2 if index == playing else 1) for index, hand in enumerate(seat.hands)]
    spare, left = _HANDS.width - least * len(seat.hands), _HANDS.left
    for index, hand in enumerate(seat.hands):
        area = _HANDS._replace(left=left + 5, width=least + spare * needs[index] // sum(needs) - 10)
        active = index == playing
        shrunk = len(seat.hands) > 2 and not active
        width = scene.fan(hand.cards, area._replace(top=area.top + 4, height=140) if shrunk else area)
        scene.put(shared.hand_badge(hand, 26, FELT, active=active, words=area.width > 230), area.centre, 401)
        if area.width - width > 180:
            scene.stack(hand.bet, area.centre - width // 2 - 52, 306, 64)
        left += area.width + 10


def _result(scene: Scene, seat: Seat) -> None:
    wins, losses, _ = seat.score
    lead = seat.net_tenths if seat.bet else wins - losses
    mark, ink, fill = shared.RESULT_STYLES[(lead > 0) - (lead < 0)]
    words = "YOU WIN" if lead > 0 else "DEALER WINS" if lead < 0 else "EVEN" if wins or losses else "TIE"
    if seat.hands[0].outcome is Outcome.BLACKJACK:
        words, ink, fill = "BLACKJACK!", INK, GOLD
    amount = f"  {format_chips(seat.net_tenths, signed=True)}" if seat.net_tenths else ""
    scene.put(badge(f"{mark} {words}{amount}", 34 if len(amount) < 12 else 30, ink, fill, FELT), WIDTH // 2, _BAND)
