"""/blackjack-admin settings: the panel. A button names the value that it sets, so pressing twice is harmless."""

from collections.abc import Collection
from typing import Any

import discord
from discord import ButtonStyle, ChannelType, app_commands, ui
from discord.ext import commands

from bot.core import Mode
from bot.core.house_rules import HOUSE_RULES, PRESETS
from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import Field, Item, Rows, button, form, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present.amounts import in_plain_digits
from bot.present.house_rules import preset_names
from bot.present.labels import labels
from bot.present.language import Language
from bot.present.management import settings_panel as words
from bot.present.management.settings_panel import Panel
from bot.service.chip_names import USUAL_CHIP_NAME
from bot.service.management import admin
from bot.service.refusals import AmbiguousAmount, OutdatedButton
from bot.service.settings import MOST_LISTED, NUMBERS, Change, Settings, spelled
from cogs.descriptions import TEXT

_FORMS = {
    **{name: (name,) for name, rule in HOUSE_RULES.items() if rule.is_number},
    "chips": ("min_bet", "max_bet", "starting_chips", "daily_chips", "chip_name"),
    "clocks": ("solo_seconds", "lobby_seconds", "turn_seconds", "rounds_per_day"),
    "min_account_days": ("min_account_days",),
}
_CHANNEL_TYPES = [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.forum]
_ROW = 2


class SettingsCommands(commands.Cog):
    """The command that opens the panel."""

    @app_commands.command(description=TEXT["settings"])
    async def settings(self, interaction: Interaction) -> None:
        """Show the panel's first page."""
        async with answering(interaction) as reply:
            await show_panel(reply, Panel.TABLE)


@action("panel")
async def show_panel(reply: Reply, page: Panel) -> None:
    """A page's name, or Back."""
    reply.keep_private()
    await _draw(reply, page, await reply.read(admin.settings_of), None)


@action("set")
async def set_value(reply: Reply, key: str, value: str) -> None:
    """A button that sets one setting."""
    await _change(reply, {key: value})


@action("pick")
async def set_picked(reply: Reply, key: str) -> None:
    """A menu that sets one setting."""
    await _change(reply, {key: " ".join(reply.picked)})


@action("settings-form")
async def set_typed(reply: Reply, _group: str) -> None:
    """A form of settings. Its good values are saved even if others are bad."""
    values, notes = reply.typed, []
    if values.get("chip_name") == "":
        values["chip_name"] = USUAL_CHIP_NAME
    for key in values.keys() & NUMBERS:
        try:
            values[key] = in_plain_digits(values[key], reply.own_language)
        except AmbiguousAmount as ambiguous:
            values[key] = "?"  # The form's other values are still saved.
            notes.append(ambiguous)
    await _change(reply, values)
    if notes:
        await reply.refuse(notes[0])


@action("edit")
async def open_form(reply: Reply, group: str) -> None:
    """A button that opens the form for a group of settings."""
    settings, language = await reply.read(admin.settings_of), reply.language
    if group not in _FORMS:
        raise OutdatedButton
    names = words.setting_labels(settings, language)
    fields = {
        key: Field(names[key], words.field_range(key, language), str(settings.value(key))) for key in _FORMS[group]
    }
    if "chip_name" in fields and settings.chip_name == USUAL_CHIP_NAME:  # Each language has its own word for that.
        fields["chip_name"] = fields["chip_name"]._replace(default=None, required=False)
    await reply.form(form(words.form_titles(settings, language)[group], set_typed.id(group), fields))


async def _change(reply: Reply, values: dict[str, str]) -> None:
    reply.keep_private()
    change = await reply.write(admin.change_settings, values)
    await _draw(reply, _page_of(values), change.settings, change)


def _page_of(keys: Collection[str]) -> Panel:
    if "preset" in keys:
        return Panel.RULES
    return next((page for page, shown in words.KEYS.items() if any(key in shown for key in keys)), Panel.TABLE)


async def _draw(reply: Reply, page: Panel, settings: Settings, change: Change | None) -> None:
    language = reply.language
    await reply.replace(words.panel_page(page, settings, language, change), _buttons(page, settings, language))


def _buttons(page: Panel, settings: Settings, language: Language) -> Rows:
    """No row has more than a phone shows in one line."""
    titles, forms = words.page_titles(language), words.form_titles(settings, language)
    to = {each: button(titles[each], show_panel.id(each), style=ButtonStyle.primary) for each in Panel}
    back = button(
        labels(language).back, show_panel.id(Panel.RULES if page in (Panel.DEALER, Panel.MOVES) else Panel.TABLE)
    )
    own = [_control(key, settings, language) for key in words.KEYS[page]]
    pairs = [own[first : first + _ROW] for first in range(0, len(own), _ROW)]
    match page:
        case Panel.TABLE:
            editing = [button(forms[group], open_form.id(group)) for group in ("chips", "clocks")]
            return rows(own[:1], editing, own[1:], [to[Panel.RULES], to[Panel.ACCESS]], [to[Panel.MESSAGES]])
        case Panel.RULES:
            presets = [_preset(name, label, settings) for name, label in preset_names(language).items()]
            return rows(presets[:2], presets[2:], own, [to[Panel.DEALER], to[Panel.MOVES]], [back])
        case Panel.MESSAGES:
            return rows(own[:1], own[1:3], own[3:], [back])
        case Panel.ACCESS:
            reopen = [
                button(words.reopening_labels(language)[key], set_value.id(key, "")) for key in settings.emptied_lists
            ]
            return rows(*([each] for each in own), reopen, [back])
    return rows(*pairs, [back])


def _preset(name: str, label: str, settings: Settings) -> Item:
    style = ButtonStyle.success if PRESETS[name] == settings.rules else ButtonStyle.secondary
    return button(label, set_value.id("preset", name), style=style)


def _control(key: str, settings: Settings, language: Language) -> Item:
    value = settings.value(key)
    if key == "channels":
        return _menu(ui.ChannelSelect, key, settings, language, channel_types=_CHANNEL_TYPES)
    if key == "roles":
        return _menu(ui.RoleSelect, key, settings, language)
    if key == "language":
        names = words.language_names(language).items()
        options = [discord.SelectOption(label=name, value=code, default=code == value) for code, name in names]
        return ui.Select(custom_id=set_picked.id(key), options=options[:MOST_LISTED])
    if key in _FORMS:
        return button(words.button_label(key, settings, language), open_form.id(key))
    if key == "mode":
        options = [
            discord.SelectOption(
                label=mode.value, description=words.game_edge(mode, settings, language), default=mode is value
            )
            for mode in Mode
        ]
        return ui.Select(custom_id=set_picked.id(key), options=options)
    return _setter(key, HOUSE_RULES[key].after(value) if key in HOUSE_RULES else not value, settings, language)


def _setter(key: str, value: object, settings: Settings, language: Language) -> Item:
    style = ButtonStyle.success if settings.value(key) is True else ButtonStyle.secondary
    return button(words.button_label(key, settings, language), set_value.id(key, spelled(value)), style=style)


def _menu(kind: Any, key: str, settings: Settings, language: Language, **options: Any) -> Item:
    select: Item = kind(
        custom_id=set_picked.id(key),
        placeholder=words.menu_placeholder(key, settings, language),
        required=False,
        min_values=0,
        max_values=MOST_LISTED,
        default_values=[discord.Object(each) for each in settings.value(key)],
        **options,
    )
    return select
