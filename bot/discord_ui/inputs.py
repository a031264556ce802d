"""Reading what a person typed or picked."""

from typing import Any

import discord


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
