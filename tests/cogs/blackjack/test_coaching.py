import hashlib
import re

import discord
import pytest

from bot.core import Mode, Rules
from bot.core.proof import verify
from bot.present.language import ENGLISH
from bot.present.learning.help import basics_page, commands_page, moves_page
from bot.present.learning.rules import rules_page
from bot.service.settings import Settings
from tests.harness.support import stored


async def promised(person):
    """The hashes that Fairness gives: the player's own, and then any table's."""
    shown = await person.press(await person.run("history"), "Fairness")
    assert shown.private
    return re.findall("[0-9a-f]{64}", shown.text)


async def hint_and_figures(person, hand):
    hint = await person.press(hand, "Hint")
    brief = hint.text
    await person.press(hint, "Why?")
    assert hint.private
    return brief, hint.text


async def finish(person, hand):
    while label := next((each for each in ("No insurance", "Stay") if each in hand.buttons), None):
        await person.press(hand, label)


async def test_a_hint_is_a_line_with_its_figures_behind_a_button_and_blind_to_the_hole_card(club):
    brief, figures = await hint_and_figures(club.ann, await club.ann.deal("10S KD 6H 9C 5S", bet="100"))
    assert (brief, figures) == await hint_and_figures(club.ben, await club.ben.deal("10S KD 6H 2C KS", bet="100"))
    assert brief == "Best move: Surrender\nSurrender 16 against 9 to A."
    for line in ("Surrender: -50.00", "Hit: -53.47", "Stay: -54.10", "busting if you hit: 61."):
        assert line in figures


async def test_hints_cover_insurance_limits_and_what_is_affordable(club):
    brief, figures = await hint_and_figures(club.ann, await club.ann.deal("10S AD 9H KC"))
    assert "Best move: No insurance" in brief and "dealer blackjack: 30.7%" in figures
    assert "Best limit: 15" in (await club.ben.press(await club.ben.deal("2S KD 3H 9C", mode="endless"), "Hint")).text
    brief, figures = await hint_and_figures(club.boss, await club.boss.deal("6S 6D 5H 10C", bet="all"))
    assert "Best move: Hit" in brief and "- Hit" in figures and "- Double" not in figures


async def test_the_figures_are_those_of_the_hint_however_the_hand_went_on(club):
    hand = await club.ann.deal("2S KD 3H 9C KS 4S", "Hit")
    hint = await club.ann.press(hand, "Hint")
    await club.ann.press(hand, "Hit")
    await club.ann.press(hand, "Stay")
    await club.ann.press(hint, "Why?")
    assert "Best move: Hit" in hint.text and "staying on 15" in hint.text


async def test_history_pages_and_reviews(club):
    assert "None yet" in (await club.ann.run("history")).text
    await club.ann.deal("6S 6D 5H 10C 9D 10S", "Hit", "Stay", bet="100")
    for _ in range(5):
        await club.ann.deal("AS 9C KH 7D", bet="10")
    history = await club.ann.run("history")
    assert history.private and history.buttons == ["1", "2", "3", "4", "5", "Next", "Fairness"]
    assert "✗" not in history.text and "`5` **Blackjack** +15" in history.text
    await club.ann.press(history, "Next")
    assert "`1` **Win** +100 · 20 vs 26 · ✗" in history.text
    await club.ann.press(history, "1")
    assert history.text.startswith("Review: 1 mistake\n**Dealer**") and "Fairness" in history.buttons
    assert "✗ 11 against 6: Hit.\n> **Double** was better, by 34.1 chips on average.\n> Double " in history.text
    assert "✓ 20 against 6: Stay.\n> Stay on 17 to 20" in history.text and "You won by luck" in history.text
    assert "The proof fails" in history.text  # These cards were stacked.
    await club.ann.press(history, "Back")
    assert "Previous" in history.buttons


async def test_even_a_first_round_is_dealt_from_the_secret_promised_before_it(club):
    (promise,) = await promised(club.ann)
    assert "Ann" not in (await club.ben.run("score", by="chips")).text
    hand = await club.ann.run("start")
    await finish(club.ann, hand)
    (record,) = club.exported()
    assert hashlib.sha256(bytes.fromhex(record["proof"]["secret"])).hexdigest() == promise and verify(record)
    review = await club.ann.press(hand, "Review")
    assert review.private and not re.search("[0-9a-f]{32}|proof fails", review.text)
    assert promise not in (await club.ann.press(review, "Fairness")).text
    await club.ann.press(review, "Proof")
    assert "This deal was fair" in review.text and "SHA" not in review.text
    assert all(each in review.text for each in (promise, record["proof"]["secret"], record["proof"]["seeds"][0]))
    await club.ann.press(review, "Check it yourself")
    assert f"HMAC-SHA256 of `{record['proof']['seeds'][0]}:0:0`" in review.text


async def test_a_table_has_its_own_secret_and_every_seats_seed(club):
    table = await club.ann.run("table")
    _, promise = await promised(club.ben)
    await club.ben.press(table, "Join")
    await club.wait(200)
    (record,) = club.exported()
    assert verify(record) and record["proof"]["commitment"] == promise
    assert len(set(record["proof"]["seeds"])) == 2
    await club.wait(1_000)
    assert len(await promised(club.ben)) == 1  # The table has closed.


async def test_an_entrant_is_dealt_from_the_secret_that_fairness_promised(club):
    board = await club.ann.run("tournament")
    await club.ben.press(board, "Enter")
    await club.ann.press(board, "Start")
    game = await club.ben.press(board, "Play")
    (promise,) = await promised(club.ben)
    await club.ben.press(game, "Deal")
    await finish(club.ben, game)
    review = await club.ben.press(game, "Review")
    await club.ben.press(review, "Proof")
    assert promise in review.text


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


async def test_rules_give_this_servers_game_and_leave_a_public_message_as_it_is(club):
    rules = await club.ann.run("rules")
    others = await club.ben.press(rules, "Other games")
    assert others.private and "**Endless** · house edge **5.74%**" in others.text and "Casino" not in others.text
    assert not rules.private and "House edge: **0.33%**" in rules.text and "Endless" not in rules.text


@pytest.mark.parametrize("mode", Mode)
def test_help_and_the_rules_have_seventy_words_at_most_and_are_true_for_the_server(mode):
    rules = Rules(decks=1, dealer_hits_soft_17=True, blackjack_pays="6:5", double_on="9-11", peek=False)
    settings = Settings(mode=mode, rules=rules, lasting_shoe=True)
    basics, moves, commands, listed = (
        page(settings, ENGLISH).plain for page in (basics_page, moves_page, commands_page, rules_page)
    )
    assert max(len(re.findall(r"\S*\w\S*", text)) for text in (basics, moves, commands, listed)) <= 70
    assert ("pays 6:5" in basics) == ("**soft**" in moves) == ("hits soft 17" in listed) == (mode is Mode.CASINO)
    assert "Surrender" not in moves and basics.index("start`") < basics.index("Hit") < basics.index("score`")
    assert "-0.20% (favours the player)" in rules_page(Settings(rules=Rules(decks=1)), ENGLISH).body


async def test_the_commands_are_the_documented_ones_and_help_names_them(club):
    tree = club.env.bot.tree
    found = {
        each.qualified_name: [option.name for option in each.parameters]
        for group in tree.get_commands(type=discord.AppCommandType.chat_input)
        for each in group.commands
    }
    players = {
        "start": ["bet", "mode", "limit", "private", "seed"],
        "chart": ["preset", "hand", "up"],
        "train": ["topic", "preset"],
        "table": ["bet", "mode"],
        "duel": ["player"],
        "score": ["by", "period"],
        "stats": ["player"],
        "tournament": ["hands", "minutes", "buy_in"],
        "cup": [],
        "challenge": [],
        "practice": ["preset"],
        "champions": [],
    }
    players |= {"break": ["length"], "daily": [], "history": [], "rules": [], "help": [], "forget": []}
    admins = {"settings": [], "chips": ["player", "amount", "reason"], "log": [], "reset": ["player"]}
    admins |= {"bar": ["player", "reason"], "unbar": ["player"], "close": [], "import": ["file", "divide_by"]}
    admins |= {"channel": ["off"], "schedule": ["weekday", "time", "zone", "hands", "buy_in", "role"]}
    admins |= {"report": [], "export": []}
    assert found == {f"blackjack {k}": v for k, v in players.items()} | {
        f"blackjack-admin {k}": v for k, v in admins.items()
    }
    guide = await club.ann.run("help")
    text = guide.text
    await club.ann.press(guide, "Commands")
    assert [name for name in players if f"</blackjack {name}:" not in text + guide.text] == ["help"]
    intents = club.env.bot.intents
    assert not (intents.members or intents.message_content or intents.presences)


async def test_a_limit_set_after_a_hint_is_counted_apart(club):
    await club.ann.fill(await club.ann.deal("2S KD 3H 9C KS 4S", "Hint", mode="endless"), "Set limit", limit="15")
    stats = await club.ann.run("stats")
    assert "%" not in stats.text and "hint:** 1" in (await club.ann.press(stats, "Details")).text


@pytest.mark.both_engines
async def test_a_review_cannot_be_read_as_the_hints_advice(club):
    hand = await club.ann.deal("10S 6D 6H 10C 2D 10S", "Hint", "Hit", "Hint", "Stay")
    review = (await club.ann.press(hand, "Review")).text
    assert "✗ 16 against 6: Hit.\n> **Stay** was better" in review and "✓ 18 against 6: Stay, as hinted." in review
    assert "%" not in (await club.ann.run("stats")).text


async def test_a_limit_chosen_in_mid_hand_is_one_graded_decision(club):
    hand = await club.ann.deal("2S KD 3H 9C KS 4S 9S", "Hit", mode="endless")
    await club.ann.fill(hand, "Set limit", limit="20")
    assert "✗ 15 against K: Limit 20.\n> **Limit 15** was better" in (await club.ann.press(hand, "Review")).text
    assert "50.0% accuracy over 2 moves" in (await club.ann.run("stats")).text


async def test_a_double_that_could_not_be_afforded_costs_nothing(club):
    await club.ann.deal("6S 6D 5H 10C 9D 10S", "Hit", "Stay", bet="all")
    stats = await club.ann.run("stats")
    assert (
        "100.0% accuracy over 2" in stats.text
        and "Expected winnings:** -3.3" in (await club.ann.press(stats, "Details")).text
    )


async def test_play_under_help_deals_in_a_message_of_its_own(club):
    guide = await club.ann.run("help")
    club.stack("10S 10C 6H 9D")
    assert "Hit" in (await club.ann.press(guide, "Play")).buttons and guide.buttons == ["Play", "Moves", "Commands"]
