"""The picture of a shared table before its first deal, or once it has closed."""

from collections.abc import Sequence

from bot.core import Card, Mode, Rules
from bot.core.chips import in_tenths
from bot.core.rules import MAX_SEATS
from bot.present.art import table_layout
from bot.present.art.canvas.lettering import LARGE_TEXT, TEXT, label
from bot.present.art.canvas.scene import Area, Scene
from bot.present.art.parts import felt, results
from bot.present.art.parts.cards import MEDIUM, card_sprite
from bot.present.art.parts.chips import put_chips
from bot.present.art.parts.plaques import BLACK, GILT, put_ribbon
from bot.present.art.table_layout import LAYOUT
from bot.present.language import Language

_SUITED_SPREAD = ("10S", "JD", "QC", "KH", "AS")
_NUMBERED_SPREAD = ("7", "8", "9", "10", "11")


def lobby_scene(
    mode: Mode, rules: Rules, seated: Sequence[tuple[str, int]], language: Language, *, closed: bool = False
) -> Scene:
    """A table with no cards on it. `seated` has each name, and its bet in whole chips."""
    scene = felt.empty_table(LAYOUT, felt.motto(mode, rules, language))
    for place, text in enumerate(_SUITED_SPREAD if mode.game.has_suits else _NUMBERED_SPREAD, start=-2):
        card = None if closed else Card.parse(text)
        scene.put(card_sprite(card, MEDIUM, -9 * place), table_layout.WIDTH // 2 + 62 * place, 66 + 5 * place**2)
    if closed:
        put_ribbon(scene, 130, BLACK, language.say("TABLE CLOSED"))
    else:
        put_ribbon(scene, 130, GILT, language.say("PLACE YOUR BETS"))

    for number, area in enumerate(table_layout.seat_areas([1] * MAX_SEATS)):
        if number < len(seated):
            name, bet = seated[number]
            felt.print_tray(scene, area)
            table_layout.put_name(scene, area, name, number, language, finish=BLACK)
            _bet(scene, area, bet, language)
            continue
        scene.print_on_felt(felt.betting_circle(148), area.centre, area.middle)
        if not closed:
            scene.print_on_felt(
                label(language.say_as("a free seat", "OPEN"), TEXT, felt.GOLD_PRINT, room=120), area.centre, area.middle
            )
    return scene


def _bet(scene: Scene, area: Area, bet: int, language: Language) -> None:
    spot = (area.centre, area.top + 96)
    scene.print_on_felt(felt.betting_circle(116), *spot)
    put_chips(scene, in_tenths(bet), spot, language, width=48, rise=26)
    words = results.amount(in_tenths(bet), language, longest=9) if bet else language.say("NO BET")
    scene.print_on_felt(label(words, LARGE_TEXT, felt.CREAM_PRINT, room=area.width - 16), area.centre, area.bottom - 20)
