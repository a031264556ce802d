"""A player's statement: where their chips came from, and the latest changes."""

from dataclasses import dataclass

from bot.service.accounts import access, players
from bot.service.context import Caller, Tx
from bot.service.refusals import StatementIsPrivate
from bot.service.settings import Settings
from bot.store import accounts, chip_entries
from bot.store.chip_entries import Entry

LATEST_ENTRIES = 6


@dataclass(frozen=True, slots=True, kw_only=True)
class Statement:
    """A player's chips since they were last reset. The sources add up to their chips and what they have staked."""

    settings: Settings
    name: str
    chips_tenths: int
    staked_tenths: int = 0
    tenths_by_source: dict[str, int]
    latest: list[Entry]


def may_see(caller: Caller, user: int) -> bool:
    """Whether this is the caller's own statement, or the caller is an admin here."""
    return user == caller.user or bool(caller.guild and caller.manages_guild)


def statement(tx: Tx, caller: Caller, user: int) -> Statement:
    """A member's statement. One who has never played has the chips that they would start with."""
    if not may_see(caller, user):
        raise StatementIsPrivate
    access.check_no_season_starting(tx, caller.guild)
    settings = tx.settings(caller.guild)
    if (account := accounts.find(tx.db, caller.guild, user)) is None:
        tenths = players.funds(tx, caller.guild, user).chips_tenths
        return Statement(settings=settings, name="", chips_tenths=tenths, tenths_by_source={"start": tenths}, latest=[])
    since_round = accounts.record(tx.db, account.id).since_round
    return Statement(
        settings=settings,
        name=account.name,
        chips_tenths=account.chips_tenths,
        staked_tenths=account.staked_tenths,
        tenths_by_source=chip_entries.by_source(tx.db, account.id),
        latest=chip_entries.latest(tx.db, account.id, since_round, LATEST_ENTRIES),
    )
