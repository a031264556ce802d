"""Buttons and forms, as Discord's own JSON. discord.py keeps nothing, and the router reads each press's id."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from discord import ButtonStyle, ui

from bot.discord_ui import ids
from bot.present.labels import labels
from bot.present.language import Language

Item = dict[str, Any]
Rows = list[Item]


class Field(NamedTuple):
    label: str
    placeholder: str
    default: str | None = None
    required: bool = True


def button(label: str, *id_parts: Any, style: ButtonStyle = ButtonStyle.secondary, enabled: bool = True) -> Item:
    """One that is disabled is grey, so that colour always means that it can be pressed."""
    shown = style if enabled else ButtonStyle.secondary
    return {"type": 2, "style": shown.value, "label": label, "custom_id": ids.make(*id_parts), "disabled": not enabled}


def menu(select: ui.Item[Any]) -> Item:
    return select.to_component_dict()


def rows(*groups: list[Item]) -> Rows:
    return [{"type": 1, "components": group} for group in groups if group]


def pager(page: int, more: bool, language: Language, *id_parts: object) -> list[Item]:
    if not page and not more:
        return []
    return [
        button(labels(language).previous, *id_parts, page - 1, enabled=page > 0),
        button(labels(language).next, *id_parts, page + 1, enabled=more),
    ]


def confirmation(language: Language, *id_parts: object) -> Rows:
    words = labels(language)
    return rows([button(words.confirm, *id_parts, style=ButtonStyle.danger), button(words.cancel, "cancel")])


def form(title: str, id_parts: Sequence[Any], fields: Mapping[str, Field]) -> ui.Modal:
    modal = ui.Modal(title=title, custom_id=ids.make(*id_parts))
    for key, field in fields.items():
        box: ui.TextInput[Any] = ui.TextInput(
            custom_id=key, placeholder=field.placeholder, default=field.default, required=field.required, max_length=40
        )
        modal.add_item(ui.Label(text=field.label, component=box))
    return modal
