import pytest

from bot.coach.cells import CELLS, Cell, HandKind
from bot.coach.chart import RuleOfThumb, calculated, chart
from bot.coach.odds import Position
from bot.core import InputError, Mode, Move, Rules
from bot.core.cards import DECK
from bot.core.house_rules import PRESETS
from tests.coach.support import position
from tests.harness.support import mostly_slow

LETTERS = {"hit": "H", "stay": "S", "double": "D", "split": "P", "surrender": "R"}
ALL, PLAIN = tuple(Move), (Move.HIT, Move.STAY)

# The familiar chart for four to eight decks, against 2 to 10 and the ace; then where the other presets differ.
SHOE_GAME = {
    **{f"hard {total}": "HHHHHHHHHH" for total in range(5, 9)},
    "hard 9": "HDDDDHHHHH",
    "hard 10": "DDDDDDDDHH",
    "hard 11": "DDDDDDDDDH",
    "hard 12": "HHSSSHHHHH",
    "hard 13": "SSSSSHHHHH",
    "hard 14": "SSSSSHHHHH",
    "hard 15": "SSSSSHHHRH",
    "hard 16": "SSSSSHHRRR",
    **{f"hard {total}": "SSSSSSSSSS" for total in range(17, 21)},
    "soft 13": "HHHDDHHHHH",
    "soft 14": "HHHDDHHHHH",
    "soft 15": "HHDDDHHHHH",
    "soft 16": "HHDDDHHHHH",
    "soft 17": "HDDDDHHHHH",
    "soft 18": "SDDDDSSHHH",
    "soft 19": "SSSSSSSSSS",
    "soft 20": "SSSSSSSSSS",
    "pairs 2": "PPPPPPHHHH",
    "pairs 3": "PPPPPPHHHH",
    "pairs 4": "HHHPPHHHHH",
    "pairs 5": "DDDDDDDDHH",
    "pairs 6": "PPPPPHHHHH",
    "pairs 7": "PPPPPPHHHH",
    "pairs 8": "PPPPPPPPPP",
    "pairs 9": "PPPPPSPPSS",
    "pairs 10": "SSSSSSSSSS",
    "pairs A": "PPPPPPPPPP",
}
NO_SURRENDER = {"hard 15": "SSSSSHHHHH", "hard 16": "SSSSSHHHHH"}
FEW_DECKS = NO_SURRENDER | {
    "hard 9": "DDDDDHHHHH",
    "hard 11": "DDDDDDDDDD",
    "soft 14": "HHDDDHHHHH",
    "soft 19": "SSSSDSSSSS",
}
DIFFERENCES = {
    "strip": {},
    "atlantic": {},
    "downtown": FEW_DECKS | {"soft 18": "DDDDDSSHHH", "pairs 6": "PPPPPPHHHH", "pairs 7": "PPPPPPPHHH"},
    "single": FEW_DECKS
    | {"hard 8": "HHHDDHHHHH", "soft 13": "HHDDDHHHHH", "soft 17": "DDDDDHHHHH"}
    | {"pairs 2": "HPPPPPHHHH", "pairs 3": "HHPPPPHHHH", "pairs 4": "HHHDDHHHHH", "pairs 7": "PPPPPPHHSH"},
    "common": NO_SURRENDER | {"hard 11": "DDDDDDDDDD", "soft 18": "DDDDDSSHHH", "soft 19": "SSSSDSSSSS"},
    "european": NO_SURRENDER
    | {f"soft {total}": "HHHHHHHHHH" for total in range(13, 18)}
    | {"hard 11": "DDDDDDDDHH", "soft 18": "SSSSSSSHHH", "pairs 8": "PPPPPPPPHH", "pairs A": "PPPPPPPPPH"},
}


@pytest.mark.parametrize("preset", mostly_slow(PRESETS, quick=2))
def test_each_preset_has_its_well_known_chart(preset):
    rows = {
        f"{section} {name}": "".join(LETTERS[moves[0]] for moves in row.values())
        for section, rows in chart(PRESETS[preset]).to_json().items()
        for name, row in rows.items()
    }
    assert rows == SHOE_GAME | DIFFERENCES[preset]


def test_a_cell_lists_its_moves_as_far_as_hit_or_stay():
    listed = chart(Rules()).to_json()
    assert listed["hard"]["16"]["10"] == ["surrender", "hit"]
    assert listed["soft"]["18"]["3"] == ["double", "stay"]
    assert listed["pairs"]["8"]["A"] == ["split", "hit"]
    assert list(listed["hard"]["5"]) == list(listed["pairs"]) == [*map(str, range(2, 11)), "A"]


@pytest.mark.parametrize(
    ("asked", "available", "move"),
    [
        (position("AS 2S 5S", "4D"), ALL, Move.STAY),
        (position("6S 5S", "4D"), PLAIN, Move.HIT),
        (position("8S 8H", "KD"), (*PLAIN, Move.SURRENDER), Move.SURRENDER),
        (position("8S 8H", "KD", hands=4), ALL, Move.HIT),
        (position("AS AH", "8D"), PLAIN, Move.HIT),
        (position("AS AH", "8D", hands=2), (Move.STAY,), Move.STAY),
        (position("7S 7H 7D", "8D"), ALL, Move.STAY),
        (position("KS KH", "AD", insurance=True), ALL, Move.DECLINE),
    ],
)
def test_the_chart_has_a_move_for_any_position(asked, available, move):
    assert chart(Rules()).move(asked, available) is move


@pytest.mark.parametrize(
    ("hand", "up", "rule"),
    [
        ("10S 4S", "5D", RuleOfThumb(HandKind.HARD, Move.STAY, 13, 16, 2, 6)),
        ("10S 8S", "5D", RuleOfThumb(HandKind.HARD, Move.STAY, 17, 20, 2, 11)),
        ("8S 8H", "5D", RuleOfThumb(HandKind.PAIR, Move.SPLIT, 8, 8, 2, 11)),
        ("AS AH", "AD", RuleOfThumb(HandKind.PAIR, Move.SPLIT, 11, 11, 2, 11)),
        ("AS 7H", "3D", RuleOfThumb(HandKind.SOFT, Move.DOUBLE, 17, 18, 3, 6)),
        ("10S 4S 2S", "KD", RuleOfThumb(HandKind.HARD, Move.HIT, 12, 16, 7, 11, instead_of=Move.SURRENDER)),
        ("7S 7H 7D", "KD", None),
    ],
)
def test_the_rule_to_remember(hand, up, rule):
    assert chart(Rules()).rule(position(hand, up), ALL) == rule


@pytest.mark.parametrize("available", [ALL, PLAIN, (*PLAIN, Move.SURRENDER)])
def test_every_rule_is_true_of_the_chart(available):
    strategy, values = chart(Rules()), DECK[:10]
    hands = (Position(Mode.CASINO, Rules(), (a, b), up) for a in values for b in values for up in values)
    for cell, asked in {Cell.of(each): each for each in hands if each.total < 21}.items():
        rule = strategy.rule(asked, available)
        covered = [
            each
            for each in CELLS
            if each.kind is rule.kind and rule.low <= each.total <= rule.high and rule.low_up <= each.up <= rule.high_up
        ]
        assert cell in covered and rule.move is strategy.move(asked, available)
        assert {next(move for move in strategy.cells[each] if move in available) for each in covered} == {rule.move}


def test_cells_read_back_as_they_print():
    assert str(Cell.of(position("AS AH", "KD"))) == "pair:11:10"
    assert tuple(Cell.parse(str(cell)) for cell in CELLS) == CELLS
    with pytest.raises(InputError):
        Cell.parse("hard:22:10")


@pytest.mark.slow
def test_the_stored_chart_is_the_calculated_one():
    assert chart(Rules()) == calculated(Rules()), "run `python -m scripts.usual_chart`"
