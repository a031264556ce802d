"""Gives Discord the commands' descriptions and choices in each language. The names that are typed stay English."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.present.language import language_for

_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)


class Translator(app_commands.Translator):
    """The translator that discord.py calls for each description when it syncs the commands."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        if context.location in _NAMES and not isinstance(context.data, app_commands.ContextMenu):
            return None
        translated = language_for(locale.value).translate(string.message)
        return None if translated == string.message else translated
