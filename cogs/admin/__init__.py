"""/blackjack-admin: the commands for members with Manage Server, one module for each subject."""

from discord import app_commands
from discord.ext import commands

from cogs.admin.balance_export import ExportCommands
from cogs.admin.balance_import import ImportCommands
from cogs.admin.channel import ChannelCommands
from cogs.admin.moderation import ModerationCommands
from cogs.admin.report import ReportCommands
from cogs.admin.schedule import ScheduleCommands
from cogs.admin.settings import SettingsCommands
from cogs.descriptions import TEXT


@app_commands.default_permissions(manage_guild=True)
@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class Admin(
    SettingsCommands,
    ChannelCommands,
    ScheduleCommands,
    ModerationCommands,
    ImportCommands,
    ExportCommands,
    ReportCommands,
    commands.GroupCog,
    group_name="blackjack-admin",
    group_description=TEXT["blackjack-admin"],
):
    """The /blackjack-admin group. A server can open it to anyone, so the service checks Manage Server every time."""


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Admin())
