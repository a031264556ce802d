"""One seat of a shared table during a round, or after it."""

from dataclasses import dataclass

from bot.core import Phase
from bot.core.state import RoundView
from bot.present.art import table_layout
from bot.present.art.canvas.lettering import LARGE_TEXT, SMALL_TEXT, TEXT, label
from bot.present.art.canvas.marks import Mark, mark_coverage
from bot.present.art.canvas.scene import Area, Scene
from bot.present.art.canvas.sprite import Sprite, tint
from bot.present.art.parts import felt, results
from bot.present.art.parts.cards import LARGE, TINY
from bot.present.art.parts.chips import put_chips
from bot.present.art.parts.fan import HandPlace, put_fan
from bot.present.art.parts.plaques import BLACK, GILT, NAVY, pill, plate
from bot.present.headline import headline_of
from bot.present.language import Language

_FOOT_HEIGHT = 42
_ROOMY = 200  # The height from which a seat has large cards, and a row for its chips.
_CHIP_COLUMN = 38
_HAND_GAP = 16
_SHIELD_WIDTH = 32


@dataclass(frozen=True, slots=True)
class SeatPainter:
    """Puts one seat's name, cards, total and chips into a table's scene."""

    scene: Scene
    view: RoundView
    number: int
    new_cards: set[HandPlace]
    language: Language

    def put(self, area: Area, name: str) -> None:
        seat = self.view.seats[self.number]
        waiting = self.number in self.view.waiting
        finish, mark = (GILT, Mark.POINTER) if waiting else (BLACK, None)
        if self.view.finished:
            finish, mark = results.HEADLINE_LOOKS[headline_of(seat)]
        felt.print_tray(self.scene, area, active=waiting or mark is Mark.STAR)
        roomy = area.height >= _ROOMY
        shield = _SHIELD_WIDTH if seat.insurance_tenths and not roomy else 0
        table_layout.put_name(
            self.scene, area, name, self.number, self.language, finish=finish, mark=mark, kept_free=shield
        )
        if shield:
            y = area.top + table_layout.NAME_HEIGHT // 2
            self.scene.put(plate(_SHIELD_WIDTH, table_layout.NAME_HEIGHT, 12, NAVY), area.right, y, 1)
            self.scene.put(tint(mark_coverage(Mark.SHIELD, 20), NAVY.ink_index), area.right - shield // 2, y)

        top = area.top + table_layout.NAME_HEIGHT + 6
        foot = Area(area.left + 9, area.bottom - _FOOT_HEIGHT - 2, area.width - 18, _FOOT_HEIGHT)
        body = foot._replace(top=top, height=foot.top - top)
        if roomy:
            self._roomy(body, foot)
        else:
            self._crowded(body, foot)

    def _roomy(self, body: Area, foot: Area) -> None:
        seat = self.view.seats[self.number]
        cards = body._replace(height=LARGE.height)
        if len(seat.hands) == 1:
            self._cards(0, cards)
            self.scene.put(self._total(0, TEXT, body.width), body.centre, cards.bottom + 12)
        else:
            self._split_hands(cards._replace(height=cards.height + 28))
        spot = (body.centre, body.bottom - 20)
        put_chips(self.scene, results.bet_tenths(seat), spot, self.language, width=44, rise=24, stacks=2)
        self._amount(foot._replace(top=foot.top + 2), align=0.5)
        if seat.insurance_tenths:
            stake = results.amount(seat.insurance_tenths, self.language, longest=5)
            words = self.language.say("INSURANCE {chips}", chips=stake)
            self.scene.put(pill(words, SMALL_TEXT, NAVY, room=foot.width + 16), foot.centre, foot.bottom + 10)

    def _crowded(self, body: Area, foot: Area) -> None:
        seat = self.view.seats[self.number]
        if len(seat.hands) > 1:
            self._split_hands(body._replace(height=body.height + 4))
            self._amount(foot._replace(top=foot.top + 2), align=0.5)
            return
        if seat.bet:
            spot = (body.right - _CHIP_COLUMN // 2 + 3, body.bottom - 16)
            put_chips(self.scene, results.bet_tenths(seat), spot, self.language, width=34, rise=52, stacks=1)
            body = body._replace(width=body.width - _CHIP_COLUMN)
        self._cards(0, body)
        total = self._total(0, TEXT, 80)
        self.scene.put(total, foot.left, foot.middle, 0)
        self._amount(foot._replace(left=foot.left + total.width + 4, width=foot.width - total.width - 4), align=1)

    def _split_hands(self, area: Area) -> None:
        """Side by side with a line between them, or as totals alone where the cards would not fit."""
        hands = self.view.seats[self.number].hands
        pill_height = 28
        cards_height = area.height - pill_height
        rows = 2 if cards_height >= 2 * TINY.height else 1
        needs = [max(62, TINY.width + TINY.corner * ((len(hand.cards) - 1) // rows)) for hand in hands]
        spare = area.width - sum(needs) - _HAND_GAP * (len(hands) - 1)
        if spare < 0:
            self._split_totals(area)
            return
        left = area.left
        for index, need in enumerate(needs):
            column = Area(left, area.top, need + spare * need // sum(needs), cards_height)
            if index:
                self.scene.print_on_felt(felt.divider(area.height), left - _HAND_GAP // 2, area.middle)
            self._cards(index, column)
            self.scene.put(self._total(index, SMALL_TEXT, column.width), column.centre, column.bottom + 14)
            left = column.right + _HAND_GAP

    def _split_totals(self, area: Area) -> None:
        hands = len(self.view.seats[self.number].hands)
        first_y = area.middle - 20 if hands > 2 else area.middle
        for index in range(hands):
            row, column = divmod(index, 2)
            total = self._total(index, TEXT, area.width // 2 - 2)
            self.scene.put(total, area.centre - 2 + 4 * column, first_y + 40 * row, 1 - column)

    def _cards(self, hand: int, area: Area) -> None:
        cards = self.view.seats[self.number].hands[hand].cards
        put_fan(self.scene, cards, area, self.language, newest=(self.number, hand) in self.new_cards)

    def _total(self, index: int, size: int, room: int) -> Sprite:
        view = self.view
        hands = view.seats[self.number].hands
        if view.finished and len(hands) == 1:  # The name plate has the result.
            return pill(self.language.number(hands[0].total), size, BLACK, room=room)
        active = view.phase is Phase.PLAYING and view.waiting[0] == self.number and view.hand == index
        return results.hand_pill(hands[index], size, self.language, active=active, room=room)

    def _amount(self, area: Area, *, align: float) -> None:
        """The bet, and afterwards the net."""
        seat = self.view.seats[self.number]
        if not seat.bet:
            return
        longest = area.width // 16
        if self.view.finished:
            words = results.amount(seat.net_tenths, self.language, longest=longest, signed=True)
        else:
            words = results.amount(results.bet_tenths(seat), self.language, longest=longest)
        x = area.left + round(area.width * align)
        ink = felt.CREAM_PRINT if self.view.finished else felt.GOLD_PRINT
        self.scene.print_on_felt(label(words, LARGE_TEXT, ink, room=area.width), x, area.middle, align)
