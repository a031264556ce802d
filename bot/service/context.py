"""What a service function works with: who is asking, and the transaction."""

from __future__ import annotations

import hmac
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.core import InputError, Mode
from bot.core.shoe import Shoe
from bot.service import settings
from bot.service.settings import Settings
from bot.service.views import Screen
from bot.store import Db, config
from bot.store.scores import DAY_SECONDS

ShoeMaker = Callable[[bytes, Sequence[str], Mode, int], Shoe]


class Refusal(InputError):
    """The request is not allowed. The message tells the player why, and what to do."""


@dataclass(frozen=True, slots=True)
class Caller:
    """`guild` is 0 in direct messages. `interaction` is Discord's id for this request, which seeds a deal."""

    guild: int
    channel: int
    user: int
    name: str
    interaction: int = 0
    message: int | None = None
    parent_channel: int | None = None
    roles: tuple[int, ...] = ()
    manages_guild: bool = False


@dataclass(slots=True)
class Tx:
    """The last four fields collect what must happen once the transaction has committed."""

    db: Db
    now: float
    new_secret: Callable[[], bytes]
    make_shoe: ShoeMaker
    hash_key: bytes = field(repr=False)
    alarm: float | None = None
    announcements: list[Screen] = field(default_factory=list)
    settled: bool = False
    erased: bool = False

    @property
    def day(self) -> int:
        return int(self.now // DAY_SECONDS)

    @property
    def midnight(self) -> int:
        return (self.day + 1) * DAY_SECONDS

    def settings(self, guild: int) -> Settings:
        return settings.from_json(config.settings_json(self.db, guild))

    def wake_by(self, moment: float | None) -> None:
        if moment is not None and (self.alarm is None or moment < self.alarm):
            self.alarm = moment

    def hashed(self, kind: Literal["break", "forgotten", "daily", "played"], user: int, guild: int = 0) -> bytes:
        return hmac.new(self.hash_key, f"{kind}:{user}:{guild}".encode(), "sha256").digest()
