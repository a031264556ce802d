from collections import Counter

import pytest

from bot.core import FairShoe, InputError, Mode, Rules, deal, limit_move, step, to_record
from bot.core.proof import to_proof, verify
from tests.core.support import check_as_documented
from tests.harness.support import data_lines


def proved_round(seed=1, mode=Mode.CASINO, decks=6):
    secret, seeds = seed.to_bytes(32), ["123", "456"]
    state = deal([10, 20], FairShoe(secret, seeds, mode, decks), mode, Rules(decks))
    while not state.finished:
        state, _ = step(state, limit_move(state, 16))
    return to_record(state) | {"id": str(seed), "proof": to_proof(secret, seeds)}


# Chi-squared at p = 0.001, for 51 and 9 degrees of freedom.
@pytest.mark.parametrize(("mode", "critical"), [(Mode.CASINO, 87.97), (Mode.ENDLESS, 87.97), (Mode.SIMPLE, 27.88)])
def test_the_draw_is_uniform_at_each_position(mode, critical):
    shoes = [FairShoe(bytes(32), [str(seed)], mode, 1) for seed in range(5_200)]
    for position in (0, 3, 7):
        seen, expected = Counter(shoe.card(position) for shoe in shoes), len(shoes) / len(mode.deck)
        assert sum((seen[card] - expected) ** 2 / expected for card in mode.deck) < critical


def test_the_draw_never_changes():
    """Open rounds and old proofs depend on it."""
    shoe = FairShoe(bytes(range(32)), ["42"])
    assert " ".join(str(shoe.card(n)) for n in range(6)) == "5C AH 5H 5C 7C 7H"


@pytest.mark.parametrize(
    "tamper",
    [
        lambda record: record["cards"].reverse(),
        lambda record: record["cards"].append("2S"),
        lambda record: record["dealer"].reverse(),
        lambda record: record["moves"].append("stay"),
        lambda record: record["rules"].update(decks=5),
        lambda record: record["seats"][1].update(net=999),
        lambda record: record["seats"][1].pop("net"),
        lambda record: record["seats"][0]["hands"][0].update(outcome="surrender"),
        lambda record: record["seats"][0]["hands"][0]["cards"].reverse(),
        lambda record: record["proof"].update(commitment="0" * 64),
        lambda record: record["proof"].update(to_proof(bytes(32), ["123", "456"])),
        lambda record: record["proof"]["seeds"].reverse(),
        lambda record: record.update(proof={}),
    ],
)
def test_any_change_fails_the_proof(tamper):
    record = proved_round()
    assert verify(record) is True
    tamper(record)
    with pytest.raises(InputError):
        verify(record)


def test_a_round_with_no_proof_is_no_failure():
    assert {verify(record) for record in data_lines("rounds.jsonl")} == {False}


def test_the_checker_in_the_docs_agrees_with_the_bot():
    records = [proved_round(seed, mode, decks) for seed in range(10) for mode in Mode for decks in (1, 6)]
    assert check_as_documented(records).stdout.count("fair") == len(records)
    records[0]["cards"].reverse()
    assert check_as_documented(records).returncode == 1
