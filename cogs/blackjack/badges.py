"""The buttons under `stats` for badges, and for the felts and card backs that they unlock."""

from discord import ButtonStyle

from bot.discord_ui.controls import Item, Rows, button, menu, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present.language import Language
from bot.present.page import Choice, Picture
from bot.present.stats import badges as pages
from bot.present.stats.table_style import choice_names, style_page, style_picture
from bot.service.badges.catalogue import Group
from bot.service.refusals import OutdatedButton
from bot.service.stats import player_stats
from bot.service.stats.player_stats import Profile
from bot.service.table_style import USUAL_STYLE, CardBack, Felt


@action("badges")
async def show_badges(reply: Reply, user: int) -> None:
    """Badges: a member's, in a new private message."""
    reply.keep_private()
    profile = await reply.read(player_stats.profile, user)
    picture = await _picture(reply, profile, None)
    await reply.page(pages.badges_page(profile, reply.language), _group_buttons(user, None, reply.language), picture)


@action("badge-group")
async def show_group(reply: Reply, user: int, group: Group) -> None:
    """A group's name: its badges, in the same message."""
    profile, language = await reply.read(player_stats.profile, user), reply.language
    picture = await _picture(reply, profile, group)
    await reply.replace(pages.group_page(profile, group, language), _group_buttons(user, group, language), picture)


@action("style")
async def show_style(reply: Reply) -> None:
    """Style: the caller's own felt and card back, with a menu for each, in a new private message."""
    reply.keep_private()
    own, language = await reply.read(player_stats.profile, reply.caller.user, reply.caller.name), reply.language
    picture = style_picture(own, language) if reply.draws(own.settings) else None
    await reply.page(style_page(own, language), _style_menus(own, language), picture)


@action("pick-style")
async def pick_style(reply: Reply, _menu: str) -> None:
    """Either menu of Style."""
    choice = next((each for each in (*Felt, *CardBack) if reply.picked == [each.value]), None)
    if choice is None:
        raise OutdatedButton
    own, language = await reply.write(player_stats.choose_style, choice), reply.language
    picture = style_picture(own, language) if reply.draws(own.settings) else None
    await reply.replace(style_page(own, language), _style_menus(own, language), picture)


async def _picture(reply: Reply, profile: Profile, group: Group | None) -> Picture | None:
    if not reply.draws(profile.settings):
        return None
    return await reply.services.worker.run(pages.badges_picture, profile, group, reply.language)


def _group_buttons(user: int, shown: Group | None, language: Language) -> Rows:
    buttons = [
        button(name, show_group.id(user, group), style=ButtonStyle.primary if group is shown else ButtonStyle.secondary)
        for group, name in pages.group_names(language).items()
    ]
    return rows(buttons[:2], buttons[2:])


def _style_menus(own: Profile, language: Language) -> Rows:
    """A menu for each kind of which there is a choice."""
    menus: list[Item] = []
    for key, kind in (("felt", Felt), ("back", CardBack)):
        options = [
            Choice(label=name, value=choice.value, description="", chosen=choice in own.style)
            for choice, name in choice_names(language).items()
            if isinstance(choice, kind) and choice in (*USUAL_STYLE, *own.unlocked)
        ]
        if len(options) > 1:
            menus.append(menu(pick_style.id(key), options))
    return rows(*([each] for each in menus))
