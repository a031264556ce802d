"""Reading who is asking, and where, from an interaction."""

from typing import Any

import discord

from bot.discord_ui import private_api
from bot.discord_ui.delivery.outgoing import allows_embeds
from bot.service.context import Caller


def caller_of(interaction: discord.Interaction[Any]) -> Caller:
    user, channel, message = interaction.user, interaction.channel, interaction.message
    permissions = interaction.permissions
    return Caller(
        guild=interaction.guild_id or 0,
        channel=interaction.channel_id or 0,
        user=user.id,
        name=user.display_name,
        interaction=interaction.id,
        message=message.id if message else None,
        message_is_private=bool(message and message.flags.ephemeral),
        can_embed=not interaction.guild_id or allows_embeds(interaction.app_permissions),
        parent_channel=channel.parent_id if isinstance(channel, discord.Thread) else None,
        roles=private_api.role_ids(user) if isinstance(user, discord.Member) else (),
        manages_guild=permissions.manage_guild or permissions.administrator,
        locale=interaction.locale.value,
        guild_locale=(interaction.guild_locale or interaction.locale).value,
    )
