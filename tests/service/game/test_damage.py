"""One damaged round is set aside, and the rest goes on."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.harness.stories import ANN, BEN, BOSS, LOSS, Story, story
from tests.harness.support import exported
from tests.harness.virtual import run_virtually


def warnings(told):
    return [record.getMessage() for record in told.caplog.records if record.levelname == "WARNING"]


@story(audited=False)
async def test_clocks_grading_stats_and_history_go_on(told):
    for channel in (1, 2):
        await told.press(ANN, (await told.start(channel=channel)).shown, "stay")
    damaged = (await told.start(bet="500")).shown
    await told.start(user=BEN)
    await asyncio.sleep(1)
    told.store.observer.execute("UPDATE rounds SET decisions = 'junk' WHERE channel = 1")
    told.store.observer.execute("UPDATE rounds SET cards = '' WHERE id = (SELECT round FROM seats WHERE bet = 500)")
    await asyncio.sleep(100)

    assert (told.timed_out, told.staked, told.value("SELECT count(*) FROM ungraded")) == (1, 500, 0)
    assert "is damaged" in (await told.press(ANN, damaged, "stay")).shown.text
    assert "over 1 move" in (await told.command(ANN, "stats")).shown.text
    assert len((await told.command(ANN, "history")).shown.buttons) == 2  # One round, and Fairness.
    assert "Bet 10" in (await told.start()).shown.text
    await told.restart()
    assert len(warnings(told)) == 2 and all("blackjack-bot refund" in each for each in warnings(told))


@story(audited=False)
async def test_a_table_goes_on_without_its_damaged_round(told):
    round_ = await told.table()
    told.store.observer.execute("UPDATE rounds SET rules = '{'")
    assert "is damaged" in (await told.press(ANN, round_, "stay")).shown.text
    await asyncio.sleep(1)
    assert "set aside" in told.now_showing(round_).text
    assert "**Ben** bets 10" in (await told.press(BEN, told.now_showing(round_), "join")).shown.text


async def damage_two_of_three_open_rounds(told):
    await told.table()
    await told.start(channel=11)
    await told.start(channel=12)
    told.store.observer.execute("UPDATE rounds SET mode = 'junk' WHERE channel != 12")


def assert_both_are_set_aside_and_the_third_is_settled(told):
    assert (told.value("SELECT count(*) FROM set_aside"), told.staked) == (2, 30)


@story(audited=False)
async def test_a_break_begins_despite_damaged_rounds(told):
    await damage_two_of_three_open_rounds(told)
    await told.confirm(ANN, "break", length="day")
    assert_both_are_set_aside_and_the_third_is_settled(told)
    assert "break" in (await told.start()).shown.text and told.value("SELECT count(*) FROM holds") == 1


@story(audited=False)
async def test_a_player_is_forgotten_despite_damaged_rounds(told):
    await damage_two_of_three_open_rounds(told)
    await told.confirm(ANN, "forget")
    assert_both_are_set_aside_and_the_third_is_settled(told)
    assert told.value("SELECT group_concat(name, '') FROM accounts") == "Ben"


@story(audited=False)
async def test_a_player_is_reset_despite_damaged_rounds(told):
    await damage_two_of_three_open_rounds(told)
    await told.confirm(BOSS, "admin reset", player=ANN)
    assert_both_are_set_aside_and_the_third_is_settled(told)
    assert told.value("SELECT chips / 10 FROM accounts WHERE name = 'Ann'") == 1000
    assert told.value("SELECT count(*) FROM admin_log") == 1


@story(audited=False)
async def test_a_season_begins_despite_damaged_rounds(told):
    await damage_two_of_three_open_rounds(told)
    await told.press(BOSS, (await told.command(BOSS, "admin reset")).shown, "season")
    assert_both_are_set_aside_and_the_third_is_settled(told)
    assert told.value("SELECT sum(chips) / 10 FROM accounts") == 2000


def damaged_database(database, damage, stacker):
    """An open table round with a double in it, then many finished hands, and Ann's open hand last."""

    async def main():
        told = Story(database)
        told.stacker = stacker
        await told.boot()
        await told.press(ANN, await told.table("6S 5H 9D 5S 4H 8C 10H 10S"), "double")
        for _ in range(60):
            await told.start("AS 9C KH 7D", user=BEN, channel=11)
        await told.start(LOSS, channel=12)
        await told.stop()
        first = told.value("SELECT min(id) FROM rounds")
        told.store.close()
        return first

    first = run_virtually(main())
    damage(database)
    return first


def spoil_a_row(database):
    with closing(sqlite3.connect(database)) as db:
        db.executescript("UPDATE rounds SET decisions = '0:split:player:0' WHERE table_id")


def zero_a_page(database):
    data = bytearray(database.read_bytes())
    with closing(sqlite3.connect(database)) as db:
        (secret,) = db.execute("SELECT secret FROM rounds WHERE table_id").fetchone()
    page = data.index(secret) // 4096 * 4096
    data[page : page + 4096] = bytes(4096)
    database.write_bytes(data)


@pytest.mark.parametrize("damage", [spoil_a_row, zero_a_page])
def test_doctor_names_it_and_refund_returns_its_stakes_once(database, cli, stacker, damage):
    round_id = damaged_database(database, damage, stacker)
    assert f"refund {round_id}" in cli("doctor").out

    async def play_on():
        told = Story(database)
        told.stacker = stacker
        await told.boot()
        await asyncio.sleep(200)
        counts = told.timed_out, told.staked, told.value("SELECT count(*) FROM ungraded")
        assert "Review" in (await told.start("AS 9C KH 7D", channel=12)).shown.labels
        await told.stop()
        told.store.close()
        return counts

    assert run_virtually(play_on()) == (1, 30, 0)
    assert cli("audit").status == 1 and cli("refund", 5).fails(1, "not a damaged round")
    assert cli("refund", round_id).out.splitlines()[:2] == ["Returned 20 to account 1.", "Returned 10 to account 2."]
    assert cli("refund", round_id).fails(1, "not a damaged round")
    assert [player["staked"] for player in exported(database, "player")] == [0, 0]
    whole = damage is spoil_a_row
    assert (cli("audit").status == 0, cli("export").status == 0) == (whole, whole)


def play(database, tell, stacker=None):
    """Start the bot on the database, and give what `tell` returns. Open hands need the `stacker` that dealt them."""

    async def main():
        told = Story(database)
        told.stacker = stacker or told.stacker
        if told.value("SELECT count(*) FROM accounts"):
            await asyncio.sleep(10)  # Each run begins at the same virtual time, and would repeat Discord's ids.
        await told.boot()
        result = await tell(told)
        await told.stop()
        told.store.close()
        return result

    return run_virtually(main())


def zero_a_leaf(database, name, *, last):
    with closing(sqlite3.connect(database)) as db:
        (root,) = db.execute("SELECT rootpage FROM sqlite_schema WHERE name = ?", (name,)).fetchone()
    data = bytearray(database.read_bytes())
    page = data[(root - 1) * 4096 : root * 4096]
    assert page[0] in (2, 5), "the table must have more than one leaf"
    pointer = 8 if last else int.from_bytes(page[12:14])
    leaf = int.from_bytes(page[pointer : pointer + 4])
    data[(leaf - 1) * 4096 : leaf * 4096] = bytes(4096)
    database.write_bytes(data)


def database_with_lost_seats(database):
    """Ann's open hand and some of Ben's ungraded ones are on the lost page. Gives the id of Ann's."""

    async def fill(told):
        await told.start(bet="100")
        for _ in range(150):
            await told.start("AS 9C KH 7D", user=BEN, channel=11)
        told.store.observer.execute("INSERT OR IGNORE INTO ungraded SELECT id FROM rounds WHERE finished")
        return told.value("SELECT min(id) FROM rounds")

    round_id = play(database, fill)
    zero_a_leaf(database, "seats", last=False)
    return round_id


def test_grading_and_stats_go_on_past_a_lost_page_of_seats(database):
    database_with_lost_seats(database)

    async def play_on(told):
        await told.press(BOSS, (await told.start(user=BOSS)).shown, "stay")
        await asyncio.sleep(100)
        assert told.value("SELECT count(*) FROM ungraded") == told.value("SELECT count(*) FROM sessions") == 0
        assert "over 1 move" in (await told.command(BOSS, "stats")).shown.text

    play(database, play_on)


def test_a_break_begins_despite_a_lost_page_of_seats(database):
    database_with_lost_seats(database)

    async def take_break(told):
        await told.confirm(ANN, "break", length="day")
        return told.value("SELECT count(*) FROM holds")

    assert play(database, take_break) == 1


@story(audited=False)
async def test_whoever_waited_for_a_damaged_table_round_is_forgotten(told):
    round_ = await told.table()
    await told.confirm(BEN, "forget")
    assert told.value("SELECT count(*) FROM accounts WHERE user = 2") == 1
    told.store.observer.execute("UPDATE rounds SET rules = '{'")
    await told.press(ANN, round_, "stay")
    assert told.value("SELECT count(*) FROM accounts WHERE user = 2") == 0


SPOILT_SEATS = [
    "UPDATE seats SET bet = 900 WHERE round = :round AND position = 0",
    "UPDATE seats SET bet = 11 WHERE round = :round AND position = 0",
    "UPDATE seats SET bet = 1 WHERE round = :round AND position = 0",
    "DELETE FROM seats WHERE round = :round AND position = 0",
]


@pytest.mark.slow
@pytest.mark.parametrize("clock_runs", [False, True])
@pytest.mark.parametrize("at_table", [False, True])
@pytest.mark.parametrize("sql", SPOILT_SEATS)
def test_a_damaged_bet_is_refunded_as_it_was_staked(database, cli, sql, at_table, clock_runs):
    async def spoil(told):
        await (told.table() if at_table else told.start())
        round_id = told.value("SELECT id FROM rounds")
        # Ann's other stakes are sound, and must be left alone.
        await told.start(bet="200", channel=11)
        await told.table(channel=12)
        await told.command(ANN, "table", channel=13)
        told.store.observer.execute(sql, {"round": round_id})
        if clock_runs:
            await asyncio.sleep(600)
            assert told.value("SELECT group_concat(round) FROM set_aside") == str(round_id)
        return round_id

    round_id = play(database, spoil)
    assert f"refund {round_id}" in cli("doctor").out
    returned = ["Returned 10 to account 1.", "Returned 10 to account 2."][: 1 + at_table]
    assert cli("refund", round_id).out.splitlines() == [*returned, f"Round {round_id} is closed."]
    assert cli("audit").status == 0


@story(audited=False)
async def test_a_season_begins_despite_a_damaged_bet(told):
    await told.start(bet="100")
    told.store.observer.execute("UPDATE seats SET bet = 900")
    await told.press(BOSS, (await told.command(BOSS, "admin reset")).shown, "season")
    assert (told.value("SELECT chips / 10 FROM accounts"), told.staked) == (1000, 100)


@story
async def test_a_clock_that_was_set_back_makes_no_bet_look_damaged(told):
    hand = (await told.start()).shown
    await told.start(channel=11)
    told.store.observer.execute("INSERT INTO ledger (at, account, kind, chips, staked) VALUES (0, 1, 'daily', 10, 0)")
    assert "Review" in (await told.press(ANN, hand, "stay")).shown.labels


def test_a_stake_on_a_lost_page_of_seats_is_refunded(database, cli):
    round_id = database_with_lost_seats(database)
    assert f"refund {round_id}" in cli("doctor").out
    assert cli("refund", round_id).out.startswith("Returned 100 to account 1.")


def test_a_refund_adds_to_a_balance_that_an_import_has_yet_to_set(database, cli):
    async def spoil(told):
        await told.start(bet="100")
        told.store.observer.execute("UPDATE rounds SET mode = 'junk'")
        await asyncio.sleep(700)
        told.store.observer.execute("INSERT INTO imports SELECT 1, guild, 1, 50, 1, 9e9 FROM accounts")
        told.store.observer.execute("INSERT INTO import_balances SELECT 1, user, 50, '' FROM accounts")
        return told.value("SELECT round FROM set_aside")

    assert cli("refund", play(database, spoil)).status == 0
    assert [(player["chips"], player["staked"]) for player in exported(database, "player")] == [(105, 0)]


def test_a_round_that_lost_its_table_is_refunded(database, cli):
    async def spoil(told):
        round_ = await told.table()
        told.store.observer.execute("DELETE FROM sessions")
        await told.press(ANN, round_, "stay")
        return told.value("SELECT round FROM set_aside")

    assert cli("refund", play(database, spoil)).status == 0
    assert [player["staked"] for player in exported(database, "player")] == [0, 0]


def database_with_lost_newest_rounds(database, stacker):
    """Ann has an open hand of 20 on a sound page, and one of 100 on the lost page. Gives the id of that one."""

    async def fill(told):
        await told.start(bet="20")
        for _ in range(60):
            await told.start("AS 9C KH 7D", user=BEN, channel=11)
        await told.start(bet="100", channel=12)
        return told.value("SELECT max(id) FROM rounds")

    round_id = play(database, fill, stacker)
    zero_a_leaf(database, "rounds", last=True)
    return round_id


def test_a_stake_on_a_lost_page_of_rounds_is_refunded_and_the_page_is_left_to_a_restore(database, cli, stacker):
    round_id = database_with_lost_newest_rounds(database, stacker)
    assert f"refund {round_id}" in cli("doctor").out
    assert cli("refund", round_id).out.startswith("Returned 100 to account 1.")
    assert "is damaged" in cli("doctor").out


def test_damage_that_stops_a_write_is_explained_once(database, caplog):
    database_with_lost_seats(database)
    zero_a_leaf(database, "seats", last=True)

    async def try_to_play(told):
        for channel in (1, 2):
            await told.start(user=BOSS, channel=channel)
        return told.services.runner.damaged

    assert play(database, try_to_play)
    assert caplog.text.count("restore a backup") == 1
