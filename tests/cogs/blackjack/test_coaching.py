import hashlib
import re

import pytest

from bot.core.proof import verify
from tests.harness.support import stored


def promised(seen):
    return re.search("[0-9a-f]{32,}", seen.text)[0]


async def finish(person, hand):
    while label := next((each for each in ("No insurance", "Stay") if each in hand.buttons), None):
        await person.press(hand, label)


async def test_a_hint_is_private_in_chips_and_blind_to_the_hole_card(club):
    first = await club.ann.press(await club.ann.deal("10S KD 6H 9C 5S", bet="100"), "Hint")
    second = await club.ben.press(await club.ben.deal("10S KD 6H 2C KS", bet="100"), "Hint")
    assert first.private and first.text == second.text
    for line in ("Best move: Surrender", "Surrender: -50.00", "Hit: -53.47", "Stay: -54.10", "busting if you hit: 61."):
        assert line in first.text


async def test_hints_cover_insurance_limits_and_what_is_affordable(club):
    assert "Best move: No insurance" in (await club.ann.press(await club.ann.deal("10S AD 9H KC"), "Hint")).text
    assert "Best limit: 15" in (await club.ben.press(await club.ben.deal("2S KD 3H 9C", mode="endless"), "Hint")).text
    broke = await club.boss.press(await club.boss.deal("6S 6D 5H 10C", bet="all"), "Hint")
    assert "Best move: Hit" in broke.text and "- Double" not in broke.text


async def test_history_pages_and_reviews(club):
    assert "No rounds" in (await club.ann.run("history")).text
    await club.ann.deal("6S 6D 5H 10C 9D 10S", "Hit", "Stay", bet="100")
    for _ in range(5):
        await club.ann.deal("AS 9C KH 7D")
    history = await club.ann.run("history")
    assert history.private and history.buttons == ["1", "2", "3", "4", "5", "Next"]
    assert "mistake" not in history.text
    await club.ann.press(history, "Next")
    assert "✗ 1 mistake" in history.text
    await club.ann.press(history, "1")
    assert "✗ 11 against 6: Hit. Best was **Double**. This cost 34.13 chips on average" in history.text
    assert "✓ 20 against 6: Stay" in history.text
    assert "The proof fails" in history.text  # These cards were stacked.
    await club.ann.press(history, "Back")
    assert "Page 2" in history.text


@pytest.mark.both_engines
async def test_each_round_is_dealt_from_the_secret_promised_before_it(club):
    hand = await club.ann.run("start")
    await finish(club.ann, hand)
    promise = promised(hand)
    assert promised(await club.ann.run("history")).startswith(promise)
    await club.ann.press(hand, "Deal")
    assert "Review" in hand.buttons or promised(hand) == promise
    await finish(club.ann, hand)
    record = club.exported()[1]
    assert hashlib.sha256(bytes.fromhex(record["proof"]["secret"])).hexdigest().startswith(promise)
    assert verify(record) and int(record["proof"]["seeds"][0]) > hand.message.id
    review = await club.ann.press(hand, "Review")
    assert review.private and "The deal was fair" in review.text and record["proof"]["secret"] not in review.text
    await club.ann.press(review, "Proof")
    assert "Proof checked" in review.text
    assert record["proof"]["secret"] in review.text and record["proof"]["seeds"][0] in review.text


async def test_a_table_has_its_own_secret_and_every_seats_seed(club):
    table = await club.ann.run("table")
    await club.ben.press(table, "Join")
    promise = promised(table)
    await club.wait(200)
    (record,) = club.exported()
    assert verify(record) and record["proof"]["commitment"].startswith(promise)
    assert len(set(record["proof"]["seeds"])) == 2


@pytest.mark.sqlite_only
async def test_finishing_one_hand_reveals_nothing_of_any_other(club, caplog):
    caplog.set_level("DEBUG", "bot")
    await club.ann.deal("10S 10C 6H 9D", channel=club.other_channel)
    await club.ann.run("table")
    done = await club.ann.deal("10S 10C 6H 9D", "Stay")
    seen = [done, await club.ann.press(done, "Review"), await club.ann.run("history")]
    public = repr([[each.text for each in seen], club.exported(), club.exported("player"), caplog.text])
    salts = stored(club.database, "SELECT salt FROM accounts UNION SELECT salt FROM sessions WHERE kind = 1")
    live = [club.env.bot.services.runner._run.secret(salt).hex() for (salt,) in salts]
    live += [secret.hex() for (secret,) in stored(club.database, "SELECT secret FROM rounds WHERE finished IS NULL")]
    assert len(live) == 3 and not any(secret[:16] in public for secret in live)
    assert club.exported()[0]["proof"]["secret"] in public


async def test_rules_show_the_edge_and_say_when_it_favours_the_player(club):
    assert "house edge **0.33%**" in (await club.ann.run("rules")).text
    await club.configure("Decks: 6", decks="1")
    assert "-0.20% (favours the player)" in (await club.ann.run("rules")).text


async def test_the_commands_are_the_documented_ones_and_help_names_them(club):
    tree = club.env.bot.tree
    found = {
        each.qualified_name: [option.name for option in each.parameters]
        for group in tree.get_commands()
        for each in group.commands
    }
    players = {
        "start": ["bet", "mode", "limit", "private", "seed"],
        "chart": ["preset"],
        "train": ["topic", "preset"],
        "table": ["bet", "mode"],
        "score": ["by", "period"],
        "stats": ["player"],
        "tournament": ["hands", "minutes", "buy_in"],
        "challenge": [],
        "champions": [],
    }
    players |= {"break": ["length"], "daily": [], "history": [], "rules": [], "help": [], "forget": []}
    admins = {"settings": [], "chips": ["player", "amount", "reason"], "log": [], "reset": ["player"]}
    admins |= {"bar": ["player", "reason"], "unbar": ["player"], "close": [], "import": ["file"]}
    assert found == {f"blackjack {k}": v for k, v in players.items()} | {
        f"blackjack-admin {k}": v for k, v in admins.items()
    }
    text = (await club.ann.run("help")).text
    assert all(f"{name}`" in text for name in players if name != "help")
    intents = club.env.bot.intents
    assert not (intents.members or intents.message_content or intents.presences)


async def test_a_limit_set_after_a_hint_is_counted_apart(club):
    await club.ann.fill(await club.ann.deal("2S KD 3H 9C KS 4S", "Hint", mode="endless"), "Set limit", limit="15")
    stats = await club.ann.run("stats")
    assert "%" not in stats.text and "hint:** 1" in (await club.ann.press(stats, "Details")).text


@pytest.mark.both_engines
async def test_a_review_cannot_be_read_as_the_hints_advice(club):
    hand = await club.ann.deal("10S 6D 6H 10C 2D 10S", "Hint", "Hit", "Hint", "Stay")
    review = (await club.ann.press(hand, "Review")).text.splitlines()
    assert review[1].startswith("✗ 16 against 6: Hit. The hint said **Stay**. Not following it cost 2.")
    assert review[3] == "✓ 18 against 6: Stay, as hinted."
    assert "%" not in (await club.ann.run("stats")).text


async def test_a_limit_chosen_in_mid_hand_is_one_graded_decision(club):
    hand = await club.ann.deal("2S KD 3H 9C KS 4S 9S", "Hit", mode="endless")
    await club.ann.fill(hand, "Set limit", limit="20")
    assert "✗ 15 against K: Limit 20. Best was **Limit 15**." in (await club.ann.press(hand, "Review")).text
    assert "50.0% accuracy over 2 moves" in (await club.ann.run("stats")).text


async def test_a_double_that_could_not_be_afforded_costs_nothing(club):
    await club.ann.deal("6S 6D 5H 10C 9D 10S", "Hit", "Stay", bet="all")
    stats = await club.ann.run("stats")
    assert "100.0% accuracy over 2" in stats.text and "paid -3.3." in (await club.ann.press(stats, "Details")).text


async def test_help_is_short_and_true_for_this_server(club):
    text = (await club.ann.run("help")).text
    assert len(text.split()) <= 95 and text.index("/blackjack start") < 20
    assert "soft 17" not in text and "**blackjack**, which pays 3:2" in text and "`mode`" in text
    await club.configure("Hits soft 17: off")
    await club.configure("Pays 3:2")
    text = (await club.ann.run("help")).text
    assert "hits soft 17" in text and "pays 6:5" in text
