"""Playing: solo hands, shared tables and `contests`, with their clocks.

`solo`, `tables` and `turns` have what players do. `live_round` is the round that every game plays, and `kinds` has
what differs between their sessions.
"""
