"""From views to text and pictures. Nothing here knows discord.py."""
