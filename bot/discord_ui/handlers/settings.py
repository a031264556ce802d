"""The settings panel. Each button names the value that it sets, so a repeated press changes nothing more."""

from typing import Any

import discord
from discord import ButtonStyle, ChannelType, ui

from bot.core import Mode
from bot.core.house_rules import HOUSE_RULES, PRESETS, HouseRule
from bot.discord_ui import ids
from bot.discord_ui.controls import Field, Item, button, form, rows
from bot.discord_ui.inputs import picked, typed
from bot.discord_ui.reply import Reply
from bot.present import settings_panel as words
from bot.present.house_rules import preset_names
from bot.present.labels import labels
from bot.present.language import Language
from bot.service import admin
from bot.service.refusals import OutdatedButton
from bot.service.settings import MOST_LISTED, SWITCHES, Change, Settings, spelled

_FORMS = {
    **{name: (name,) for name, rule in HOUSE_RULES.items() if rule.is_number},
    "chips": ("min_bet", "max_bet", "starting_chips", "daily_chips", "chip_name"),
    "clocks": ("solo_seconds", "lobby_seconds", "turn_seconds", "rounds_per_day"),
}
_CHANNEL_TYPES = [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.forum]
_ON_RULES_PAGE = {*HOUSE_RULES, "preset", "lasting_shoe"}
_ROW = 4


async def show(reply: Reply, page: str = "table") -> None:
    reply.keep_private()
    await _draw(reply, await reply.read(admin.settings_of), None, rules_page=page == "rules")


async def set_value(reply: Reply, key: str, value: str) -> None:
    await _change(reply, {key: value})


async def set_picked(reply: Reply, key: str) -> None:
    await _change(reply, {key: " ".join(picked(reply.interaction))})


async def set_typed(reply: Reply, _group: str) -> None:
    await _change(reply, typed(reply.interaction))


async def open_form(reply: Reply, group: str) -> None:
    settings, language = await reply.read(admin.settings_of), reply.language
    if group not in _FORMS:
        raise OutdatedButton
    names = words.setting_labels(settings, language)
    fields = {
        key: Field(names[key], words.field_range(key, language), str(settings.value(key))) for key in _FORMS[group]
    }
    await reply.form(form(words.form_titles(settings, language)[group], ("settings-form", group), fields))


async def _change(reply: Reply, values: dict[str, str]) -> None:
    reply.keep_private()
    change = await reply.write(admin.change_settings, values)
    await _draw(reply, change.settings, change, rules_page=values.keys() <= _ON_RULES_PAGE)


async def _draw(reply: Reply, settings: Settings, change: Change | None, *, rules_page: bool) -> None:
    language = reply.language
    if rules_page:
        await reply.replace(words.house_rules_page(settings, language, change), _rules_buttons(settings, language))
    else:
        await reply.replace(words.settings_page(settings, language, change), _table_buttons(settings, language))


def _table_buttons(settings: Settings, language: Language) -> ui.View:
    modes, titles = list(Mode), words.form_titles(settings, language)
    return rows(
        [
            button(titles["rules"], "panel", "rules", style=ButtonStyle.primary),
            *(button(titles[group], "edit", group, style=ButtonStyle.primary) for group in ("chips", "clocks")),
        ],
        [
            _setter("mode", modes[(modes.index(settings.mode) + 1) % len(modes)], settings, language),
            *(
                _setter(key, not settings.value(key), settings, language)
                for key in SWITCHES
                if key not in _ON_RULES_PAGE
            ),
        ],
        _menu(ui.ChannelSelect, "channels", settings, language, channel_types=_CHANNEL_TYPES),
        _menu(ui.RoleSelect, "roles", settings, language),
    )


def _rules_buttons(settings: Settings, language: Language) -> ui.View:
    presets = [
        button(
            label,
            "set",
            "preset",
            name,
            style=ButtonStyle.success if PRESETS[name] == settings.rules else ButtonStyle.primary,
        )
        for name, label in preset_names(language).items()
    ]
    others = [
        *(_rule_button(rule, settings, language) for rule in HOUSE_RULES.values()),
        _setter("lasting_shoe", not settings.lasting_shoe, settings, language),
        button(labels(language).back, "panel", "table"),
    ]
    return rows(presets, *(others[first : first + _ROW] for first in range(0, len(others), _ROW)))


def _rule_button(rule: HouseRule, settings: Settings, language: Language) -> Item:
    if rule.is_number:
        return button(words.button_label(rule.name, settings, language), "edit", rule.name)
    return _setter(rule.name, rule.after(settings.value(rule.name)), settings, language)


def _setter(key: str, value: object, settings: Settings, language: Language) -> Item:
    style = ButtonStyle.success if settings.value(key) is True else ButtonStyle.secondary
    return button(words.button_label(key, settings, language), "set", key, spelled(value), style=style)


def _menu(kind: Any, key: str, settings: Settings, language: Language, **options: Any) -> list[Item]:
    return [
        kind(
            custom_id=ids.make("pick", key),
            placeholder=words.menu_placeholder(key, settings, language),
            min_values=0,
            max_values=MOST_LISTED,
            default_values=[discord.Object(each) for each in settings.value(key)],
            **options,
        )
    ]
