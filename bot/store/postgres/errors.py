"""PostgreSQL's failures that are worth waiting out. They are apart so that catching one needs no driver."""

from bot.store import StoreBusy, StoreUnavailable, StoreUnusable


class NotReady(StoreUnusable):
    """The database cannot be opened now, but that may pass by itself. A start waits, and other commands give up."""


class Disconnected(StoreUnavailable):
    """The connection is gone, and its transaction with it, or none could be made. A new one may work."""


class Collided(StoreBusy):
    """Another transaction was in the way. This one may be run again at once."""
