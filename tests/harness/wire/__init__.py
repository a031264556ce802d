"""Discord's gateway and REST API on loopback, for running the bot as a real process. It needs Linux."""
