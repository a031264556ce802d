"""Looking up a hand that a player has typed, like `A7` against `9`."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

from bot.coach.advice import Advice, advise
from bot.coach.odds import Position
from bot.core import Card, InputError, Mode, Move, Rules
from bot.core.cards import DECK, RANK_WORDS, count
from bot.service.refusals import ImpossibleHand, UnreadableHand

_RANKS = {card.rank.lower(): card for card in DECK[:13]}
_RANKS |= {word.lower(): card for word, card in zip(RANK_WORDS, DECK[:13], strict=True)}
_RANKS |= {"t": _RANKS["10"], "1": _RANKS["a"], "11": _RANKS["a"]}
_ANY_RANK = "|".join(sorted(_RANKS, key=len, reverse=True))
_ANY_WORD = "|".join(RANK_WORDS).lower()  # The s of `ace six` is no spade.
_CARD = re.compile(rf"[\s,+/&-]*({_ANY_RANK})(?:(?={_ANY_WORD})|[shdc♠♥♦♣])?")
_TOTAL = re.compile(r"(?:(?P<soft>soft|s)|hard|h)?\s*(?P<total>[0-9]{1,2})")
_PAIR = re.compile(rf"(?:(?:a )?pair of )?(?!1+'?s)(?P<rank>{_ANY_RANK})(?:'|(?<=six)e)?s")
_TWO_DIGITS = re.compile("[3-9][2-9]")  # Too high even for a bust, so two cards.
_PLAIN_MOVES = (Move.HIT, Move.STAY)


class Lookup(NamedTuple):
    """The coach's advice, and the best move where that one is a double, a split or a surrender and is not offered."""

    advice: Advice
    fallback: Move | None


def look_up(hand: str, up: str, rules: Rules) -> Lookup:
    """Advice on a typed hand: the chart's move for a total, and the exact best for cards. Slow: give it to a worker."""
    dealer = _read_cards(_plain(up))
    if len(dealer) != 1:
        raise UnreadableHand
    positions = (Position(Mode.CASINO, rules, cards, dealer[0]) for cards in _hands_meant(_plain(hand)))
    advised = [advise(position, tuple(Move)) for position in positions if _is_possible(position)]
    if not advised:
        raise ImpossibleHand
    advice = next((each for each in advised if each.best is each.chart_move), advised[0])
    others = [move for move in advice.values if move is not advice.best]
    return Lookup(advice, None if advice.best in _PLAIN_MOVES else others[0])


def _plain(typed: str) -> str:
    """Typed text in lower case, with full-width letters made narrow and emoji marks taken off the suits."""
    return re.sub("[\ufe0e\ufe0f]", "", unicodedata.normalize("NFKC", typed)).lower().strip()


def _hands_meant(typed: str) -> list[tuple[Card, ...]]:
    if pair := _PAIR.fullmatch(typed):
        return [(_RANKS[pair["rank"]],) * 2]
    if (total := _TOTAL.fullmatch(typed)) and not _TWO_DIGITS.fullmatch(typed):
        return _hands_of(int(total["total"]), soft=bool(total["soft"]))
    if len(cards := _read_cards(typed)) < 2:
        raise UnreadableHand
    return [cards]


def _read_cards(typed: str) -> tuple[Card, ...]:
    if _CARD.sub("", typed):
        raise UnreadableHand
    return tuple(_RANKS[rank] for rank in _CARD.findall(typed))


def _hands_of(total: int, *, soft: bool) -> list[tuple[Card, ...]]:
    """Hands with that total, as simple as can be: two cards that are no pair, or else three, or else the pair."""
    two, three = (list(_making(total, soft, size)) for size in (2, 3))
    return [cards for cards in two if cards[0] != cards[1]] or three[:1] or two


def _making(total: int, soft: bool, size: int) -> Iterator[tuple[Card, ...]]:
    hands = combinations_with_replacement(reversed(DECK[:10]), size)
    return (cards for cards in hands if count(cards, soft_aces=True) == (total, soft))


def _is_possible(position: Position) -> bool:
    try:
        position.check()
    except InputError:
        return False
    return True
