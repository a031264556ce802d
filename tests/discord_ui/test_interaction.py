"""We read an interaction's JSON ourselves, and must read it as discord.py does."""

import itertools

import discord

from bot.discord_ui.interaction import RawInteraction
from bot.service.context import Caller
from tests.wire.standin import STAMP, member_json, user_json

TEXT = {"id": "20", "type": 0, "name": "casino", "position": 0, "parent_id": "19"}
THREAD = TEXT | {
    "owner_id": "7",
    "message_count": 0,
    "member_count": 0,
    "thread_metadata": {"archived": False, "auto_archive_duration": 60, "archive_timestamp": STAMP},
}


def in_servers():
    channels = [TEXT, *(THREAD | {"type": kind} for kind in (10, 11, 12))]
    for channel, nick, name, permissions in itertools.product(channels, (None, "Nick"), (None, "Ann"), (0, 8, 32)):
        member = member_json(roles=(3, 4)) | {"user": user_json(7, name), "nick": nick, "permissions": str(permissions)}
        yield {"guild_id": "10", "guild": {"id": "10"}, "guild_locale": "de", "channel": channel, "member": member}


def events():
    direct = {"user": user_json(7, "Ann"), "channel": {"id": "21", "type": 1, "recipients": [user_json(7)]}}
    messages = [{}, *({"message": {"id": "30", "type": 20, "content": "", "flags": flags}} for flags in (0, 64, 4))]
    allowed = (0, 1 << 14, 1 << 15, 3 << 14)
    for place, message, permissions in itertools.product([direct, *in_servers()], messages, allowed):
        common = {"id": "99", "application_id": "1", "type": 3, "token": "t", "version": 1, "attachment_size_limit": 1}
        yield common | place | message | {"locale": "pt-BR", "app_permissions": str(permissions)}


def test_the_caller_is_who_discord_py_says():
    state = discord.Client(intents=discord.Intents(guilds=True))._connection
    state.user = discord.ClientUser(state=state, data=user_json(1))
    for event in events():
        theirs = discord.Interaction(data=event, state=state)
        allowed = theirs.app_permissions
        assert RawInteraction(event, None).caller == Caller(
            guild=theirs.guild_id or 0,
            channel=theirs.channel_id,
            user=theirs.user.id,
            name=theirs.user.display_name,
            interaction=theirs.id,
            message=theirs.message and theirs.message.id,
            message_is_private=bool(theirs.message and theirs.message.flags.ephemeral),
            rich=not theirs.guild_id or (allowed.embed_links and allowed.attach_files),
            parent_channel=getattr(theirs.channel, "parent_id", None),
            roles=tuple(getattr(theirs.user, "_roles", ())),
            manages_guild=theirs.permissions.manage_guild or theirs.permissions.administrator,
            locale=theirs.locale.value,
            guild_locale=(theirs.guild_locale or theirs.locale).value,
        )
