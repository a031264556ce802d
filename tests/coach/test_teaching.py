import pickle
import random

import pytest

from bot.coach.advice import advise
from bot.coach.cells import Cell, HandKind
from bot.coach.chart import chart
from bot.coach.counting import Count
from bot.coach.odds import Position
from bot.coach.review import grade, review
from bot.core import FairShoe, Mode, Move, Rules, deal, legal_moves, step
from bot.core.cards import DECK
from bot.core.decisions import Actor, Decision
from tests.coach.support import cards, position
from tests.harness.support import played

LOW_CARDS = [card for card in DECK if 2 <= card.points <= 6] * 3


def last_verdict(stacked, moves, gone=None, teach=True, **options):
    decisions = [Decision(0, Move(move), Actor.PLAYER) for move in moves.split()]
    return review(played(stacked, **options), decisions, [None], gone, teach=teach)[-1]


@pytest.mark.parametrize("teach", [True, False])
def test_the_charts_move_is_never_wrong_on_a_fresh_shoe(teach):
    verdict = last_verdict("4S KD 7H 9C 5D", "hit hit", teach=teach)
    assert (verdict.best, verdict.chart_move, verdict.right, verdict.fine_point) == (Move.STAY, Move.HIT, True, True)
    assert verdict.drag > 0
    exact = last_verdict("4S KD 7H 9C 5D", "hit stay", teach=teach)
    assert (exact.right, exact.fine_point) == (True, False)


def test_a_mistake_gets_its_rule_and_cell():
    verdict = last_verdict("10S 5D 4H 9C", "hit")
    assert (verdict.right, verdict.fine_point, verdict.count) == (False, False, None)
    assert (verdict.rule.move, verdict.cell) == (Move.STAY, Cell(HandKind.HARD, 14, 5))


def test_grading_a_right_move_builds_no_chart():
    before = chart.cache_info()
    assert last_verdict("10S 5D 4H 9C", "stay", teach=False).right
    assert chart.cache_info() == before


def test_on_a_lasting_shoe_the_chart_is_wrong_past_a_major_index():
    verdict = last_verdict("10S 2D 2H 9C", "hit", LOW_CARDS)
    assert (verdict.chart_move, verdict.best, verdict.right, verdict.fine_point) == (Move.HIT, Move.STAY, False, False)
    assert (verdict.count, verdict.index.count) == (Count(61, 61 * 52 / 249), 3)
    early = last_verdict("10S 2D 2H 9C", "hit", ())
    assert (early.right, early.count.running, early.right_by_count) == (True, 1, False)


@pytest.mark.parametrize("teach", [True, False])
def test_what_the_indexes_say_is_right_whatever_the_exact_cards_prefer(teach):
    # Aces count against insurance, and sevens to nines not at all, though each that goes leaves more tens.
    no_aces, no_middles = cards("AS AH AC " * 5), cards("7S 8S 9S 7H 8H 9H " * 5)
    assert not last_verdict("10S AD 9H 9C", "insure", no_aces, teach).right
    declined = last_verdict("10S AD 9H 9C", "decline", no_middles, teach)
    assert (declined.best, declined.right, declined.right_by_count) == (Move.INSURE, True, True)
    insured = last_verdict("10S AD 9H 9C", "insure", [*LOW_CARDS[:40], *cards("KS KH QS QH " * 5)], teach)
    assert (insured.count.running, insured.best, insured.right_by_count) == (18, Move.DECLINE, True)


def test_a_rich_shoe_makes_insurance_right():
    verdict = last_verdict("10S AD 9H 9C", "insure", LOW_CARDS)
    assert (verdict.right, verdict.chart_move, verdict.right_by_count) == (True, Move.DECLINE, True)
    assert (verdict.rule, verdict.cell) == (None, None)


def test_a_hint_teaches_within_what_is_available():
    advice = advise(position("4S 7H 5D", "KD"), (Move.HIT, Move.STAY))
    assert (advice.best, advice.chart_move, advice.rule.move, advice.fine_point) == (
        Move.STAY,
        Move.HIT,
        Move.HIT,
        True,
    )
    short = advise(position("6S 5H", "6D"), (Move.HIT, Move.STAY))
    assert (short.best, short.rule.instead_of, short.fine_point) == (Move.HIT, Move.DOUBLE, False)


def test_the_other_games_have_no_chart():
    verdict = last_verdict("10S 5D 4H 9C", "hit", cards("2S"), mode="endless")
    assert (verdict.chart_move, verdict.rule, verdict.cell, verdict.count) == (None, None, None, None)


def test_any_round_can_be_hinted_reviewed_and_sent_to_another_process():
    dice, rules = random.Random(3), Rules(decks=1, resplit_aces=True, peek=False)
    for seed in range(5):
        gone = dice.choice([None, dice.sample(DECK, 25)])
        state = dealt = deal([10] * 7, FairShoe(bytes(32), [str(seed)], Mode.CASINO, 1, gone=gone or ()), rules=rules)
        decisions, hints = [], []
        while not state.finished:
            seat, legal = state.waiting[0], legal_moves(state)
            hints.append(advise(Position.of(state.view(), seat, gone), legal))
            assert set(hints[-1].values) == set(legal) and hints[-1].chart_move in legal
            decisions.append(Decision(seat, Move.SPLIT if Move.SPLIT in legal else dice.choice(legal), Actor.PLAYER))
            state, _ = step(state, decisions[-1].move)
        verdicts = review(pickle.loads(pickle.dumps(dealt)), decisions, [None] * 7, gone)
        assert [verdict.rule for verdict in verdicts] == [hint.rule for hint in hints]
        assert grade(dealt, verdicts, 0) == grade(dealt, review(dealt, decisions, [None] * 7, gone, teach=False), 0)
        sent = hints, verdicts, chart(rules)
        assert pickle.loads(pickle.dumps(sent)) == sent
