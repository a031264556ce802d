"""The podium that ends a tournament, a season or a cup, and heads the leaderboard."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.core import Card
from bot.present.art import solo
from bot.present.art.canvas.lettering import HEADING, SMALL_HEADING, TEXT, label
from bot.present.art.canvas.marks import Mark, mark_coverage
from bot.present.art.canvas.palette import BLUES, GOLDS
from bot.present.art.canvas.scene import Area, Scene
from bot.present.art.canvas.sprite import Sprite, shadow_of, solid
from bot.present.art.parts.cards import MEDIUM, card_sprite
from bot.present.art.parts.confetti import put_confetti
from bot.present.art.parts.plaques import GILT, NAVY, Finish, plate, put_ribbon
from bot.present.art.parts.rail import CREAM_INLAY, rail
from bot.present.art.trophies import (
    CUP_HEIGHT,
    RANKS,
    Heap,
    backdrop,
    cup_sprite,
    engraved_name,
    put_heap,
    stand,
    wreath_sprite,
)
from bot.present.language import Language


class Step(NamedTuple):
    """One player on the podium. Equal records share a `place`, from 1 to 3. Only `name` is raw."""

    place: int
    name: str
    figure: str
    note: str = ""


WIDTH, HEIGHT = solo.WIDTH, solo.HEIGHT

_VACANT_TOP = 372
_STEP_WIDTH, _TREAD, _PLATE_HEIGHT = 204, 18, 42
_CENTRES = (WIDTH // 2, WIDTH // 2 - _STEP_WIDTH, WIDTH // 2 + _STEP_WIDTH)  # Best first.
_NAME_ROOM, _FIGURE_ROOM = _STEP_WIDTH - 16, _STEP_WIDTH - 28
_RIBBON_Y = 38


def podium_png(
    title: str, subtitle: str, steps: Sequence[Step], language: Language, *, celebrate: bool = True
) -> bytes:
    """The podium as a PNG. `steps` has one to three, best first."""
    return podium_scene(title, subtitle, steps, language, celebrate=celebrate).png()


def podium_scene(
    title: str,
    subtitle: str,
    steps: Sequence[Step],
    language: Language,
    *,
    celebrate: bool = True,
    height: int = HEIGHT,
) -> Scene:
    """The podium as a scene. A greater `height` leaves bare felt under the rail."""
    scene = Scene(backdrop(WIDTH, height, rays=celebrate))
    if celebrate:
        cups = [_around_cup(step.place, centre) for step, centre in zip(steps, _CENTRES, strict=False)]
        put_confetti(scene, Area(12, 12, WIDTH - 24, 250), 64, keep_clear=cups)
    for centre in _CENTRES[len(steps) :]:
        _put_vacant(scene, centre, language)
    # The best goes down last, so that it stands in front.
    for step, centre in reversed(list(zip(steps, _CENTRES, strict=False))):
        _put_step(scene, step, centre, language)
        _put_prizes(scene, step.place, centre, language, wreath=celebrate and step.place == 1)
    # The solo table's own rail, so that neither pushes the other out of the cache.
    stand(scene, rail(WIDTH, solo.LAYOUT.rail_depth), WIDTH // 2, HEIGHT, shadow=False)
    put_ribbon(scene, _RIBBON_Y, GILT if celebrate else NAVY, title)
    if subtitle:
        scene.put(label(subtitle, TEXT, CREAM_INLAY, room=WIDTH - 40), WIDTH // 2, solo.RAIL_Y)
    return scene


def _around_cup(place: int, x: int) -> Area:
    """Confetti that showed through a handle or a wreath would spoil its shape."""
    rank = RANKS[place]
    half, height = 112 if place == 1 else 90, round(CUP_HEIGHT * rank.cup_zoom) + 24
    return Area(x - half, rank.top - height, 2 * half, HEIGHT)


def _put_step(scene: Scene, step: Step, x: int, language: Language) -> None:
    metal, top, _, _ = RANKS[step.place]
    stand(scene, _block(top, metal), x, HEIGHT - 8)
    y = top + _PLATE_HEIGHT // 2
    scene.put(plate(_STEP_WIDTH, _PLATE_HEIGHT, 4, metal), x, y)
    scene.put(engraved_name(step.name, metal, _NAME_ROOM, language), x, y)
    # Centred on the part of the front that shows above the rail.
    y = (top + _PLATE_HEIGHT + HEIGHT - solo.LAYOUT.rail_depth) // 2 - (20 if step.note else 3)
    size = SMALL_HEADING
    if step.place == 1:
        size, y = HEADING, y + 16
        for across, side in ((-32, 20), (0, 28), (32, 20)):
            scene.put(_star(side), x + across, y - 40)
    scene.put(label(step.figure, size, BLUES.lightest, room=_FIGURE_ROOM), x, y)
    if step.note:
        scene.put(label(step.note, TEXT, BLUES.at(0.94), room=_FIGURE_ROOM), x, y + size // 2 + 19)


def _put_prizes(scene: Scene, place: int, x: int, language: Language, *, wreath: bool) -> None:
    rank = RANKS[place]
    floor = rank.top - 3
    if wreath:
        stand(scene, wreath_sprite(), x, floor - 8)
    stand(scene, cup_sprite(place, language.number(place)), x, floor - 1)
    for side, stack in zip((-1, 1), rank.stacks, strict=True):
        put_heap(scene, stack, x + 62 * side, floor + 1, language)


def _put_vacant(scene: Scene, x: int, language: Language) -> None:
    """A low step with only a blackjack on it keeps the winner in the middle."""
    stand(scene, _block(_VACANT_TOP, NAVY), x, HEIGHT - 8)
    scene.put(plate(_STEP_WIDTH, 12, 4, NAVY), x, _VACANT_TOP + 6)
    for side, text in ((-1, "AS"), (1, "KH")):
        stand(scene, card_sprite(Card.parse(text), MEDIUM, -9 * side), x + 21 * side, _VACANT_TOP - 5)
    for side, stack in ((-1, Heap(25, 3)), (1, Heap(5, 2))):
        put_heap(scene, stack, x + 64 * side, _VACANT_TOP - 2, language)


@lru_cache(maxsize=4)
def _block(top: int, metal: Finish) -> Sprite:
    """A step in blue lacquer, with a metal tread. Its foot is hidden by the rail."""
    width, height = _STEP_WIDTH - 6, HEIGHT - 8 - top + _TREAD
    image, coverage = Image.new("L", (width, height)), Image.new("L", (width, height), 255)
    floor = height - solo.LAYOUT.rail_depth + 8
    # Diamonds, as on a card's back. Each has one shade, which hides how few blues the palette has.
    draw = ImageDraw.Draw(image)
    across, down = 11, 15
    for y in range(0, height + down, down):
        odd = y // down % 2
        shade = BLUES.at(max(0.15, 0.54 - 0.42 * y / floor)) - odd
        for x in range(odd * across, width + across, 2 * across):
            draw.polygon([(x, y - down), (x + across, y), (x, y + down), (x - across, y)], shade)
    for y in range(_TREAD):
        image.paste(metal.ramp.at(metal.bottom * (0.62 + 0.3 * y / _TREAD)), (0, y, width, y + 1))
    for left in (0, width - 7):
        for column, share in enumerate((0.3, 0.9, 1.15, 1, 0.85, 0.7, 0.2)):
            image.paste(metal.ramp.at(metal.bottom * share), (left + column, _TREAD, left + column + 1, height))
    for edge, inward in ((0, 1), (width - 1, -1)):
        ImageDraw.Draw(coverage).polygon([(edge, 0), (edge + inward * _TREAD, 0), (edge, _TREAD)], 0)
    return solid(image, coverage, shadow_of(coverage))


@lru_cache(maxsize=2)
def _star(side: int) -> Sprite:
    """Solid, because gold cannot be blended into blue."""
    coverage = mark_coverage(Mark.STAR, side)
    image = Image.new("L", coverage.size, GOLDS.darkest)
    image.paste(GOLDS.at(0.8), mask=coverage)
    return solid(image, coverage.point(lambda level: min(255, 2 * level)))
