"""Reads an upgraded database's older ledger into the statements, a little at a time, while play goes on."""

import asyncio

from bot.service.runtime.runner import Runner
from bot.store import Lock, chip_entries, is_damage


async def read_all(runner: Runner) -> None:
    """It goes on after a restart, and several processes may do it at once."""
    try:
        while step := await runner.read(lambda tx: chip_entries.read_old_entries(tx.db)):
            found, down_to = step
            parts = [(each.lock, each) for each in found]
            await runner.write_each(parts, lambda tx, entries: chip_entries.add_old_entries(tx.db, entries))
            await runner.write(Lock(), lambda tx, lowest: chip_entries.note_old_entries_read(tx.db, lowest), down_to)
            await asyncio.sleep(0)
    except Exception as error:
        if not is_damage(error):  # The runner has told the host of that, and trying again cannot help.
            raise
