"""Reading an interaction: who sent it, and what they typed or picked."""

from typing import Any

import discord

from bot.discord_ui.outgoing import allows_rich
from bot.service.context import Caller


def skip_message_contents(client: discord.Client) -> None:
    """A press comes with its whole message. We need only its id and flags, and discord.py would parse it all."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_without_contents(data: Any) -> None:
        if message := data.get("message"):
            data = data | {
                "message": {key: message[key] for key in ("id", "type", "flags") if key in message} | {"content": ""}
            }
        parse(data)

    parsers["INTERACTION_CREATE"] = parse_without_contents


def caller_of(interaction: discord.Interaction[Any]) -> Caller:
    user, message = interaction.user, interaction.message
    locale = interaction.locale.value
    return Caller(
        guild=interaction.guild_id or 0,
        channel=interaction.channel_id or 0,
        user=user.id,
        name=user.display_name,
        interaction=interaction.id,
        message=message.id if message else None,
        message_is_private=message.flags.ephemeral if message else False,
        rich=not interaction.guild_id or allows_rich(interaction.app_permissions),
        parent_channel=getattr(interaction.channel, "parent_id", None),
        # `Member.roles` drops the roles that are not in the cache; these ids come with the interaction.
        roles=tuple(getattr(user, "_roles", ())),
        manages_guild=interaction.permissions.manage_guild or interaction.permissions.administrator,
        locale=locale,
        guild_locale=(interaction.guild_locale or interaction.locale).value,
    )


def custom_id(interaction: discord.Interaction[Any]) -> str:
    data: Any = interaction.data or {}
    return str(data.get("custom_id", ""))


def typed(interaction: discord.Interaction[Any]) -> dict[str, str]:
    """A submitted form's text boxes, by id."""
    data: Any = interaction.data or {}
    boxes = (box for row in data.get("components", ()) for box in row.get("components") or [row.get("component", {})])
    return {box["custom_id"]: box.get("value") or "" for box in boxes if "custom_id" in box}


def picked(interaction: discord.Interaction[Any]) -> list[str]:
    data: Any = interaction.data or {}
    return list(data.get("values", ()))
