"""What a game's message shows. Nothing here holds a hole card, a shoe or a secret."""

from __future__ import annotations

from dataclasses import dataclass

from bot.core import Event, Mode, Move
from bot.core.state import RoundView
from bot.service.settings import Settings


@dataclass(frozen=True, slots=True)
class Player:
    """`name` is raw, and empty for someone who has been forgotten. `score` is all-time wins, losses and ties."""

    name: str
    bet: int
    chips_tenths: int
    score: tuple[int, int, int]
    limit: int | None = None
    idle: bool = False


@dataclass(frozen=True, slots=True)
class PlayView:
    """`step` counts decisions so far. `story` is what the latest change brought about."""

    id: int
    step: int
    round: RoundView
    players: tuple[Player, ...]
    moves: tuple[Move, ...]
    story: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class TableView:
    """`waiting` are seated for round number `lobby`, and the one at index `host` may press Deal."""

    id: int
    lobby: int = 0
    waiting: tuple[Player, ...] = ()
    host: int = 0


@dataclass(frozen=True, slots=True)
class Screen:
    """A solo hand has no `table`. With no `session`, the hand is over or the table has closed."""

    mode: Mode
    settings: Settings
    channel: int
    play: PlayView | None
    table: TableView | None = None
    session: int | None = None
    message: int | None = None
    deadline: float | None = None
    commitment: str = ""

    @property
    def in_play(self) -> bool:
        return self.play is not None and not self.play.round.finished

    @property
    def shown_play(self) -> PlayView | None:
        """The round on the felt. A finished one gives way once somebody sits down for the next."""
        return None if self.table and self.table.waiting else self.play

    def differs_from(self, other: Screen) -> bool:
        """In what a player would see of the game."""
        return (self.play, self.table, self.deadline) != (other.play, other.table, other.deadline)
