"""From views and refusals to text and pictures: the only words that players see.

Nothing here knows discord.py.
"""
