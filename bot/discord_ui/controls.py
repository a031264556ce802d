"""Buttons and forms. They are sent stopped: discord.py keeps nothing, and the router reads each press's id."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from discord import ButtonStyle, ui

from bot.core import Mode, Move, Phase
from bot.discord_ui import ids
from bot.present.words import MOVE_LABELS
from bot.service.turns import INSURANCE_STEP
from bot.service.views import PlayView, Screen

Item = ui.Item[Any]

_MOVE_STYLES = {Move.HIT: ButtonStyle.primary, Move.STAY: ButtonStyle.success, Move.DECLINE: ButtonStyle.primary}


class Field(NamedTuple):
    label: str
    placeholder: str
    default: str | None = None


def button(label: str, *id_parts: Any, style: ButtonStyle = ButtonStyle.secondary, enabled: bool = True) -> Item:
    return ui.Button(label=label, custom_id=ids.make(*id_parts), style=style, disabled=not enabled)


def rows(*groups: Iterable[Item]) -> ui.View:
    view = ui.View(timeout=None)
    for number, group in enumerate(groups):
        for item in group:
            item.row = number
            view.add_item(item)
    view.stop()
    return view


def pager(page: int, more: bool, *id_parts: object) -> list[Item]:
    if not page and not more:
        return []
    return [
        button("Previous", *id_parts, page - 1, enabled=page > 0),
        button("Next", *id_parts, page + 1, enabled=more),
    ]


def confirmation(*id_parts: object) -> ui.View:
    return rows([button("Confirm", *id_parts, style=ButtonStyle.danger), button("Cancel", "cancel")])


def form(title: str, id_parts: Sequence[Any], fields: Mapping[str, Field]) -> ui.Modal:
    modal = ui.Modal(title=title, custom_id=ids.make(*id_parts))
    for key, field in fields.items():
        box: ui.TextInput[Any] = ui.TextInput(
            custom_id=key, placeholder=field.placeholder, default=field.default, max_length=40
        )
        modal.add_item(ui.Label(text=field.label, component=box))
    modal.stop()
    return modal


def game_controls(screen: Screen) -> ui.View:
    play, table = screen.play, screen.table
    if play and screen.in_play:
        return _turn_controls(screen, play)
    review = [button("Review", "review", play.id)] if play and screen.shown_play else []
    if table is None:
        assert play is not None
        return rows([button("Deal again", "again", play.id, style=ButtonStyle.primary), *review])
    if screen.session is None:
        return rows()
    lobby = table.id, table.lobby
    entering = [button("Join", "join", *lobby, style=ButtonStyle.primary), button("Change bet", "bet", *lobby)]
    if screen.shown_play:
        return rows(entering + review)
    return rows(
        [*entering, button("Leave", "leave", *lobby), button("Deal", "deal", *lobby, style=ButtonStyle.success)]
    )


def _turn_controls(screen: Screen, play: PlayView) -> ui.View:
    turn = play.id, INSURANCE_STEP if play.round.phase is Phase.INSURANCE else play.step
    items = [
        button(MOVE_LABELS[move], "move", *turn, move, style=_MOVE_STYLES.get(move, ButtonStyle.secondary))
        for move in Move
        if move in play.moves
    ]
    # The first row is the same on every turn, so that nothing costly slides under a finger.
    hint = [button("Hint", "hint", *turn)] if screen.settings.hints else []
    limit = [button("Set limit", "limit", *turn)] if screen.mode is Mode.ENDLESS else []
    return rows([*items[:2], *limit, *hint], items[2:])
