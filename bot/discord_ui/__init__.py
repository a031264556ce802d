"""The machinery between discord.py and the game: admitting interactions, answering them, and updating messages."""
