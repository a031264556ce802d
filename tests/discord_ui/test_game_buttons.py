"""The place of a button just pressed never turns into a different move, deal or stake."""

import itertools
from dataclasses import replace

import pytest

from bot.core import FairShoe, Mode, Move, deal, legal_moves, step
from bot.present import terms
from bot.present.language import ENGLISH
from tests.present.screens import buttons_of, view_of

HARMLESS = {"Hint", "Review", "Daily chips"}


def layout(view):
    rows = buttons_of(view, ENGLISH)
    return [[(each.label, not each.disabled) for each in row] for row in rows]


def screens(state):
    """Every way in which this state can be shown."""
    view = view_of(state)
    yield view
    if state.finished and len(state.seats) == 1:
        yield replace(view, offer=replace(view.offer, daily_now=True))
    elif state.finished:
        yield replace(view, seated=view.last.players)


def is_safe(before, label, after):
    """Buttons differ in width, so a row must keep its costly labels in place, or have none that can be pressed."""
    (row,) = (number for number, buttons in enumerate(before) if (label, True) in buttons)
    pairs = itertools.zip_longest(before[row], after[row], fillvalue=("", False))
    unmoved = len(list(itertools.takewhile(lambda pair: pair[0][0] == pair[1][0], pairs)))
    return len(before) == len(after) and all(name in HARMLESS or not on for name, on in after[row][unmoved:])


@pytest.mark.parametrize("bets", [[10], [10, 10]], ids=["solo", "table"])
@pytest.mark.parametrize("mode", Mode)
def test_a_second_tap_finds_the_same_button_or_nothing_costly(mode, bets):
    pressed, endings = set(), []
    for seed in range(120):
        state = deal(bets, FairShoe(bytes(32), [str(seed)], mode), mode)
        for ending in endings[-3:]:
            assert is_safe(ending, "Deal", layout(view_of(state)))
        while not state.finished:
            before, afters = layout(view_of(state)), {move: step(state, move)[0] for move in legal_moves(state)}
            for move, after in afters.items():
                pressed.add(move)
                for view in screens(after) if len(bets) == 1 else [view_of(after)]:
                    assert is_safe(before, terms.move(move, ENGLISH), layout(view))
            state = afters.get(Move.SPLIT) or afters[list(afters)[seed % len(afters)]]
        endings.append(layout(list(screens(state))[-1]))
    assert pressed == set(mode.game.moves)


def test_the_check_itself_catches_the_old_layout():
    assert not is_safe([[("Hit", True), ("Stay", True)]], "Hit", [[("Deal", True), ("Review", True)]])
