"""The ways in which the app is installed: to a server, and if its host allows, to a player's own account."""

import discord
from discord import app_commands

from bot.discord_ui.command_sync import Tree

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)


def invite_link(application_id: int | None) -> str:
    """The link that adds the bot to a server."""
    return discord.utils.oauth_url(application_id or 0, permissions=PERMISSIONS)


def allows_user_install(app: discord.AppInfo | None) -> bool:
    return app is not None and app.user_integration_config is not None


def offer_commands(tree: Tree, *, anywhere: bool) -> None:
    """Say where the commands may be used. Discord refuses a sync that offers `anywhere` if the app has that off."""
    tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=anywhere)
    tree.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=anywhere)
