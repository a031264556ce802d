"""The hashes that a player can note before a deal, to check it afterwards."""

from dataclasses import dataclass

from bot.core.shoe import commitment
from bot.service.accounts import players
from bot.service.context import Caller, Tx
from bot.store import accounts, sessions


@dataclass(frozen=True, slots=True)
class NextHashes:
    """The hashes of the secrets that will deal next: the player's own, and this channel's table's and their duel's."""

    own: str
    table: str | None
    duel: str | None = None


def next_hashes(tx: Tx, caller: Caller) -> NextHashes:
    """The hashes that will deal next.

    Counts as showing the player's hash. Someone who has never played gets an account, since that holds it.
    """
    is_new = accounts.find(tx.db, caller.guild, caller.user) is None
    account = players.caller_account(tx, caller)
    if is_new:
        accounts.unlist(tx.db, account.id)  # They join the boards with their first hand.
    own = players.show_next_hash(tx, account)
    table = sessions.table_in(tx.db, caller.guild, caller.channel)
    duel = next((each for each in sessions.duels_of(tx.db, caller.user) if each.channel == caller.channel), None)
    return NextHashes(
        own,
        commitment(tx.run.secret(table.salt)) if table and not table.ended else None,
        commitment(tx.run.secret(duel.salt)) if duel else None,
    )
