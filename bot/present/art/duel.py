"""The pictures of a duel: the two names face to face, and then a table of two with a scoreboard."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core import Card, Event, Phase, duel
from bot.core.state import RoundView
from bot.present.art import table_layout
from bot.present.art.canvas.lettering import HEADING, LARGE_TEXT, SMALL_HEADING, TEXT, label
from bot.present.art.canvas.marks import Mark
from bot.present.art.canvas.names import drawn_name
from bot.present.art.canvas.scene import Area, Scene
from bot.present.art.parts import felt, results
from bot.present.art.parts.cards import LARGE, card_sprite
from bot.present.art.parts.chips import put_chips
from bot.present.art.parts.confetti import put_confetti
from bot.present.art.parts.fan import hands_with_new_card
from bot.present.art.parts.plaques import BLACK, GILT, NAVY, SILVER, WINE, pill, plate, put_ribbon
from bot.present.art.table import PRINTED_WORDS, RIBBON_Y, put_dealer, put_seats
from bot.present.art.table_layout import LAYOUT
from bot.present.language import Language

_SCOREBOARD = Area(574, 12, 212, 140)
_CHALLENGE = felt.Layout(800, 420, arc=70, rail_depth=14)
_CORNERS = ((190, WINE, ("AH", "KD")), (610, NAVY, ("AS", "KC")))


class Side(NamedTuple):
    """One of the two players."""

    name: str
    stack_tenths: int


def challenge_scene(sides: Sequence[Side], language: Language) -> Scene:
    scene = felt.empty_table(_CHALLENGE)
    put_ribbon(scene, 62, GILT, language.say("DUEL"), mark=Mark.STAR)
    for number, (side, (x, finish, cards)) in enumerate(zip(sides, _CORNERS, strict=True)):
        for lean, card in zip((-1, 1), cards, strict=True):
            scene.put(card_sprite(Card.parse(card), LARGE, -9 * lean), x + 34 * lean, 202)
        outward = -1 if number == 0 else 1
        put_chips(scene, side.stack_tenths, (x + 134 * outward, 250), language, width=52, rise=26, stacks=1)
        scene.put(plate(310, 56, 16, finish), x, 324)
        name = drawn_name(side.name, number, SMALL_HEADING, 286, language)
        scene.put(label(name, SMALL_HEADING, finish.ink_index), x, 324)
    scene.put(pill(language.say("VS"), HEADING, BLACK, room=150), _CHALLENGE.width // 2, 210)
    return scene


def duel_scene(
    view: RoundView,
    names: Sequence[str],
    story: Sequence[Event],
    sides: Sequence[Side],
    hand_number: int,
    language: Language,
    *,
    is_over: bool,
) -> Scene:
    """A duel's round. `names` are in the order of this round's seats."""
    ahead, behind = sorted(sides, key=lambda side: -side.stack_tenths)
    lead_tenths = ahead.stack_tenths - behind.stack_tenths
    if is_over and lead_tenths:
        scene = felt.festive_table(LAYOUT)
        put_confetti(scene, Area(12, 12, table_layout.WIDTH - 24, 500), 72, keep_clear=[PRINTED_WORDS, _SCOREBOARD])
    else:
        words = felt.motto(view.mode, view.rules, language) if view.phase is Phase.PLAYING else ""
        scene = felt.empty_table(LAYOUT, words)
    new_cards = hands_with_new_card(story)
    put_dealer(scene, view, new_cards, language)
    _put_scoreboard(scene, sides, ahead if lead_tenths else None, hand_number, language)
    if view.phase is Phase.INSURANCE:
        results.put_insurance_offer(scene, view, RIBBON_Y, language)
    elif view.finished and not lead_tenths:
        put_ribbon(scene, RIBBON_Y, SILVER, language.say("ALL SQUARE"), mark=Mark.LEVEL)
    elif view.finished:
        name = drawn_name(ahead.name, sides.index(ahead), SMALL_HEADING, 240, language)
        look = results.TRIUMPH if is_over else results.WON
        words = language.say("{name} WINS", name=name) if is_over else language.say("{name} LEADS", name=name)
        put_ribbon(scene, RIBBON_Y, look.finish, words, mark=look.mark)
    put_seats(scene, view, names, new_cards, language)
    return scene


def _put_scoreboard(
    scene: Scene, sides: Sequence[Side], leader: Side | None, hand_number: int, language: Language
) -> None:
    area = _SCOREBOARD
    heading = language.say("HAND {number} OF {hands}", number=hand_number, hands=duel.ROUNDS)
    scene.print_on_felt(label(heading, TEXT, felt.CREAM_PRINT, room=area.width), area.centre, area.top + 16)
    for number, side in enumerate(sides):
        finish, y = GILT if side is leader else BLACK, area.top + 58 + 48 * number
        stack = label(language.chips(side.stack_tenths), LARGE_TEXT, finish.ink_index, room=96)
        name = drawn_name(side.name, number, TEXT, area.width - stack.width - 28, language)
        scene.put(plate(area.width, 42, 12, finish), area.centre, y)
        scene.put(label(name, TEXT, finish.ink_index), area.left + 10, y, 0)
        scene.put(stack, area.right - 10, y, 1)
