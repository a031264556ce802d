"""Finding out, while the admin is there to be told, what would spoil a weekly message."""

import discord

from bot.discord_ui.reply import Reply
from bot.present.management.scheduled import Obstacles
from bot.service.accounts import access
from bot.service.settings import Settings


def obstacles_here(reply: Reply, settings: Settings, role: discord.Role | None = None) -> Obstacles:
    """What would spoil a weekly message in this channel.

    A command can be answered anywhere, but a message that is posted later needs the bot's own permissions.
    """
    ours = reply.interaction.app_permissions
    may_send = ours.send_messages_in_threads if reply.caller.parent_channel else ours.send_messages
    return Obstacles(
        cannot_post=not (ours.view_channel and may_send),
        play_not_allowed=not access.in_allowed_channel(reply.caller, settings),
        cannot_mention=role is not None and not (role.mentionable or ours.mention_everyone),
    )
