"""A duel's terms. Its stacks are those of a tournament."""

ROUNDS = 5
BET = 50
