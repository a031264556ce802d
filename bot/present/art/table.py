"""The picture of a shared table: the dealer and the hand in play above, every seat below."""

from collections.abc import Sequence

from bot.core import Mode, Phase, Rules
from bot.core.chips import format_chips
from bot.core.rules import MAX_SEATS
from bot.core.state import RoundView, Seat
from bot.present.art import scene as shared
from bot.present.art.lettering import POINTER, badge, label, plate, text_width
from bot.present.art.palette import FELT, GOLD, INK, LINE, MINT, PANEL, PAPER
from bot.present.art.pieces import chip_sprite
from bot.present.art.scene import Area, Scene

WIDTH, HEIGHT = 800, 600
_SEATS = Area(20, 236, 760, 344)
_GAP = 8


def lobby_scene(mode: Mode, rules: Rules, seated: Sequence[tuple[str, int]], *, closed: bool = False) -> Scene:
    scene = Scene(shared.felt(WIDTH, HEIGHT, 7))
    scene.fan([None] * 4, Area(44, 50, 230, 146))
    scene.put(label("TABLE CLOSED" if closed else "PLACE YOUR BETS", 44, PAPER, FELT), 530, 102)
    scene.put(label(shared.motto(mode, rules), 26, GOLD, FELT), 530, 152)
    for index, area in enumerate(_places(MAX_SEATS)):
        if index < len(seated):
            name, bet = seated[index]
            _panel(scene, area, name, index)
            scene.stack(bet, area.centre, area.top + 84, 64)
            scene.put(
                label(_amount(bet * 10) if bet else "No bet", 26, GOLD, PANEL), area.centre, area.top + area.height - 24
            )
        else:
            scene.put(plate(area.width, area.height, 16, PANEL, FELT), area.centre, area.top + area.height // 2)
            scene.put(label("OPEN", 26, LINE, PANEL), area.centre, area.top + area.height // 2)
    return scene


def table_scene(view: RoundView, names: Sequence[str]) -> Scene:
    scene = Scene(shared.felt(WIDTH, HEIGHT, 7))
    playing = view.phase is Phase.PLAYING
    dealer = Area(24, 76, 232 if playing else 752, 148)
    scene.put(label("DEALER", 28, PAPER, FELT), dealer.centre + 28, 44, 1)
    scene.put(shared.dealer_badge(view, 28), dealer.centre + 38, 44, 0)
    scene.fan(shared.dealer_cards(view), dealer)
    if playing:
        _spotlight(scene, view, names[view.waiting[0]])
    elif not view.finished:
        scene.put(badge("INSURANCE?", 28, INK, GOLD, FELT), 650, 150)
    for index, area in enumerate(_places(len(view.seats))):
        active = index in view.waiting
        _panel(scene, area, names[index], index, active=active)
        _seat(scene, area, view, view.seats[index], view.hand if active and playing else None)
    return scene


def _spotlight(scene: Scene, view: RoundView, name: str) -> None:
    hands = view.seats[view.waiting[0]].hands
    area = Area(284, 76, 484, 148)
    scene.put(plate(508, 210, 18, PANEL, FELT), area.centre, 124)
    total = shared.hand_badge(hands[view.hand], 28, PANEL, active=True, words=True)
    which = f"  {view.hand + 1}/{len(hands)}" if len(hands) > 1 else ""
    shown = shared.drawn_name(name, view.waiting[0], 28, area.width - total.width - text_width(which, 28) - 16)
    scene.put(label(shown + which, 28, GOLD, PANEL), area.left + 4, 46, 0)
    scene.put(total, area.left + area.width, 46, 1)
    scene.fan(hands[view.hand].cards, area)


def _places(seats: int) -> list[Area]:
    rows = [seats] if seats <= 4 else [seats - seats // 2, seats // 2]
    width = min(300, (_SEATS.width + _GAP) // rows[0] - _GAP)
    height = 168 if len(rows) > 1 else 280
    top = _SEATS.top + (_SEATS.height + _GAP - len(rows) * (height + _GAP)) // 2
    return [
        Area(
            _SEATS.centre + ((2 * place - count) * (width + _GAP) + _GAP) // 2,
            top + row * (height + _GAP),
            width,
            height,
        )
        for row, count in enumerate(rows)
        for place in range(count)
    ]


def _panel(scene: Scene, area: Area, name: str, index: int, *, active: bool = False) -> None:
    middle = area.top + area.height // 2
    scene.put(plate(area.width, area.height, 16, GOLD if active else PANEL, FELT), area.centre, middle)
    if active:
        # Its corners are gold, and small enough to stay inside the gold frame.
        scene.put(plate(area.width - 10, area.height - 10, 11, PANEL, GOLD), area.centre, middle)
    shown = shared.drawn_name(name, index, 26, area.width - 20 - 28 * active)
    scene.put(
        label(f"{POINTER} {shown}" if active else shown, 26, GOLD if active else PAPER, PANEL),
        area.centre,
        area.top + 25,
    )


def _seat(scene: Scene, area: Area, view: RoundView, seat: Seat, active_hand: int | None) -> None:
    body = Area(area.left + 9, area.top + 43, area.width - 18, area.height - 90)
    foot = area.top + area.height - 27
    single = len(seat.hands) == 1
    if single:
        scene.fan(seat.hands[0].cards, body)
        scene.put(shared.hand_badge(seat.hands[0], 24, PANEL), body.left, foot, 0)
    else:
        for index, hand in enumerate(seat.hands):
            row, column = divmod(index, 2)
            y = body.top + body.height // 2 + (40 * row - 20 if len(seat.hands) > 2 else 0)
            total = shared.hand_badge(hand, 24, PANEL, active=index == active_hand)
            scene.put(total, body.centre + (2 if column else -2), y, 1 - column)

    room = body.width - 84 * single
    if view.finished and seat.bet:
        amount = label(_amount(seat.net_tenths, room, signed=True), 24, MINT if seat.net_tenths > 0 else PAPER, PANEL)
    else:
        amount = label(_amount(seat.staked_tenths, room), 24, GOLD, PANEL)
    right = body.left + body.width - 2 if single else body.centre + amount.width // 2
    scene.put(amount, right, foot, 1)
    if seat.bet and not view.finished and amount.width + 32 <= room:
        scene.put(chip_sprite(seat.bet, 28), right - amount.width - 2, foot, 1)


def _amount(tenths: int, room: int = 150, *, signed: bool = False) -> str:
    """Exact where it fits. Otherwise rounded, and the text has the exact figure."""
    text = format_chips(tenths, signed=signed)
    for unit, size in (("B", 10**10), ("M", 10**7), ("k", 10**4)):
        if abs(tenths) >= 0.999 * size and text_width(text, 24) > room:
            return f"{tenths / size:{'+' * signed}.3g}{unit}"
    return text
