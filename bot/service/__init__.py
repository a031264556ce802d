"""One function for each thing that a player or an admin does. Each takes a `Tx`, and is one transaction.

Nothing here is worded: what is shown is a view, and what is refused is a `Refusal`. `bot.present` words both.
"""
