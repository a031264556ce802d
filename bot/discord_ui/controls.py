"""Builders for buttons and forms. They have no callbacks: `routing` finds each press's handler from its id."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from discord import ButtonStyle, SelectOption, ui

from bot.present.labels import labels
from bot.present.language import Language
from bot.present.page import Choice

Item = ui.Item[Any]
Rows = list[list[Item]]

_LONGEST_ANSWER = 160  # A name for chips can hold the codes of two emoji.


class Field(NamedTuple):
    """A text box of a form."""

    label: str
    placeholder: str
    default: str | None = None
    required: bool = True


def button(label: str, custom_id: str, *, style: ButtonStyle = ButtonStyle.secondary) -> Item:
    """A button. None is ever disabled: leave out one that cannot be pressed."""
    return ui.Button(label=label, custom_id=custom_id, style=style)


def menu(custom_id: str, choices: Iterable[Choice], placeholder: str | None = None) -> Item:
    """A menu from which one option is picked. It fills a row."""
    options = [
        SelectOption(label=each.label, value=each.value, description=each.description or None, default=each.chosen)
        for each in choices
    ]
    return ui.Select(custom_id=custom_id, options=options, placeholder=placeholder)


def rows(*groups: list[Item]) -> Rows:
    """A message's buttons, without any row that is empty."""
    return [group for group in groups if group]


def pager(page: int, more: bool, language: Language, id_of_page: Callable[[int], str]) -> list[Item]:
    """Previous and Next, each if there is such a page."""
    previous = [button(labels(language).previous, id_of_page(page - 1))] if page else []
    return [*previous, button(labels(language).next, id_of_page(page + 1))] if more else previous


def as_view(buttons: Rows) -> ui.View:
    """The rows as a view to send. It is stopped, so that discord.py does not keep it for the life of the message."""
    view = ui.View(timeout=None)
    for number, row in enumerate(buttons):
        for item in row:
            item.row = number
            view.add_item(item)
    view.stop()
    return view


def form(title: str, custom_id: str, fields: Mapping[str, Field]) -> ui.Modal:
    """A form of text boxes. It is stopped like a view, and so can be submitted after a restart."""
    modal = ui.Modal(title=title, custom_id=custom_id)
    for key, field in fields.items():
        box: ui.TextInput[Any] = ui.TextInput(
            custom_id=key,
            placeholder=field.placeholder,
            default=field.default,
            required=field.required,
            max_length=_LONGEST_ANSWER,
        )
        modal.add_item(ui.Label(text=field.label, component=box))
    modal.stop()
    return modal
