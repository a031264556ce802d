"""What a service function works with: who is asking, the transaction, and what must follow its commit."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.core import InputError
from bot.core.shoe import Shoe, ShoeSpec
from bot.service import settings
from bot.service.news import News
from bot.service.refusals import Refusal
from bot.service.run import Run
from bot.service.settings import Settings
from bot.service.views import View
from bot.store import Db, Lock, config
from bot.store.announcements import Announcement
from bot.store.pending_deletions import PendingDeletion
from bot.store.periods import DAY_SECONDS
from bot.store.shards import ALL_SHARDS, Shards

HashKind = Literal[
    "break", "forgotten", "daily", "played", "challenge", "cup", "duel", "shares", "shared", "bar", "questions"
]


@dataclass(frozen=True, slots=True, kw_only=True)
class Caller:
    """Who is asking, and where.

    `guild` is 0 in direct messages. `interaction` is Discord's id for this request, which seeds a deal.
    """

    guild: int
    channel: int
    user: int
    name: str
    interaction: int
    message: int | None = None
    message_is_private: bool = False
    can_embed: bool = True
    parent_channel: int | None = None
    roles: tuple[int, ...] = ()
    manages_guild: bool = False
    locale: str = "en"
    guild_locale: str = "en"  # In direct messages, the user's own.

    @property
    def lock(self) -> Lock:
        return Lock.of(self.guild, self.user, self.channel)


class Answer(NamedTuple):
    """The game as it is now, and a private note: why it is not what was asked for, or some good news."""

    view: View
    note: Refusal | InputError | News | None = None


class Nudge(NamedTuple):
    """A mention to send to the seats that a table is waiting for."""

    guild: int
    session: int
    turn_revision: int
    channel: int
    users: tuple[int, ...]
    deadline: float
    language: str


class LateBadges(NamedTuple):
    """What a seat's grade has earned, to be added to a result that is on show."""

    round: int
    position: int
    names: tuple[str, ...]


@dataclass(slots=True)
class Effects:
    """What must follow a transaction's commit. `redraws` changed without a press on their own message."""

    redraws: list[View] = field(default_factory=list)
    nudges: list[Nudge] = field(default_factory=list)
    deletions: list[PendingDeletion] = field(default_factory=list)
    announcements: list[Announcement] = field(default_factory=list)
    grade_first: list[int] = field(default_factory=list)  # Rounds whose grades may earn a badge.
    late_badges: list[LateBadges] = field(default_factory=list)
    session_wake: float | None = None
    cup_ends: float | None = None
    next_expiry: float | None = None
    settled: bool = False
    erased: bool = False
    season_starting: bool = False
    importing: bool = False
    timetable_changed: bool = False

    def wake_by(self, moment: float | None) -> None:
        if moment is not None and (self.session_wake is None or moment < self.session_wake):
            self.session_wake = moment


@dataclass(slots=True, kw_only=True)
class Tx:
    """One transaction: the database, the time, and the effects to follow.

    `now` is Discord's time. `shards` has the servers whose clocks and messages are this process's.
    """

    db: Db
    now: float
    run: Run
    new_secret: Callable[[], bytes]
    make_shoe: Callable[[ShoeSpec], Shoe] = ShoeSpec.make
    hash_key: bytes = field(repr=False)
    shards: Shards = ALL_SHARDS
    effects: Effects = field(default_factory=Effects)
    _settings: dict[int, Settings] = field(default_factory=dict)

    @property
    def day(self) -> int:
        return int(self.now // DAY_SECONDS)

    @property
    def midnight(self) -> int:
        return (self.day + 1) * DAY_SECONDS

    def settings(self, guild: int) -> Settings:
        if guild not in self._settings:
            self._settings[guild] = settings.from_json(config.settings_json(self.db, guild))
        return self._settings[guild]

    def save_settings(self, guild: int, changed: Settings) -> None:
        config.save_settings_json(self.db, guild, changed.to_json())
        self._settings[guild] = changed

    def hashed(self, kind: HashKind, subject: int, scope: int = 0) -> bytes:
        """A keyed hash, to store a fact under without storing whose it is.

        `subject` is most often a user, and `scope` their server. Some kinds use others, like a round and a seat.
        """
        return hmac.new(self.hash_key, f"{kind}:{subject}:{scope}".encode(), "sha256").digest()
