"""The weekly recap's picture: the cup's podium, and under it the week's sharpest player and rarest hand."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core import Card
from bot.present.art import podium
from bot.present.art.banner import hand_scene
from bot.present.art.canvas.lettering import TEXT, label
from bot.present.art.canvas.palette import GOLD, INK, PAPER, RED
from bot.present.art.canvas.pen import Pen
from bot.present.art.canvas.scene import Area, Scene
from bot.present.art.canvas.sprite import Sprite
from bot.present.art.parts import felt
from bot.present.art.parts.fan import put_fan
from bot.present.art.parts.plaques import BLACK, plate
from bot.present.art.podium import Step, podium_scene
from bot.present.art.trophies import engraved_name
from bot.present.language import Language

_HEIGHT = 668
_TRAY_WIDTH, _TRAY_HEIGHT, _GAP = 304, 168, 10
_PLATE_WIDTH, _PLATE_HEIGHT = 232, 38


class Honour(NamedTuple):
    """A player who is named beside the podium. Only `name` is raw. With no `cards`, a target stands for it."""

    heading: str
    name: str
    cards: Sequence[Card] = ()


def recap_scene(
    title: str, subtitle: str, steps: Sequence[Step], honours: Sequence[Honour], language: Language
) -> Scene:
    """The recap's scene. `honours` has up to two. In a week with no podium, the rarest hand takes its place."""
    if not steps:
        hand = next((each for each in honours if each.cards), None)
        return hand_scene(title, subtitle, hand.name if hand else None, hand.cards if hand else (), language)
    scene = podium_scene(title, subtitle, steps, language, height=_HEIGHT if honours else podium.HEIGHT)
    left = (podium.WIDTH - len(honours) * (_TRAY_WIDTH + _GAP) + _GAP) // 2
    for index, honour in enumerate(honours):
        tray = Area(left + index * (_TRAY_WIDTH + _GAP), podium.HEIGHT + _GAP, _TRAY_WIDTH, _TRAY_HEIGHT)
        _put_honour(scene, honour, tray, language)
    return scene


def _put_honour(scene: Scene, honour: Honour, tray: Area, language: Language) -> None:
    felt.print_tray(scene, tray)
    scene.print_on_felt(label(honour.heading, TEXT, felt.GOLD_PRINT, room=tray.width - 24), tray.centre, tray.top + 20)
    middle = Area(tray.left + 10, tray.top + 38, tray.width - 20, 84)
    if honour.cards:
        put_fan(scene, honour.cards, middle, language)
    else:
        scene.put(_target(), middle.centre, middle.middle)
    y = tray.bottom - _PLATE_HEIGHT // 2 - 5
    scene.put(plate(_PLATE_WIDTH, _PLATE_HEIGHT, 12, BLACK), tray.centre, y)
    scene.put(engraved_name(honour.name, BLACK, _PLATE_WIDTH - 20, language), tray.centre, y)


def _target() -> Sprite:
    """A target with an arrow in its middle."""
    pen = Pen(100, 82)
    for radius, colour in ((40, INK), (38.5, GOLD), (35, RED), (28, PAPER), (21, RED), (14, PAPER), (7, RED)):
        pen.disc(50, 41, radius, colour)
    feathers = [(76, 22), (80, 9), (92, 1), (89, 13), (99, 17), (87, 25)]
    pen.line([(50, 41), (89, 13)], INK, 5)
    pen.line([*feathers, *feathers[:2]], INK, 2)
    pen.shape(feathers, GOLD)
    pen.line([(51, 40.3), (89, 13)], GOLD, 2)
    return pen.sprite()
