"""A game shows only buttons that work, in two rows, with nothing costly where a slow second tap would land."""

import itertools
from dataclasses import replace

import pytest

from bot.core import FairShoe, Mode, Move, deal, legal_moves, step
from bot.present import terms
from bot.present.language import ENGLISH
from bot.service.settings import Settings
from tests.present.screens import buttons_of, view_of

HARMLESS = {"Hint", "Rules", "Review", "Daily chips", "Less", "More", "Bet…", "Set limit"}


def layout(view):
    rows = buttons_of(view, ENGLISH)
    assert len(rows) <= 2 and not any(each.disabled for row in rows for each in row)
    return [[each.label for each in row] for row in rows]


def is_safe(before, label, after):
    """Whether the button in the place of the one that was pressed is harmless, if there is one."""
    ((row, place),) = ((number, labels.index(label)) for number, labels in enumerate(before) if label in labels)
    return all(each in HARMLESS for each in itertools.chain(*(labels[place : place + 1] for labels in after[row:][:1])))


@pytest.mark.parametrize("hints", [True, False])
@pytest.mark.parametrize("mode", Mode)
def test_no_move_turns_into_a_deal_and_no_deal_into_a_move(mode, hints):
    pressed, results, settings = set(), [], Settings(hints=hints)
    for seed in range(120):
        state = deal([10], FairShoe(bytes(32), [str(seed)], mode), mode)
        for result in results[-3:] if not state.finished else ():
            assert is_safe(result, "Deal 10", layout(view_of(state, settings=settings)))
        while not state.finished:
            before = layout(view_of(state, settings=settings))
            afters = {move: step(state, move)[0] for move in legal_moves(state)}
            for move, after in afters.items():
                pressed.add(move)
                if after.finished:
                    view = view_of(after)
                    for shown in (view, replace(view, offer=replace(view.offer, daily_now=True))):
                        assert is_safe(before, terms.move(move, ENGLISH), layout(shown))
            state = afters.get(Move.SPLIT) or afters[list(afters)[seed % len(afters)]]
        results.append(layout(view_of(state)))
    assert pressed == set(mode.game.moves)


def test_the_check_itself_catches_a_deal_under_hit():
    assert not is_safe([["Hit", "Stay"]], "Hit", [["Deal 10", "Review"]])
