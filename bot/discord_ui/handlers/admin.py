"""Handlers for a server's admins. The service checks Manage Server on every one of them."""

from typing import Any

import discord
from discord import ButtonStyle, ChannelType, ui

from bot.core import Mode
from bot.discord_ui import ids
from bot.discord_ui.controls import Field, Item, button, confirmation, form, pager, rows
from bot.discord_ui.dispatcher import private
from bot.discord_ui.inputs import picked, typed
from bot.discord_ui.reply import Reply
from bot.present import admin as pages
from bot.service import admin
from bot.service.context import Refusal
from bot.service.settings import LONGEST_CHIP_NAME, MOST_LISTED, NUMBERS, Settings

_FORMS = {
    "decks": ("Decks", ("decks",)),
    "chips": ("Bets and chips", ("min_bet", "max_bet", "starting_chips", "daily_chips", "chip_name")),
    "clocks": ("Clocks and cap", ("solo_seconds", "lobby_seconds", "turn_seconds", "rounds_per_day")),
}
_CHANNEL_TYPES = [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.forum]


@private
async def show_settings(reply: Reply) -> None:
    settings = await reply.casino.read(admin.settings_of, reply.caller)
    await reply.page(pages.settings_page(settings), _panel(settings), private=True)


async def set_value(reply: Reply, key: str, value: str) -> None:
    await _change(reply, {key: value})


async def set_picked(reply: Reply, key: str) -> None:
    await _change(reply, {key: " ".join(picked(reply.interaction))})


async def set_typed(reply: Reply, _group: str) -> None:
    await _change(reply, typed(reply.interaction))


async def open_form(reply: Reply, group: str) -> None:
    settings = await reply.casino.read(admin.settings_of, reply.caller)
    if group not in _FORMS:
        raise Refusal(ids.OUTDATED)
    title, keys = _FORMS[group]
    await reply.form(form(title, ("settings-form", group), {key: _field(key, settings) for key in keys}))


@private
async def give_chips(reply: Reply, player: discord.User | discord.Member, amount: int, reason: str) -> None:
    if player.bot:
        raise Refusal("Bots do not play. Choose a member.")
    entry = await reply.casino.write(admin.give_chips, reply.caller, player.id, player.display_name, amount, reason)
    await reply.page(pages.grant_page(entry), private=True)


@private
async def show_log(reply: Reply, page: int) -> None:
    log = await reply.casino.read(admin.log, reply.caller, page)
    await reply.panel(pages.log_page(log), rows(pager(page, log.more, "log")))


@private
async def ask_reset(reply: Reply, player: discord.User | discord.Member | None) -> None:
    settings = await reply.casino.read(admin.settings_of, reply.caller)
    token = await reply.casino.read(admin.reset_token, reply.caller, player.id if player else None)
    view = confirmation("reset", player.id, token) if player else confirmation("season", token)
    await reply.page(pages.reset_question(player.display_name if player else None, settings), view, private=True)


async def reset_player(reply: Reply, user: int, token: int) -> None:
    await reply.replace(pages.player_reset(await reply.casino.write(admin.reset_player, reply.caller, user, token)))


async def new_season(reply: Reply, token: int) -> None:
    await reply.replace(pages.season_begun(await reply.casino.write(admin.new_season, reply.caller, token)))


async def _change(reply: Reply, values: dict[str, str]) -> None:
    settings = await reply.casino.write(admin.change_settings, reply.caller, values)
    await reply.replace(pages.settings_page(settings), _panel(settings))


def _field(key: str, settings: Settings) -> Field:
    if key not in NUMBERS:
        return Field("What chips are called", f"1 to {LONGEST_CHIP_NAME} characters", settings.chip_name)
    label, low, high = NUMBERS[key]
    return Field(label, f"{low:,} to {high:,}", str(settings.value(key)))


def _panel(settings: Settings) -> ui.View:
    """Each button names the value that it sets, so a repeated press changes nothing more."""

    def switch(label: str, key: str) -> Item:
        value = settings.value(key)
        style = ButtonStyle.success if value else ButtonStyle.secondary
        return button(f"{label}: {pages.on_off(value)}", "set", key, pages.on_off(not value), style=style)

    def allowed(menu: Any, key: str, **options: Any) -> list[Item]:
        chosen = [discord.Object(each) for each in settings.value(key)]
        limits = {"min_values": 0, "max_values": MOST_LISTED, "default_values": chosen}
        return [menu(custom_id=ids.make("pick", key), placeholder=f"Allowed {key}: all", **limits, **options)]

    modes, rules = list(Mode), settings.rules
    next_mode = modes[(modes.index(settings.mode) + 1) % len(modes)]
    return rows(
        [
            button(f"Decks: {rules.decks}", "edit", "decks"),
            button(f"Pays {rules.blackjack_pays}", "set", "blackjack_pays", pages.other_payout(rules)),
            switch("Hits soft 17", "dealer_hits_soft_17"),
            switch("Double after split", "double_after_split"),
            switch("Surrender", "surrender"),
        ],
        [
            button(f"Game: {settings.mode}", "set", "mode", next_mode),
            switch("Hints", "hints"),
            switch("Pictures", "pictures"),
        ],
        [button(_FORMS[group][0], "edit", group, style=ButtonStyle.primary) for group in ("chips", "clocks")],
        allowed(ui.ChannelSelect, "channels", channel_types=_CHANNEL_TYPES),
        allowed(ui.RoleSelect, "roles"),
    )
