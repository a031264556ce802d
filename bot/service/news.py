"""Good news that follows a game's screen, in private. `bot/present/news.py` has the words for each."""

from dataclasses import dataclass

from bot.service.settings import Settings


@dataclass(frozen=True, slots=True)
class Daily:
    """The day's free chips have been collected, and the player now has `chips_tenths`."""

    settings: Settings
    chips_tenths: int
    next_at: int


@dataclass(frozen=True, slots=True)
class Entered:
    """The player has entered a tournament, and its message may not make that plain."""

    has_started: bool = False


News = Daily | Entered
