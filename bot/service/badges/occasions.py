"""The occasions on which a badge can be earned. Each holds what a badge's condition may ask about."""

from typing import NamedTuple

from bot.core import Card, Mode, Move
from bot.core.state import Hand
from bot.store.podiums import Contest


class PlayedHand(NamedTuple):
    """One seat of a round that counts in the score. `won` are its winning hands, and `seats` the table's."""

    mode: Mode
    hands: tuple[Hand, ...]
    won: list[Hand]
    doubled: list[Hand]
    dealer_up: Card
    dealer_total: int
    seats: int


class GradedHand(NamedTuple):
    """The same seat once the coach has seen it: the moves that were right without a hint, and the run of such moves."""

    hands: tuple[Hand, ...]
    right_moves: list[Move]
    run: int


class DrillAnswer(NamedTuple):
    """An answer in a drill. `streak` includes it."""

    counting: bool
    streak: int
    learned_the_last: bool


class FinishedChallenge(NamedTuple):
    """A finished try at the daily challenge."""

    misses: int


class Medal(NamedTuple):
    """A place on a podium."""

    contest: Contest
    place: int


class SharpestInCup(NamedTuple):
    """A weekly cup in which this player's mistakes cost least."""


class WonDuel(NamedTuple):
    """A duel that ended with the larger stack."""


Occasion = PlayedHand | GradedHand | DrillAnswer | FinishedChallenge | Medal | SharpestInCup | WonDuel
