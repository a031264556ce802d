import pytest

from bot.core import InputError, Mode, Rules, deal, limit_move, step, to_record
from bot.core.cards import DECK, Card
from bot.core.proof import ShoeChecker, to_proof, verify
from bot.core.shoe import ShoeSpec
from bot.core.shuffling import shuffle_is_due, stake_brings_shuffle
from tests.core.support import check_as_documented


def shoe_round(number, gone, shoe_id="1", decks=2, seats=1, mode=Mode.CASINO):
    spec = ShoeSpec(number.to_bytes(32), ("7",), mode, decks, tuple(map(Card.parse, gone)))
    state = deal([10] * seats, spec.make(), mode, Rules(decks))
    while not state.finished:
        state, _ = step(state, limit_move(state, 16))
    return to_record(state) | {"proof": to_proof(spec.secret, spec.seeds, shoe_id, spec.gone)}


def dealt_by(record):
    return record["proof"]["gone"] + record["cards"]


def whole_shoe(first_number=0, shoe_id="1"):
    records = [shoe_round(first_number, [], shoe_id)]
    while not shuffle_is_due(2, len(gone := dealt_by(records[-1]))):
        records.append(shoe_round(first_number + len(records), gone, shoe_id))
    return records


def check_all(records, checker=None):
    checker = checker or ShoeChecker()
    for record in records:
        assert verify(record)
        checker.check(record)


@pytest.mark.parametrize(("decks", "cut"), [(1, 26), (2, 52), (3, 117), (6, 234), (8, 312)])
def test_the_shuffle_comes_at_the_cut(decks, cut):
    assert (shuffle_is_due(decks, cut - 1), shuffle_is_due(decks, cut)) == (False, True)


@pytest.mark.parametrize(
    ("stake", "smallest", "shuffles"), [(80, 10, False), (81, 10, True), (1, 0, True), (0, 0, False), (0, 10, False)]
)
def test_a_steep_raise_brings_a_shuffle(stake, smallest, shuffles):
    assert stake_brings_shuffle(stake, smallest) is shuffles


def test_only_a_lasting_shoe_adds_to_the_proof():
    assert set(to_proof(bytes(32), [])) == {"secret", "commitment", "seeds"}
    assert to_proof(bytes(32), [], 5).items() >= {"shoe": "5"}.items()
    assert to_proof(bytes(32), [], 5)["gone"] == []


@pytest.mark.parametrize(
    "change",
    [
        {"gone": []},
        {"gone": None},
        {"gone": "AS"},
        {"gone": ["1X"]},
        {"gone": ["7"]},
        {"gone": [["AS"]]},
        {"gone": ["AS", "AS", "AS"]},
        {"shoe": None},
        {"shoe": []},
        {"shoe": True},
    ],
)
def test_a_changed_shoe_fails_the_proof(change):
    record = whole_shoe()[3]
    record["proof"].update(change)
    with pytest.raises(InputError):
        verify(record)


def test_only_casino_has_a_shoe():
    with pytest.raises(InputError, match="endless has none"):
        verify(shoe_round(1, [], mode=Mode.ENDLESS))


def test_an_export_may_skip_repeat_and_interleave_rounds():
    first, second = whole_shoe(), whole_shoe(100, "2")
    through_the_end = shoe_round(9, map(str, DECK[:40]), "3", decks=1, seats=7)
    assert len(dealt_by(through_the_end)) > 52
    mixed = [record for pair in zip(first[1::2], second, strict=False) for record in pair]
    records = [*mixed, through_the_end, shoe_round(8, [], None), *mixed, through_the_end]
    check_all(records)
    assert check_as_documented(records).stdout.count("fair") == len(records)


@pytest.mark.parametrize(
    "cheat",
    [
        lambda dealt: [],
        lambda dealt: dealt[:-1],
        lambda dealt: dealt[1:],
        lambda dealt: dealt[::-1],
        lambda dealt: whole_shoe()[2]["proof"]["gone"],
    ],
)
def test_a_gone_that_does_not_go_on_fails(cheat):
    records, checker = whole_shoe(), ShoeChecker()
    cheated = shoe_round(99, cheat(dealt_by(records[2])))
    with pytest.raises(InputError, match="does not go on"):
        check_all([*records[:3], cheated], checker)
    check_all(records[3:], checker)  # The honest rounds after it are not blamed.
    assert check_as_documented([*records[:3], cheated]).returncode == 1


def test_two_rounds_cannot_share_cards():
    record, checker = whole_shoe()[1], ShoeChecker()
    checker.check(record)
    with pytest.raises(InputError, match="does not go on"):
        checker.check(record | {"proof": record["proof"] | {"commitment": "0" * 64}})


def test_a_shoe_keeps_its_decks():
    first = whole_shoe()[0]
    with pytest.raises(InputError, match="decks"):
        check_all([first, shoe_round(1, dealt_by(first), decks=3)])


def test_the_shoes_longest_idle_are_forgotten():
    checker, busy = ShoeChecker(most_shoes=2), whole_shoe()
    check_all([busy[0], shoe_round(1, [], "idle"), busy[1], shoe_round(2, [], "new")], checker)
    with pytest.raises(InputError):
        checker.check(shoe_round(3, []))
    checker.check(shoe_round(3, [], "idle"))
