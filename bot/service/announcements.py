"""Posting a message unasked, once, whatever kills and restarts come between.

Call `announce` in the transaction that makes the news. After the commit, `discord_ui/delivery/announcer.py` has a cog
write the message, claims the row, and posts it. Whatever still waits at a start is taken up then.

A kill between the claim and Discord's answer leaves it in doubt. Discord drops a message whose nonce it has seen in
"the past few minutes", so a quick restart sends it again. Otherwise it is given up, rather than risk it twice.
"""

from bot.service.context import Tx
from bot.store import announcements, config
from bot.store.announcements import Announcement, PostStatus
from bot.store.periods import DAY_SECONDS

_KEPT_SECONDS = 30 * DAY_SECONDS
NONCE_SECONDS = 90  # Safely within "a few minutes".
_NONCE_ECHOED = "nonce_echoed"  # In `meta`. Nonces are relied on only once Discord has shown that it reads them.


def announce(tx: Tx, announcement: Announcement) -> None:
    """Have it posted after the commit, unless it has been announced before."""
    announcements.delete_expired(tx.db, announcement.guild, tx.now - _KEPT_SECONDS)
    if announcements.add(tx.db, announcement):
        tx.effects.announcements.append(announcement)


def take_up_waiting(tx: Tx) -> None:
    if config.meta(tx.db, _NONCE_ECHOED):
        announcements.send_again(tx.db, tx.shards, tx.run.began, NONCE_SECONDS)
    tx.effects.announcements += announcements.waiting(tx.db, tx.shards)


def claim(tx: Tx, announcement: Announcement) -> bool:
    """Take the sole right to post it. False if another has, or it is dealt with."""
    return announcements.advance(tx.db, announcement, PostStatus.WAITING, PostStatus.SENDING, tx.now)


def record(tx: Tx, announcement: Announcement, outcome: PostStatus, nonce_echoed: bool) -> None:
    """Say what became of one that was claimed. WAITING gives the claim back."""
    announcements.advance(tx.db, announcement, PostStatus.SENDING, outcome, tx.now)
    if nonce_echoed and not config.meta(tx.db, _NONCE_ECHOED):
        config.set_meta(tx.db, _NONCE_ECHOED, "yes")
