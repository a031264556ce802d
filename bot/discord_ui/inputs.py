"""Reading what was pressed, typed or picked."""

from bot.discord_ui.interaction import RawInteraction


def custom_id(interaction: RawInteraction) -> str:
    return str(interaction.data.get("custom_id", ""))


def typed(interaction: RawInteraction) -> dict[str, str]:
    """A submitted form's text boxes, by id."""
    rows = interaction.data.get("components", ())
    boxes = (box for row in rows for box in row.get("components") or [row.get("component", {})])
    return {box["custom_id"]: box.get("value") or "" for box in boxes if "custom_id" in box}


def picked(interaction: RawInteraction) -> list[str]:
    return list(interaction.data.get("values", ()))
