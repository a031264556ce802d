"""A damaged round is set aside, so that the rest goes on. Its stakes stay staked until the host returns them."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from bot.service.accounts import players
from bot.service.accounts.wallets import Wallet
from bot.service.context import Tx
from bot.service.game import stakes
from bot.service.game.kinds import game_of
from bot.service.game.live_round import as_played
from bot.store import DamagedRound, Db, Lock, accounts, grades, rounds, sessions, set_aside, tournaments
from bot.store.sessions import SessionKind

log = logging.getLogger(__name__)


class RetryWithoutRound(DamagedRound):
    """The request is not about this round, so it is to be run again once the round is set aside."""


@contextmanager
def retry_without_damaged_rounds() -> Iterator[None]:
    try:
        yield
    except DamagedRound as damaged:
        # The store looks at the cause, to see whether its transaction can go on.
        raise RetryWithoutRound(damaged.round_id, damaged.reason) from damaged.__cause__


def put_aside(tx: Tx, damaged: DamagedRound) -> bool:
    """Set a round aside.

    False if it had been already. This reads neither the round nor its seats, whose pages may be damaged.
    """
    session = sessions.of_round(tx.db, damaged.round_id)
    at_table = session is not None and session.kind is SessionKind.TABLE
    is_new = set_aside.add(tx.db, damaged.round_id, damaged.reason, at_table=at_table)
    grades.dequeue(tx.db, damaged.round_id)
    if tournaments.void_hand(tx.db, damaged.round_id):  # A stack is not chips, so the host has nothing to return.
        set_aside.mark_refunded(tx.db, damaged.round_id)
    if session:
        game_of(tx, session).lose_round()
    return is_new


def lock_of(tx: Tx, round_id: int) -> Lock:
    """The lock that `put_aside` needs."""
    return sessions.lock_of_round(tx.db, round_id) or Lock()


def servers_waiting_for(tx: Tx, round_id: int) -> set[int]:
    """The servers in which somebody may have waited for this round to settle. Nobody waits for a solo hand."""
    if not set_aside.was_at_table(tx.db, round_id):
        return set()
    return {account.guild for account in accounts.with_pending(tx.db)}


def complete_pending(tx: Tx, guild: int) -> None:
    """Forget or reset whoever need wait no longer. It can meet the damage, so give it a transaction of its own."""
    for account in accounts.with_pending(tx.db):
        if account.guild == guild:
            players.complete_pending_if_free(tx, account)


def report(damaged: DamagedRound) -> None:
    log.warning("%s. It is set aside. Stop the bot and run `blackjack-bot refund %d`.", damaged, damaged.round_id)


def refund(tx: Tx, round_id: int, snapshot: Db) -> dict[int, int]:
    """Return the stakes of a round that is set aside, once. Gives the tenths that each account got back.

    They are read from `snapshot`, since a transaction that has met damage can write no more.
    """
    owed = set_aside.stakes(snapshot, set_aside.every(tx.db)[round_id])
    for account, tenths in owed.items():
        if (owner := accounts.get(tx.db, account)).user:
            players.take_imported_balance(tx, owner.guild, owner.user)
        Wallet.of(accounts.get(tx.db, account)).stake(tx, -tenths)
    set_aside.mark_refunded(tx.db, round_id)
    return owed


def find(db: Db, round_ids: Iterable[int]) -> Iterator[DamagedRound]:
    """The rounds that are set aside and not yet refunded, and any of these others that would be."""
    aside = set_aside.every(db)
    yield from (DamagedRound(each.round, each.reason) for each in aside.values() if not each.refunded)
    for round_id in round_ids:
        try:
            if round_id not in aside:
                _check(db, round_id)
        except DamagedRound as damaged:
            if rounds.exists(db, round_id):  # Any id is unreadable if its place is on a damaged page.
                yield damaged


def _check(db: Db, round_id: int) -> None:
    if (row := rounds.get(db, round_id)) is None:
        raise DamagedRound(round_id, "is missing")
    state = as_played(row)
    if not state.finished and row.tournament is None:
        stakes.check(db, row, state, [seat.account.staked_tenths for seat in row.seats])
