import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core import (
    FairShoe,
    IllegalMove,
    Mode,
    Move,
    Phase,
    Rules,
    StackedShoe,
    deal,
    legal_moves,
    limit_move,
    replay,
    step,
    to_record,
)
from bot.core.engine import cost_tenths
from bot.core.house_rules import HOUSE_RULES

RULES = st.builds(Rules, **{name: st.sampled_from(rule.values) for name, rule in HOUSE_RULES.items()})


@st.composite
def rounds(draw):
    """Every state of one round, and the move made in each."""
    mode, rules = draw(st.sampled_from([*Mode, Mode.CASINO, Mode.CASINO])), draw(RULES)
    bets = draw(st.lists(st.integers(0, 10_000), min_size=1, max_size=7))
    states, moves = [deal(bets, FairShoe(draw(st.binary(min_size=4)), (), mode, rules.decks), mode, rules)], []
    while not states[-1].finished:
        legal = legal_moves(states[-1])
        moves.append(draw(st.sampled_from([Move.SPLIT] * 4 * (Move.SPLIT in legal) + list(legal))))
        states.append(step(states[-1], moves[-1])[0])
    return states, moves


@given(rounds())
def test_chips_are_conserved(round_):
    states, moves = round_
    end = states[-1]
    paid_in = [seat.bet * 10 for seat in end.seats]
    for state, move in zip(states, moves, strict=False):
        paid_in[state.waiting[0]] += cost_tenths(state.seats[state.waiting[0]], move)
    back = {"blackjack": 10 + end.rules.blackjack_tenths, "win": 20, "tie": 10, "surrender": 5, "lose": 0, "bust": 0}
    for seat, staked in zip(end.seats, paid_in, strict=True):
        insurance = 15 * seat.bet if seat.insured and end.view().dealer_blackjack else 0
        assert seat.staked_tenths == staked
        assert staked + seat.net_tenths == insurance + sum(hand.bet * back[hand.outcome] for hand in seat.hands)


@given(rounds())
def test_every_card_drawn_is_in_exactly_one_hand(round_):
    end = round_[0][-1]
    held = [*end.dealer, *(card for seat in end.seats for hand in seat.hands for card in hand.cards)]
    assert sorted(map(str, held)) == sorted(map(str, end.cards))


@given(rounds())
def test_only_legal_moves_are_taken(round_):
    for state in round_[0]:
        legal = legal_moves(state)
        assert bool(legal) != state.finished
        assert state.finished or limit_move(state, 20) in legal
        for move in Move:
            if move in legal:
                assert step(state, move)[0].moves.count(move) == state.moves.count(move) + 1
            else:
                with pytest.raises(IllegalMove):
                    step(state, move)


@given(rounds())
def test_a_record_replays_to_itself(round_):
    record = to_record(round_[0][-1])
    assert replay(record) == record


@given(rounds(), st.data())
def test_no_view_depends_on_the_hole_card(round_, data):
    states, moves = round_
    end = states[-1]
    cards = list(end.cards)
    cards[2 * len(end.seats) + 1] = data.draw(st.sampled_from(end.mode.deck))
    twin = deal([seat.bet for seat in end.seats], StackedShoe(cards + list(end.mode.deck)), end.mode, end.rules)
    for state, move in zip(states, moves, strict=False):
        if twin.finished:  # Only the peek may tell the two apart.
            assert end.rules.peek
            assert twin.view().dealer_blackjack and state.phase is Phase.PLAYING and not state.plays
            return
        assert (twin.view(), twin.events, repr(twin)) == (state.view(), state.events, repr(state))
        twin, _ = step(twin, move)
