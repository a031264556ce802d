"""Badges: what can be earned, on which occasions, and awarding it."""
