"""Deletes the rare hands that are too old for any recap, a server at a time."""

from bot.service.runtime.runner import Runner
from bot.store import Lock, is_damage, rare_hands

# Finished weeks. A recap waits for Discord for four.
WEEKS_KEPT = 5


async def delete_all(runner: Runner, this_week: int) -> None:
    """It writes nothing if there are none, and several processes may do it at once."""
    oldest = this_week - WEEKS_KEPT
    try:
        for guild in await runner.read(lambda tx: rare_hands.guilds_with_any_before(tx.db, oldest)):
            await runner.write(Lock(guild=guild), lambda tx, each: rare_hands.delete_before(tx.db, each, oldest), guild)
    except Exception as error:
        if not is_damage(error):  # The runner has told the host of that, and trying again cannot help.
            raise
