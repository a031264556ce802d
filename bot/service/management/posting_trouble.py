"""Why the bot's weekly messages do not reach their channel, and when it stops trying."""

from enum import Enum, auto

from bot.service.context import Tx
from bot.store import announcements
from bot.store.announcements import PostStatus, Topic

_MOST_REFUSALS = 3


class Trouble(Enum):
    """What is wrong. Running the command again clears it."""

    CHANNEL_DELETED = auto()
    REFUSED = auto()  # The last one was. A permission may come back, so the next is still tried.
    GIVEN_UP = auto()  # Several in a row were refused.

    @property
    def stops_posting(self) -> bool:
        return self is not Trouble.REFUSED


def trouble_with(tx: Tx, guild: int, topic: Topic, *, channel_deleted: bool) -> Trouble | None:
    """What keeps a weekly message from its channel, if anything.

    `channel_deleted` says that the gateway has told us so, before any message could fail.
    """
    latest = announcements.latest(tx.db, guild, topic, _MOST_REFUSALS)
    if channel_deleted or PostStatus.CHANNEL_GONE in latest:
        return Trouble.CHANNEL_DELETED
    if latest.count(PostStatus.FORBIDDEN) == _MOST_REFUSALS:
        return Trouble.GIVEN_UP
    return Trouble.REFUSED if PostStatus.FORBIDDEN in latest[:1] else None
