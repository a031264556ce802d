"""Everything that knows discord.py, apart from the slash commands in `cogs`."""
