"""A wide picture with one cup at its centre: a tournament's sign-up, the weekly cup, and an entrant's own result."""

from collections.abc import Sequence

from bot.core import Card
from bot.present.art import solo
from bot.present.art.canvas.lettering import TEXT, label
from bot.present.art.canvas.scene import Area, Scene
from bot.present.art.parts import felt
from bot.present.art.parts.cards import LARGE, MEDIUM, card_sprite
from bot.present.art.parts.confetti import put_confetti
from bot.present.art.parts.fan import put_fan
from bot.present.art.parts.plaques import BLACK, GILT, NAVY, plate, put_ribbon
from bot.present.art.parts.rail import CREAM_INLAY, rail
from bot.present.art.trophies import RANKS, Heap, backdrop, cup_sprite, engraved_name, put_heap, stand, wreath_sprite
from bot.present.language import Language

WIDTH, HEIGHT = solo.WIDTH, 320
_MIDDLE, _RIBBON_Y, _FLOOR = WIDTH // 2, 38, 250
_PLATE_WIDTH, _PLATE_HEIGHT = 192, 42
_PLATES = [(x, y) for y in (112, 164, 216) for x in (112, WIDTH - 112)]


def sign_up_scene(title: str, subtitle: str, names: Sequence[str], language: Language) -> Scene:
    """The cup that is to be won, between plates with the entrants' raw names."""
    scene = Scene(backdrop(WIDTH, HEIGHT, rays=True))
    _put_cup(scene, 1, language)
    for index, (x, y) in enumerate(_PLATES):
        if index >= len(names):
            felt.print_tray(scene, Area(x - _PLATE_WIDTH // 2, y - _PLATE_HEIGHT // 2, _PLATE_WIDTH, _PLATE_HEIGHT))
            scene.print_on_felt(label(language.say_as("a free seat", "OPEN"), TEXT, felt.GOLD_PRINT, room=160), x, y)
            continue
        scene.put(plate(_PLATE_WIDTH, _PLATE_HEIGHT, 12, BLACK), x, y)
        if index == len(_PLATES) - 1 and len(names) > len(_PLATES):
            scene.put(label(f"+{language.number(len(names) - index)}", TEXT, BLACK.ink_index), x, y)
        else:
            scene.put(engraved_name(names[index], BLACK, _PLATE_WIDTH - 16, language), x, y)
    return _framed(scene, title, subtitle, gilt=True)


def trophy_scene(title: str, subtitle: str, place: int | None, language: Language, *, won: bool) -> Scene:
    """The cup for a `place` with a medal, and with None a pair of cards. One that has been `won` gets confetti."""
    scene = Scene(backdrop(WIDTH, HEIGHT, rays=place is not None))
    if won:
        put_confetti(scene, Area(12, 12, WIDTH - 24, 220), 56, keep_clear=[Area(_MIDDLE - 112, 80, 224, HEIGHT)])
    if place:
        _put_cup(scene, place, language)
    for side, text in ((-1, "AS"), (1, "KH")):
        size, across = (MEDIUM, 236) if place else (LARGE, 44)
        stand(scene, card_sprite(Card.parse(text), size, -9 * side), _MIDDLE + across * side, _FLOOR - 8)
    for across, heap in ((-172, Heap(25, 3)), (-126, Heap(500, 5)), (126, Heap(100, 5)), (172, Heap(5, 3))):
        put_heap(scene, heap, _MIDDLE + across + (0 if place else across // 4), _FLOOR, language)
    return _framed(scene, title, subtitle, gilt=place is not None)


def hand_scene(title: str, subtitle: str, name: str | None, cards: Sequence[Card], language: Language) -> Scene:
    """A hand over a plate with its player's raw name. With no name, it is the plain pair of cards."""
    if name is None:
        return trophy_scene(title, subtitle, None, language, won=False)
    scene = Scene(backdrop(WIDTH, HEIGHT, rays=True))
    put_fan(scene, cards, Area(110, 76, WIDTH - 220, 144), language)
    for x, heap in ((64, Heap(500, 5)), (WIDTH - 64, Heap(100, 5))):
        put_heap(scene, heap, x, _FLOOR, language)
    scene.put(plate(_PLATE_WIDTH, _PLATE_HEIGHT, 12, BLACK), _MIDDLE, _FLOOR - 10)
    scene.put(engraved_name(name, BLACK, _PLATE_WIDTH - 16, language), _MIDDLE, _FLOOR - 10)
    return _framed(scene, title, subtitle, gilt=True)


def _put_cup(scene: Scene, place: int, language: Language) -> None:
    if place == min(RANKS):
        stand(scene, wreath_sprite(), _MIDDLE, _FLOOR - 8)
    stand(scene, cup_sprite(place, language.number(place)), _MIDDLE, _FLOOR)


def _framed(scene: Scene, title: str, subtitle: str, *, gilt: bool) -> Scene:
    stand(scene, rail(WIDTH, solo.LAYOUT.rail_depth), _MIDDLE, HEIGHT, shadow=False)
    put_ribbon(scene, _RIBBON_Y, GILT if gilt else NAVY, title)
    scene.put(label(subtitle, TEXT, CREAM_INLAY, room=WIDTH - 40), _MIDDLE, HEIGHT - (solo.HEIGHT - solo.RAIL_Y))
    return scene
