"""A lasting shoe, and a player's own seed. These deals are real."""

import json

import pytest

from bot.coach.counting import hi_lo
from bot.core import Card, FairShoe
from bot.core.proof import verify


@pytest.fixture
async def lasting(club):
    panel = await club.configure("Lasting shoe: off")
    assert "counts cards can slowly beat this game" in panel.text
    await club.configure("Decks: 6", decks="1")


async def finish(hand, *people):
    for label in ("No insurance", "Stay"):
        for person in people:
            if label in hand.buttons and (label != "Stay" or len(people) == 1 or f"{person.name}'s turn" in hand.text):
                await person.press(hand, label)


async def again(person, hand, bet=None):
    if bet is not None:
        await person.fill(hand, "Bet…", bet=str(bet))
    await person.press(hand, "Deal")
    await finish(hand, person)
    return hand.text


async def test_a_shoe_lasts_to_its_cut_card_and_each_round_is_proved(club, lasting, cli):
    hand = await club.ann.run("start")
    assert "A fresh shoe was shuffled" in hand.text
    await finish(hand, club.ann)
    announced = [False] + ["ran low" in await again(club.ann, hand) for _ in range(9)]
    records, gone = club.exported(), []
    for record, shuffled in zip(records, announced, strict=True):
        assert shuffled == (len(gone) >= 26)
        gone = [] if shuffled else gone
        assert verify(record) and record["proof"]["gone"] == gone
        gone = gone + record["cards"]
    assert len({record["proof"]["shoe"] for record in records}) == 1 + sum(announced) > 1
    assert f"{52 - len(gone)} cards" in hand.text
    assert cli("verify", stdin="\n".join(map(json.dumps, records))).status == 0
    assert "fresh shoe" in (await club.ann.run("start")).text


async def test_a_jump_in_the_stake_or_a_change_of_rules_brings_a_shuffle(club, lasting):
    await club.configure("Decks: 1", decks="8")
    hand = await club.ann.run("start", bet="0")
    await finish(hand, club.ann)
    assert ["A bet jumped" in await again(club.ann, hand, bet) for bet in (0, 10, 80, 81, 20, 160, 161)] == [
        *(False, True, False, True),
        *(False, False, True),
    ]
    await club.configure("Surrender: on")
    assert "The rules changed" in await again(club.ann, hand, 10)
    await club.configure("Lasting shoe: on")
    assert "shoe" not in (await again(club.ann, hand)).lower() and "shoe" not in club.exported()[-1]["proof"]


async def test_one_who_joins_in_mid_shoe_counts_from_the_table_minimum(club, lasting):
    await club.configure("Decks: 1", decks="8")
    table = await club.ann.run("table", bet="200")
    await club.ann.press(table, "Deal")
    await finish(table, club.ann)
    await club.ben.fill(table, "Bet…", bet="80")
    assert "shuffle first" not in table.text
    await club.ann.press(table, "Join")
    assert "was shuffled" not in table.text
    await finish(table, club.ann, club.ben)
    await club.ann.press(table, "Join")
    await club.ben.fill(table, "Bet…", bet="81")
    assert "brings a shuffle first" in table.text and club.ben.funds[1] == 81  # Every seat is in, but the cards wait.
    await club.ben.press(table, "Deal")
    assert "A bet jumped" in table.text


async def test_a_hint_and_a_review_give_the_count_of_all_that_was_seen(club, lasting):
    await club.configure("Decks: 1", decks="8")
    hand = await club.ann.run("start")
    await finish(hand, club.ann)
    while "Stay" not in hand.buttons:
        await finish(hand, club.ann)
        await club.ann.press(hand, "Deal")
    hint = (await club.ann.press(hand, "Hint")).text
    await club.ann.press(hand, "Stay")
    record = club.exported()[-1]
    running = sum(hi_lo(Card.parse(card)) for card in record["proof"]["gone"] + record["cards"][:3])
    said = f"Running count {running:+}," if running else "Running count 0,"
    review = await club.ann.press(hand, "Review")
    assert said in hint and said in review.text
    await club.ann.press(review, "Proof")
    await club.ann.press(review, "Check it yourself")
    assert " ".join(record["proof"]["gone"]) in review.text


async def test_a_players_own_seed_deals_that_one_hand(club):
    hand = await club.ann.run("start", seed=999_999_999_999_999)
    await finish(hand, club.ann)
    await again(club.ann, hand)
    first, second = (record["proof"] for record in club.exported())
    assert first["seeds"] == ["999999999999999"] != second["seeds"]
    assert str(FairShoe(bytes.fromhex(first["secret"]), first["seeds"]).card(0)) == club.exported()[0]["cards"][0]


@pytest.mark.both_engines
async def test_the_charts_move_is_right_on_a_lasting_shoe_that_was_just_shuffled(club, lasting):
    hand = await club.ann.deal("10S 4D 2H 10C 10D", "Stay")
    review = (await club.ann.press(hand, "Review")).text
    assert "✗" not in review and "A fine point: the chart says Stay" in review
