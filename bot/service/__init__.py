"""One function for each thing that a player or an admin does. Each takes a `Tx`, and is one transaction."""
