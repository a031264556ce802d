"""A new season. It goes in short steps, each a transaction, and the server deals no new round until the last."""

from dataclasses import replace

from bot.core.chips import in_tenths
from bot.service.context import Tx
from bot.service.game import kinds
from bot.store import accounts, guilds, sessions
from bot.store.sessions import Ending

SESSIONS_A_STEP = 5
ACCOUNTS_A_STEP = 50


def begin(tx: Tx, guild: int) -> bool:
    """Start a new season. Returns whether it is complete, as it is at once in a small server."""
    settings = tx.settings(guild)
    tx.save_settings(guild, replace(settings, season=settings.season + 1, season_began=tx.now))
    guilds.save_season_progress(tx.db, guild, 0)
    complete = step(tx, guild)
    tx.effects.season_starting = not complete
    return complete


def step(tx: Tx, guild: int) -> bool:
    """Settle some open games or, once none is left, reset some accounts. Returns whether all is done."""
    last_account = guilds.season_progress(tx.db, guild)
    if last_account is None:
        return True
    if last_account == 0:
        for session in sessions.open_in(tx.db, guild, SESSIONS_A_STEP):
            kinds.game_of(tx, session).end_early(Ending.NEW_SEASON)
        if sessions.open_in(tx.db, guild, 1):
            return False
    if batch := accounts.next_range(tx.db, guild, last_account, ACCOUNTS_A_STEP):
        accounts.start_afresh(tx.db, batch, in_tenths(tx.settings(guild).starting_chips), "reset", tx.now)
        if accounts.next_range(tx.db, guild, batch.last, 1):
            guilds.save_season_progress(tx.db, guild, batch.last)
            return False
    guilds.end_season_progress(tx.db, guild)
    return True


def starting(tx: Tx) -> list[int]:
    return guilds.starting_seasons(tx.db, tx.shards)
