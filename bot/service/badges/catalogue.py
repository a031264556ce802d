"""Every badge, with its condition. To add one, declare it here and give it its words in `present/badge_words.py`.

Each can be earned with bets of 0. None is for the size of a bet, the number of hands or days in a row. A name is
stored, so keep it once it has been released.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, Generic, TypeVar

from bot.core import Mode, Move, Outcome
from bot.core.rules import MAX_SEATS
from bot.service.badges.occasions import (
    DrillAnswer,
    FinishedChallenge,
    GradedHand,
    Medal,
    Occasion,
    PlayedHand,
    SharpestInCup,
    WonDuel,
)
from bot.service.table_style import CardBack, Felt
from bot.store.podiums import Contest

RIGHT_RUN, DRILL_RUN, COUNTING_RUN = 20, 15, 5

On = TypeVar("On", bound=Occasion)


class Group(StrEnum):
    """The badges that share a page, a shape and a colour."""

    CARDS = auto()
    SKILL = auto()
    STUDY = auto()
    COMPANY = auto()


@dataclass(frozen=True, slots=True)
class Badge(Generic[On]):
    """A badge, which is earned on the first `occasion` that meets its `condition`."""

    name: str
    group: Group
    occasion: type[On]
    condition: Callable[[On], bool]
    unlocks: Felt | CardBack | None = None


def _is_natural(played: PlayedHand) -> bool:
    hand = played.hands[0]
    return played.mode.game.has_blackjack and hand.total == 21 and len(hand.cards) == 2 and len(played.hands) == 1


def _is_five_card_21(played: PlayedHand) -> bool:
    return any(hand.total == 21 and len(hand.cards) >= 5 for hand in played.hands)


def _is_three_sevens(played: PlayedHand) -> bool:
    return any(hand.total == 21 and all(card.rank == "7" for card in hand.cards) for hand in played.hands)


def _is_photo_finish(played: PlayedHand) -> bool:
    return played.dealer_total == 20 and any(hand.outcome is Outcome.WIN for hand in played.won)


def _outwaited_the_dealer(played: PlayedHand) -> bool:
    is_weak = played.dealer_total > 21 and 2 <= played.dealer_up.points <= 6
    return is_weak and any(12 <= hand.total <= 16 and not hand.soft for hand in played.won)


def _is_right_soft_double(graded: GradedHand) -> bool:
    has_ace = any(card.rank == "A" for card in graded.hands[0].cards[:2])
    return has_ace and len(graded.hands) == 1 and Move.DOUBLE in graded.right_moves


BADGES: tuple[Badge[Any], ...] = (
    Badge("natural", Group.CARDS, PlayedHand, _is_natural, CardBack.SAPPHIRE),
    Badge("endless", Group.CARDS, PlayedHand, lambda played: played.mode is Mode.ENDLESS and bool(played.won)),
    Badge("simple", Group.CARDS, PlayedHand, lambda played: played.mode is Mode.SIMPLE and bool(played.won)),
    Badge("photo-finish", Group.CARDS, PlayedHand, _is_photo_finish),
    Badge("high-five", Group.CARDS, PlayedHand, _is_five_card_21, CardBack.ONYX),
    Badge("sevens", Group.CARDS, PlayedHand, _is_three_sevens),
    Badge("double-down", Group.SKILL, PlayedHand, lambda played: any(hand in played.won for hand in played.doubled)),
    Badge("nerves", Group.SKILL, PlayedHand, _outwaited_the_dealer),
    Badge("clean-sweep", Group.SKILL, PlayedHand, lambda played: len(played.won) == len(played.hands) > 1),
    Badge("wise-retreat", Group.SKILL, GradedHand, lambda graded: Move.SURRENDER in graded.right_moves),
    Badge("soft-touch", Group.SKILL, GradedHand, _is_right_soft_double),
    Badge("by-the-book", Group.SKILL, GradedHand, lambda graded: graded.run >= RIGHT_RUN, Felt.OCEAN),
    Badge("challenger", Group.STUDY, FinishedChallenge, lambda _: True),
    Badge("graduate", Group.STUDY, DrillAnswer, lambda answer: answer.learned_the_last),
    Badge("quick-study", Group.STUDY, DrillAnswer, lambda answer: answer.streak >= DRILL_RUN),
    Badge("counter", Group.STUDY, DrillAnswer, lambda answer: answer.counting and answer.streak >= COUNTING_RUN),
    Badge("perfect-ten", Group.STUDY, FinishedChallenge, lambda tried: not tried.misses, Felt.VIOLET),
    Badge("sharpest", Group.STUDY, SharpestInCup, lambda _: True),
    Badge("good-company", Group.COMPANY, PlayedHand, lambda played: played.seats > 1, CardBack.EMERALD),
    Badge("full-table", Group.COMPANY, PlayedHand, lambda played: played.seats == MAX_SEATS),
    Badge("duelist", Group.COMPANY, WonDuel, lambda _: True),
    Badge("podium", Group.COMPANY, Medal, lambda _: True, Felt.WINE),
    Badge("champion", Group.COMPANY, Medal, lambda medal: medal == (Contest.TOURNAMENT, 1)),
    Badge("cup", Group.COMPANY, Medal, lambda medal: medal == (Contest.CUP, 1)),
)
BY_NAME = {badge.name: badge for badge in BADGES}
UNLOCKED_BY = {badge.unlocks: badge.name for badge in BADGES if badge.unlocks}
_BY_OCCASION = {badge.occasion: [each for each in BADGES if each.occasion is badge.occasion] for badge in BADGES}


def met_by(occasion: Occasion) -> list[str]:
    """The badges whose conditions hold, whether or not the player has them."""
    return [badge.name for badge in _BY_OCCASION[type(occasion)] if badge.condition(occasion)]
