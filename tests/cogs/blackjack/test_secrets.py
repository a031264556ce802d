"""An unused secret lasts for one run, so no copy of the database can deal a revealed one."""

import re
import shutil

import pytest

from tests.harness.support import stored


async def next_hash(person):
    return re.search("[0-9a-f]{64}", (await person.press(await person.run("history"), "Fairness")).text)[0]


@pytest.mark.sqlite_only
@pytest.mark.parametrize("at_table", [False, True])
async def test_a_plain_copy_never_deals_a_revealed_secret(club, tmp_path, at_table):
    async def play():
        club.stack("AS 10C KH 9D")
        await (club.ann.press(first, "Deal") if at_table else club.ann.run("start"))
        return club.exported()[-1]["proof"]["secret"]

    first = await club.ann.run("table" if at_table else "daily")
    await club.env.bot.close()
    shutil.copy(club.database, tmp_path / "copy")
    await club.restart()
    revealed = await play()
    await club.env.bot.close()
    shutil.copy(tmp_path / "copy", club.database)
    await club.restart()
    first = await club.ann.run("table") if at_table else first
    assert await play() != revealed and len(club.exported()) == 1


@pytest.mark.both_engines
async def test_a_seed_waits_until_the_new_hash_has_been_seen(club):
    await club.ann.run("daily")
    before = await next_hash(club.ann)
    await club.restart()
    refused = await club.ann.run("start", seed=7)
    shown = re.search("[0-9a-f]{64}", refused.text)[0]
    assert refused.refuses("new hash") and shown != before and stored(club.database, "SELECT id FROM rounds") == []
    await club.ann.deal("AS 10C KH 9D", seed=8)
    assert club.exported()[0]["proof"]["commitment"] == shown


async def test_looking_at_the_new_hash_is_enough(club):
    await club.ann.run("daily")
    await club.restart()
    shown = await next_hash(club.ann)
    await club.ann.deal("AS 10C KH 9D", seed=8)
    assert club.exported()[0]["proof"]["commitment"] == shown


async def test_an_open_round_keeps_its_secret_through_a_restart(club):
    await club.ann.run("daily")
    promised = await next_hash(club.ann)
    hand = await club.ann.deal("10S 10C 6H 9D")
    await club.restart()
    await club.ann.press(hand, "Stay")
    assert club.exported()[0]["proof"]["commitment"] == promised


async def test_losing_the_database_server_replaces_the_hash(club):
    await club.ann.run("daily")
    before = await next_hash(club.ann)
    with club.env._bot_scope():
        for listener in club.env.bot.services.runner.peers.on_back:
            listener()
    assert await next_hash(club.ann) != before
