"""The podium that ends a tournament, a season or a week, and heads the leaderboard."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from bot.core import Card
from bot.present.art import solo
from bot.present.art.cards import MEDIUM, card_sprite
from bot.present.art.chips import CHIPS, stack_sprite
from bot.present.art.confetti import put_confetti
from bot.present.art.felt import GOLD_PRINT
from bot.present.art.lettering import HEADING, LARGE_TEXT, SMALL_HEADING, SMALL_TEXT, TEXT, label, line, text_width
from bot.present.art.marks import Mark, mark_coverage
from bot.present.art.names import drawable, drawn_name
from bot.present.art.palette import BLUES, BRONZE, FELTS, GOLD, GOLDS, PAPER, WOOD, blend
from bot.present.art.pen import Pen, Point, curve, mirrored
from bot.present.art.plaques import GILT, NAVY, SILVER, Finish, plate, put_ribbon
from bot.present.art.rail import CREAM_INLAY, rail
from bot.present.art.scene import Area, Scene
from bot.present.art.sprite import OVERSIZE, Sprite, background, shadow_of, solid
from bot.present.language import Language


class Step(NamedTuple):
    """One player on a podium.

    Equal records share a `place`, from 1 to 3. `name` is raw, and the rest is already worded.
    """

    place: int
    name: str
    figure: str
    note: str = ""


class _Stack(NamedTuple):
    """A stack of chips beside a cup: what each is worth, and how many there are."""

    worth: int
    chips: int


class _Rank(NamedTuple):
    """How one place looks. `top` is the height of the step's front edge. `stacks` are only for show."""

    metal: Finish
    top: int
    cup_zoom: float
    stacks: tuple[_Stack, _Stack]


WIDTH, HEIGHT = solo.WIDTH, solo.HEIGHT

_COPPER = Finish(GOLDS, top=0.62, bottom=0.5, rim=0.7, ink=0)
_RANKS = {
    1: _Rank(GILT, 232, 1.2, (_Stack(500, 5), _Stack(1_000, 4))),
    2: _Rank(SILVER, 266, 0.98, (_Stack(100, 4), _Stack(25, 3))),
    3: _Rank(_COPPER, 292, 0.86, (_Stack(25, 2), _Stack(100, 2))),
}
_VACANT_TOP = 372
_STEP_WIDTH, _TREAD, _PLATE_HEIGHT = 204, 18, 42
_CENTRES = (WIDTH // 2, WIDTH // 2 - _STEP_WIDTH, WIDTH // 2 + _STEP_WIDTH)  # Best first.
_NAME_ROOM, _FIGURE_ROOM = _STEP_WIDTH - 16, _STEP_WIDTH - 28
_RIBBON_Y = 38
_LAMP = (WIDTH // 2, 150)
_RAYS = 18
_CUP_WIDTH, _CUP_HEIGHT = 108, 116  # In design units.
# Shares of the way across a round thing, and how light it is there: a glint, a dark side, then reflected light.
_SHEEN = ((0, 0.15), (0.3, 1), (0.38, 1), (0.55, 0.55), (0.8, 0.05), (1, 0.45))


def podium_png(
    title: str, subtitle: str, steps: Sequence[Step], language: Language, *, celebrate: bool = True
) -> bytes:
    """`steps` has one to three, best first."""
    return podium_scene(title, subtitle, steps, language, celebrate=celebrate).png()


def podium_scene(
    title: str, subtitle: str, steps: Sequence[Step], language: Language, *, celebrate: bool = True
) -> Scene:
    scene = Scene(_backdrop(rays=celebrate))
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
    _stand(scene, rail(WIDTH, solo.LAYOUT.rail_depth), WIDTH // 2, HEIGHT, shadow=False)
    put_ribbon(scene, _RIBBON_Y, GILT if celebrate else NAVY, title)
    if subtitle:
        scene.put(label(subtitle, TEXT, CREAM_INLAY, room=WIDTH - 40), WIDTH // 2, solo.RAIL_Y)
    return scene


def _around_cup(place: int, x: int) -> Area:
    """Confetti that showed through a handle or a wreath would spoil its shape."""
    rank = _RANKS[place]
    half, height = 112 if place == 1 else 90, round(_CUP_HEIGHT * rank.cup_zoom) + 24
    return Area(x - half, rank.top - height, 2 * half, HEIGHT)


def _stand(scene: Scene, sprite: Sprite, x: int, bottom: int, *, shadow: bool = True) -> None:
    scene.put(sprite, x, bottom - sprite.height + sprite.height // 2, shadow=shadow)


def _put_step(scene: Scene, step: Step, x: int, language: Language) -> None:
    metal, top, _, _ = _RANKS[step.place]
    _stand(scene, _block(top, metal), x, HEIGHT - 8)
    y = top + _PLATE_HEIGHT // 2
    scene.put(plate(_STEP_WIDTH, _PLATE_HEIGHT, 4, metal), x, y)
    scene.put(_name(step.name, metal, language), x, y)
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


def _name(name: str, metal: Finish, language: Language) -> Sprite:
    """Set smaller before it is cut short."""
    shown = drawable(name)
    if not shown:  # A table would say "Seat 2", but nobody sits here.
        return label("• • •", TEXT, metal.ink_index)
    size = next((size for size in (LARGE_TEXT, TEXT) if text_width(shown, size) <= _NAME_ROOM), SMALL_TEXT)
    return label(drawn_name(name, 0, size, _NAME_ROOM, language), size, metal.ink_index)


def _put_prizes(scene: Scene, place: int, x: int, language: Language, *, wreath: bool) -> None:
    rank = _RANKS[place]
    floor = rank.top - 3
    if wreath:
        _stand(scene, _wreath(), x, floor - 8)
    _stand(scene, _cup(place, language.number(place)), x, floor - 1)
    for side, stack in zip((-1, 1), rank.stacks, strict=True):
        _put_stack(scene, stack, x + 62 * side, floor + 1, language)


def _put_stack(scene: Scene, stack: _Stack, x: int, bottom: int, language: Language) -> None:
    chip = next(chip for chip in CHIPS if chip.tenths == 10 * stack.worth)
    _stand(scene, stack_sprite((chip,) * stack.chips, 42, 30, language), x, bottom)


def _put_vacant(scene: Scene, x: int, language: Language) -> None:
    """A low step with only a blackjack on it keeps the winner in the middle."""
    _stand(scene, _block(_VACANT_TOP, NAVY), x, HEIGHT - 8)
    scene.put(plate(_STEP_WIDTH, 12, 4, NAVY), x, _VACANT_TOP + 6)
    for side, text in ((-1, "AS"), (1, "KH")):
        _stand(scene, card_sprite(Card.parse(text), MEDIUM, -9 * side), x + 21 * side, _VACANT_TOP - 5)
    for side, stack in ((-1, _Stack(25, 3)), (1, _Stack(5, 2))):
        _put_stack(scene, stack, x + 64 * side, _VACANT_TOP - 2, language)


@lru_cache(maxsize=2)
def _backdrop(*, rays: bool) -> Sprite:
    """Felt that darkens away from a lamp behind the winner's cup."""
    x, y = _LAMP
    reach = 520
    gradient = Image.radial_gradient("L").resize((2 * reach, 2 * reach), Image.Resampling.BILINEAR)
    distance = gradient.crop((reach - x, reach - y, reach - x + WIDTH, reach - y + HEIGHT))
    image = distance.point(lambda far: FELTS.at(max(0.2, 0.69 - far / 340)))
    if rays:
        beams = Image.new("L", (2 * WIDTH, 2 * HEIGHT), 90)
        around = (2 * (x - reach), 2 * (y - reach), 2 * (x + reach), 2 * (y + reach))
        for ray in range(_RAYS):
            start = 360 * (ray - 0.25) / _RAYS - 90
            ImageDraw.Draw(beams).pieslice(around, start, start + 180 / _RAYS, 255)
        glow = distance.point(lambda far: round(190 * max(0, 1 - far / 230) ** 1.5))
        image.paste(GOLD_PRINT, mask=ImageChops.multiply(beams.reduce(2), glow))
    return background(image)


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


@lru_cache(maxsize=8)
def _cup(place: int, numeral: str) -> Sprite:
    """Drawn straight in its metal's ramp, since a `Pen` has only flat colours."""
    metal, _, zoom, _ = _RANKS[place]
    scale = zoom * OVERSIZE
    size = (round(_CUP_WIDTH * zoom) * OVERSIZE, round(_CUP_HEIGHT * zoom) * OVERSIZE)
    image, coverage = Image.new("L", size, metal.ramp.darkest), Image.new("L", size)

    def part(outline: Sequence[Point], light: float = 1) -> None:
        """`outline` is measured from the cup's axis."""
        points = [(size[0] / 2 + x * scale, y * scale) for x, y in outline]
        mask = Image.new("L", size)
        ImageDraw.Draw(mask).polygon(points, 255)
        left, _, right, _ = mask.getbbox() or (0, 0, 1, 1)
        closed = [*points, *points[:2]]
        ImageDraw.Draw(image).line(closed, metal.ramp.at(0.16), 2 * OVERSIZE + 1, joint="curve")
        ImageDraw.Draw(coverage).line(closed, 255, 2 * OVERSIZE + 1, joint="curve")
        sheen = _sheen(metal, light).resize((right - left, size[1]), Image.Resampling.BILINEAR)
        image.paste(sheen, (left, 0), mask.crop((left, 0, right, size[1])))
        coverage.paste(255, mask=mask)

    outside = curve((30, 17), (44, 4), (56, 16), (51, 33), (47, 48), (34, 52), (20, 62))
    inside = curve((22, 55), (32, 47), (42, 44), (45, 31), (48, 19), (41, 14), (30, 25))
    for side in (-1, 1):
        part([(x * side, y) for x, y in outside + inside], 0.9)
    part(mirrored([*curve((6, 70), (3, 86), (8, 94), (21, 97)), (21, 101)]))
    part(mirrored(curve((0, 73), (14, 73), (14, 82), (0, 82))))
    part(mirrored(curve((34, 7), (34, 44), (28, 68), (0, 73))))
    part(mirrored(curve((34, 2), (39, 2), (39, 10), (34, 10))))
    part(mirrored([(24, 100), (26, 108)]), 0.85)
    part(mirrored([(30, 108), (30, 114.5)]))

    image, coverage = image.reduce(OVERSIZE), coverage.reduce(OVERSIZE)
    digit = line(numeral, 48)
    digit = digit.resize((round(digit.width * zoom), round(digit.height * zoom)), Image.Resampling.LANCZOS)
    left, top = (image.width - digit.width) // 2, round(37 * zoom) - digit.height // 2
    image.paste(metal.ramp.at(metal.rim), (left + 1, top + 1), digit)  # The lit edge of an engraving.
    image.paste(metal.ramp.at(0.12), (left, top), digit)
    return solid(image, coverage, shadow_of(coverage))


def _sheen(metal: Finish, light: float) -> Image.Image:
    dark, bright = metal.bottom * 0.76, min(1, metal.rim + 0.06)
    shares: list[float] = []
    for (start, first), (end, last) in pairwise(_SHEEN):
        count = round((end - start) * 50)
        shares += [first + (last - first) * step / count for step in range(count)]
    row = bytes(metal.ramp.at(light * (dark + (bright - dark) * share)) for share in shares)
    return Image.frombytes("L", (len(row), 1), row)


@lru_cache(maxsize=1)
def _wreath() -> Sprite:
    """Two sprays of laurel, to go behind a cup."""
    pen = Pen(200, 140)
    leaf = curve((0, 0), (6, 6.5), (16, 6), (25, 0))
    for side in (-1, 1):
        for pair in range(7, -1, -1):
            around = math.radians(-62 + 13.5 * pair)
            x, y = 83 * math.cos(around), 62 - 80 * math.sin(around)
            for spread in (-0.55, 0.5) if pair < 7 else (0,):
                heading = -around - math.pi / 2 + spread
                cos, sin = math.cos(heading), math.sin(heading)
                halves = [
                    [(100 + side * (x + u * cos - v * half * sin), y + u * sin + v * half * cos) for u, v in leaf]
                    for half in (-1, 1)
                ]
                for points in halves:
                    pen.line(points, WOOD, 2)
                pen.shape(halves[0], blend(GOLD, PAPER, 0.3))
                pen.shape(halves[1], blend(GOLD, BRONZE, 0.55))
    return pen.sprite()
