"""Games that are played from a stack, for a place: tournaments, the weekly cup and duels.

`tournaments`, `cup` and `duels` have what players do. Each `live_` module has a stored game, loaded for a transaction.
"""
