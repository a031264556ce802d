"""What a game's message shows: one type for each state. Nothing here holds a hole card, a shoe or a secret."""

from dataclasses import replace
from typing import Any

from bot.service.views.common import LAST_REVISION, Address, Clock, Offer, Play, Player, ShoeState
from bot.service.views.contests import (
    ENTRANTS_NAMED,
    Contender,
    Duellist,
    DuelStage,
    DuelView,
    EntrantView,
    Rival,
    Stage,
    TournamentView,
)
from bot.service.views.solo import CountCheck, PracticeView, SoloHandView, SoloResultView
from bot.service.views.tables import ClosedTableView, LobbyView, TableRoundView

__all__ = [
    "ENTRANTS_NAMED",
    "LAST_REVISION",
    "Address",
    "Clock",
    "ClosedTableView",
    "Contender",
    "CountCheck",
    "DuelStage",
    "DuelView",
    "Duellist",
    "EntrantView",
    "LobbyView",
    "Offer",
    "Play",
    "Player",
    "PracticeView",
    "Rival",
    "ShoeState",
    "SoloHandView",
    "SoloResultView",
    "Stage",
    "TableRoundView",
    "TournamentView",
    "View",
    "play_of",
    "with_badges",
]

View = (
    DuelView
    | SoloHandView
    | SoloResultView
    | PracticeView
    | TableRoundView
    | LobbyView
    | ClosedTableView
    | TournamentView
    | EntrantView
)


def play_of(view: View) -> Play | None:
    """The round that a view shows, whether it is in play or the last result."""
    play: Play | None = getattr(view, "play", None) or getattr(view, "last", None)
    return play


def with_badges(view: View, round_id: int, position: int, names: tuple[str, ...]) -> View | None:
    """The view with these added to a seat's badges. None if it shows another round, or names them already."""
    play = play_of(view)
    if play is None or play.id != round_id or set(names) <= set(named := play.badges.get(position, ())):
        return None
    play = replace(play, badges={**play.badges, position: (*named, *names)})
    change: dict[str, Any] = {"play" if hasattr(view, "play") else "last": play}
    return replace(view, **change)
