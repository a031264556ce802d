"""Reading who is asking, and where, from an interaction."""

from typing import Any

import discord

from bot.discord_ui import private_api
from bot.discord_ui.delivery.outgoing import allows_embeds
from bot.service import outside
from bot.service.context import Caller


def caller_of(interaction: discord.Interaction[Any]) -> Caller:
    user, channel, message = interaction.user, interaction.channel, interaction.message
    permissions, guild = interaction.permissions, server_of(interaction)
    return Caller(
        guild=guild,
        channel=chat_of(interaction),
        user=user.id,
        name=name_of(user, interaction),
        interaction=interaction.id,
        message=message.id if message else None,
        message_is_private=bool(message and message.flags.ephemeral),
        can_embed=not interaction.guild_id or allows_embeds(interaction.app_permissions),
        parent_channel=channel.parent_id if guild and isinstance(channel, discord.Thread) else None,
        roles=private_api.role_ids(user) if guild and isinstance(user, discord.Member) else (),
        manages_guild=bool(guild) and (permissions.manage_guild or permissions.administrator),
        locale=interaction.locale.value,
        guild_locale=(interaction.guild_locale or interaction.locale).value,
    )


def name_of(user: discord.User | discord.Member, interaction: discord.Interaction[Any]) -> str:
    """What to call someone. A nickname belongs to its server, so none is taken from one that the bot is not in."""
    return (user.global_name or user.name) if is_bot_absent(interaction) else user.display_name


def server_of(interaction: discord.Interaction[Any]) -> int:
    """The server whose rules and chips apply, or 0 for the player's own."""
    return 0 if is_bot_absent(interaction) else interaction.guild_id or 0


def chat_of(interaction: discord.Interaction[Any]) -> int:
    channel = interaction.channel_id or 0
    return outside.chat_number(channel) if is_bot_absent(interaction) else channel


def is_bot_absent(interaction: discord.Interaction[Any]) -> bool:
    """Whether this came through the player's own install, from a server or a chat that the bot is not in."""
    if interaction.guild_id is None:
        return interaction.context.private_channel
    only_theirs = interaction.is_user_integration() and not interaction.is_guild_integration()
    return only_theirs and interaction.client.get_guild(interaction.guild_id) is None
