"""A move together with who made it, which is what a review needs to judge it."""

from dataclasses import dataclass
from enum import StrEnum

from bot.core.rules import Move


class Actor(StrEnum):
    """Who or what made a move."""

    PLAYER = "player"
    HINTED = "hinted"
    LIMIT = "limit"
    SET_LIMIT = "set-limit"  # The first move of a limit that the player chose in mid-hand, unless HINTED.
    CLOCK = "clock"
    FUNDS = "funds"  # Insurance, declined for a player who could not pay for it.

    @property
    def is_player(self) -> bool:
        return self in (Actor.PLAYER, Actor.HINTED, Actor.SET_LIMIT)


@dataclass(frozen=True, slots=True)
class Decision:
    """One move of one seat, and who made it.

    `short` says that the player could not have afforded to raise the stake.
    """

    seat: int
    move: Move
    actor: Actor
    short: bool = False
