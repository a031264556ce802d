"""Keeping up with a server: channels and roles that are deleted, the bot leaving it, and the host purging it."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bot.service.accounts import players
from bot.service.context import Tx
from bot.service.game import kinds
from bot.service.game.contests import cup_closing
from bot.service.management import casino_channel, game_night
from bot.service.settings import ID_LISTS
from bot.store import accounts, guilds, sessions
from bot.store.sessions import Ending

_ALL = 2**62


def keep_existing(tx: Tx, guild: int, existing_ids: Collection[int]) -> None:
    """The bot is in this server, which has these channels and roles. Others are dropped from its settings."""
    guilds.drop_departure(tx.db, guild)
    settings = tx.settings(guild)
    kept: dict[str, Any] = {
        key: tuple(each for each in settings.value(key) if each in existing_ids) for key in ID_LISTS
    }
    if shrunk := {key for key in ID_LISTS if kept[key] != settings.value(key)}:
        tx.save_settings(guild, replace(settings, pruned=tuple(sorted({*settings.pruned, *shrunk})), **kept))


def note_deleted(tx: Tx, guild: int, channel_or_role: int) -> None:
    """Stop what was scheduled for a channel that has been deleted, or stop mentioning such a role."""
    casino_channel.note_deleted(tx, guild, channel_or_role)
    game_night.note_deleted(tx, guild, channel_or_role)


def left_since_last_start(tx: Tx, present: Collection[int]) -> set[int]:
    return guilds.known(tx.db, tx.shards).difference(present)


def note_departure(tx: Tx, guild: int) -> None:
    guilds.note_departure(tx.db, guild, tx.now)


def purge(tx: Tx, guild: int) -> None:
    """Settle a server's open games, and delete all that identifies anyone in it. Rounds and the ledger stay."""
    for session in sessions.open_in(tx.db, guild, _ALL):
        kinds.game_of(tx, session).end_early(Ending.NEW_SEASON)
    cup_closing.call_off(tx, guild)
    guilds.erase(tx.db, guild)
    if everyone := accounts.next_range(tx.db, guild, 0, _ALL):
        players.erase(tx, everyone)
