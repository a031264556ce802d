"""The words and pictures of a game's own message."""
