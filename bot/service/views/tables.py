"""The views of a shared table."""

from dataclasses import dataclass

from bot.service.views.common import BaseView, Play, Player, TimedView
from bot.store.rounds import Shuffle


@dataclass(frozen=True, slots=True, kw_only=True)
class _OpenTableView(TimedView):
    """A shared table that is open."""

    table: int
    lobby: int
    joined: tuple[Player, ...] = ()  # Their bets are down for the next deal.
    can_join: bool = True
    returned: tuple[Player, ...] = ()  # Their bets were outside new limits, and went back.


@dataclass(frozen=True, slots=True, kw_only=True)
class TableRoundView(_OpenTableView):
    """A table while a round is played."""

    play: Play


@dataclass(frozen=True, slots=True, kw_only=True)
class LobbyView(_OpenTableView):
    """A table between rounds: who has joined the next, and the last result."""

    last: Play | None
    last_set_aside: bool = False
    awaited: tuple[str, ...] = ()  # They have a seat, and have yet to join.
    host: str = ""  # Who may deal the first round.
    shuffle: Shuffle | None = None  # Why a lasting shoe would be shuffled for these bets.


@dataclass(frozen=True, slots=True, kw_only=True)
class ClosedTableView(BaseView):
    """A table that has closed, with its last result."""

    last: Play | None
    new_season: bool = False
