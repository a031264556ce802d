"""Which language each message is in."""

import shutil

import pytest

from bot.cli.demo_preview import speaking
from bot.discord_ui import command_sync
from bot.discord_ui.client import BlackjackBot
from bot.present.language import ENGLISH, language_for
from bot.service import languages

LOSS = "10S 10C 6H 9D"
GERMAN, FRENCH, RUSSIAN = map(language_for, ("de", "fr", "ru"))


def is_in(language, seen, sentence):
    assert language is ENGLISH or language.translate(sentence) != sentence
    return language.translate(sentence) in seen.text or language.translate(sentence) in seen.buttons


async def set_language(club, code):
    panel = await club.boss.run("blackjack-admin settings")
    await club.boss.press(panel, "Messages")
    await club.boss.actor.select(panel.message, [code], custom_id="bj:pick:language")


@pytest.mark.parametrize(
    ("setting", "solo", "shared"), [("auto", GERMAN, FRENCH), ("ru", RUSSIAN, RUSSIAN), ("en", ENGLISH, ENGLISH)]
)
async def test_private_is_the_players_and_public_the_servers(club, setting, solo, shared):
    await set_language(club, setting)
    with speaking("de", "fr"):
        hand, table = await club.ann.deal(LOSS), await club.ann.run("table")
        assert is_in(solo, hand, "Stay") and is_in(shared, table, "Join")
        assert is_in(shared, await club.ann.run("rules"), "Other games")
        assert is_in(shared, await club.ann.run("tournament"), "Enter")
        assert is_in(GERMAN, await club.ben.deal(LOSS, private=True), "Stay")
        assert is_in(GERMAN, await club.ann.run("help"), "How to play")
        refused = await club.ben.press(table, shared.translate("Leave"))
        assert refused.note == GERMAN.translate("You are not seated at this table, so there is nothing to leave.")


@pytest.mark.parametrize(
    ("before", "after", "solo", "shared"), [("auto", "ru", "ru", "ru"), ("ru", "auto", "de", "fr")]
)
async def test_a_clocks_edit_follows_a_change_of_the_servers_language(club, before, after, solo, shared):
    await set_language(club, before)
    with speaking("de", "fr"):
        hand, table = await club.ann.deal(LOSS), await club.ben.run("table")
        await club.ben.press(table, table.buttons[[each.split(":")[1] for each in table.ids.values()].index("leave")])
    await set_language(club, after)
    if after == "auto":
        await club.restart()
    await club.wait(700)
    assert is_in(language_for(solo), hand, "Review")
    closed = "This table has closed. Open another with `/blackjack table`."
    assert language_for(shared).translate(closed) in table.text


async def test_paging_keeps_a_message_as_public_as_it_was(club, monkeypatch):
    monkeypatch.setattr("bot.service.stats.leaderboard.PAGE", 1)
    for person in (club.ann, club.ben, club.boss):
        await person.run("daily")
    with speaking("de", "fr"):
        board = await club.ann.run("score", by="chips")
        copy = await club.ben.press(board, FRENCH.translate("Next"))
        await club.ben.press(copy, GERMAN.translate("Next"))
    assert copy.private and is_in(GERMAN, copy, "Previous") and is_in(FRENCH, board, "Next")


async def test_amounts_are_read_in_the_players_language(club):
    assert (await club.ann.run("start", bet="1.000")).refuses("in two ways")
    with speaking("de"):
        assert "1.000" in (await club.ann.deal(LOSS, bet="1.000")).text
        await club.ben.run("table", bet="0,5k")
        panel = await club.boss.run("blackjack-admin settings")
        saved = await club.boss.fill(panel, GERMAN.translate("Bets and chips"), max_bet="20.000", daily_chips="1,500k")
    assert (club.ann.funds, club.ben.funds) == ((0, 1_000), (500, 500))
    assert "20.000" in saved.text and "1,500k" in saved.note


async def test_descriptions_are_translated_and_a_changed_one_is_synced(club, monkeypatch, tmp_path):
    await club.restart(kind=BlackjackBot)
    tree = club.env.bot.tree
    await tree.sync()  # simcord holds the translations to Discord's limits.
    payload = await tree.get_command("blackjack").get_translated_payload(tree, tree.translator)
    for command in payload["options"]:
        for each in (command, *command["options"]):
            assert len(each["description_localizations"]) >= 8 and not each.get("name_localizations")
    before, copy = command_sync.fingerprint(tree), shutil.copytree(str(languages.CATALOGUES), tmp_path / "locales")
    monkeypatch.setattr(languages, "CATALOGUES", copy)
    assert command_sync.fingerprint(tree) == before
    (copy / "de.po").write_text((copy / "de.po").read_text().replace("Ziehen", "Karte"))
    assert command_sync.fingerprint(tree) != before
