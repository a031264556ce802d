"""/blackjack-admin settings: the panel, with a menu for each choice and a form for the numbers."""

from collections.abc import Collection
from typing import Any

import discord
from discord import ButtonStyle, ChannelType, app_commands, ui
from discord.ext import commands

from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import Field, Item, Rows, button, form, menu, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present.amounts import in_plain_digits
from bot.present.labels import labels
from bot.present.language import Language
from bot.present.management import settings_panel as words
from bot.present.management.setting_names import setting_names
from bot.present.management.settings_panel import Panel
from bot.service.chip_names import USUAL_CHIP_NAME
from bot.service.management import admin
from bot.service.refusals import AmbiguousAmount, OutdatedButton
from bot.service.settings import MOST_LISTED, NUMBERS, Change, Settings
from cogs.descriptions import TEXT
from cogs.rule_menus import preset_menu, rule_menus

_FORMS = {
    "chips": ("min_bet", "max_bet", "starting_chips", "daily_chips", "chip_name"),
    "clocks": ("solo_seconds", "lobby_seconds", "turn_seconds", "rounds_per_day"),
    "min_account_days": ("min_account_days",),
}
_CHANNEL_TYPES = [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.forum]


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
    await _draw(reply, page, await reply.read(admin.require_admin), None)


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
    settings, language = await reply.read(admin.require_admin), reply.language
    if group not in _FORMS:
        raise OutdatedButton
    names = setting_names(language)
    fields = {
        key: Field(names[key], words.field_range(key, language), str(settings.value(key))) for key in _FORMS[group]
    }
    if "chip_name" in fields and settings.chip_name == USUAL_CHIP_NAME:  # Each language has its own word for that.
        fields["chip_name"] = fields["chip_name"]._replace(default=None, required=False)
    await reply.form(form(words.form_titles(language)[group], set_typed.id(group), fields))


async def _change(reply: Reply, values: dict[str, str]) -> None:
    reply.keep_private()
    change = await reply.write(admin.change_settings, values)
    await _draw(reply, _page_of(values), change.settings, change)


def _page_of(keys: Collection[str]) -> Panel:
    return next((page for page, shown in words.KEYS.items() if any(key in shown for key in keys)), Panel.TABLE)


async def _draw(reply: Reply, page: Panel, settings: Settings, change: Change | None) -> None:
    language = reply.language
    await reply.replace(words.panel_page(page, settings, language, change), _controls(page, settings, language))


def _controls(page: Panel, settings: Settings, language: Language) -> Rows:
    """A page's menus and buttons. No row has more than a phone shows in one line."""
    titles = words.page_titles(language)
    to = {each: button(titles[each], show_panel.id(each)) for each in Panel}
    forms = {group: button(title, open_form.id(group)) for group, title in words.form_titles(language).items()}
    above = Panel.RULES if page in (Panel.DEALER, Panel.MOVES) else Panel.TABLE
    back = button(labels(language).back, show_panel.id(above))

    def menu_row(key: str) -> list[Item]:
        return [menu(set_picked.id(key), words.choices(key, settings, language))]

    match page:
        case Panel.TABLE:
            return rows(
                menu_row("mode"),
                [forms["chips"], to[Panel.RULES]],
                [forms["clocks"], to[Panel.ACCESS]],
                [to[Panel.HANDS], to[Panel.MESSAGES]],
            )
        case Panel.RULES:
            presets = preset_menu(settings.rules, language, set_picked.id)
            return rows(*presets, menu_row("lasting_shoe"), [to[Panel.DEALER], to[Panel.MOVES]], [back])
        case Panel.DEALER | Panel.MOVES:
            return rows(*rule_menus(words.KEYS[page], settings.rules, language, set_picked.id), [back])
        case Panel.ACCESS:
            reopening = words.reopening_labels(language)
            return rows(
                [_list_menu(ui.ChannelSelect, "channels", settings, language, channel_types=_CHANNEL_TYPES)],
                [_list_menu(ui.RoleSelect, "roles", settings, language)],
                [
                    button(reopening[key], set_value.id(key, ""), style=ButtonStyle.primary)
                    for key in settings.emptied_lists
                ],
                [back, forms["min_account_days"]],
            )
        case Panel.HANDS | Panel.MESSAGES:
            return rows(*map(menu_row, words.KEYS[page]), [back])


def _list_menu(kind: Any, key: str, settings: Settings, language: Language, **options: Any) -> Item:
    select: Item = kind(
        custom_id=set_picked.id(key),
        placeholder=words.list_placeholder(key, settings, language),
        required=False,
        min_values=0,
        max_values=MOST_LISTED,
        default_values=[discord.Object(each) for each in settings.value(key)],
        **options,
    )
    return select
