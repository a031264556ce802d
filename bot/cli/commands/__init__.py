"""One module for each subcommand. What they share is in `bot.cli`."""
