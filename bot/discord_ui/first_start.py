"""Telling a newcomer's first start from that of a bot which has lost its database, before anything is made.

A first start makes its tables before it syncs the commands. So however it fails, the next one is not refused.
"""

import asyncio
from pathlib import Path

from bot.discord_ui import command_sync
from bot.store import StoreUnusable, databases
from bot.store.databases import Location


async def check_is_first(tree: command_sync.Tree, guild: int | None, database: Location, backups: Path | None) -> None:
    """Raise StoreUnusable if the database is empty although the bot has run before."""
    if await asyncio.to_thread(databases.at(database).is_empty):
        await asyncio.to_thread(check_no_copies, database, backups)
        await check_no_commands(tree, guild, database)


def check_no_copies(empty_database: Location, backups: Path | None) -> None:
    """The part of that check which looks at the disk."""
    if copy := databases.at(empty_database).find_earlier_copy(backups):
        raise _refusal(empty_database, f"there is {copy}")


async def check_no_commands(tree: command_sync.Tree, guild: int | None, empty_database: Location) -> None:
    """The part that asks Discord. Another process may make the tables and sync meanwhile, so it looks at them again."""
    if await command_sync.has_ours(tree, guild) and await asyncio.to_thread(databases.at(empty_database).is_empty):
        raise _refusal(empty_database, "Discord has its commands")


def _refusal(database: Location, sign: str) -> StoreUnusable:
    restore = "run `blackjack-bot restore FILE`" if isinstance(database, Path) else "restore a backup"
    return StoreUnusable(
        f"There is no data in {databases.at(database).full_name}, but this bot has run before ({sign}). "
        f"Point BLACKJACK_DB at its database, or {restore}. To begin again with no players, "
        "set BLACKJACK_START_EMPTY=yes for one start."
    )
