"""A Discord blackjack bot. docs/reference.md names the public surface."""
