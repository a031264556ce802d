import json
import sqlite3
from contextlib import closing

import pytest

from tests.harness.club import text_in
from tests.harness.support import faults_in

WIN, LOSS, TIE = "10S 10C 10H 9D", "10S 10C 6H 9D", "10S 10C 9H 9D"


async def started(club, *others, **options):
    """The public message, and the private games of the boss and the others."""
    board = await club.boss.run("tournament", **{"hands": 3} | options)
    for person in others:
        await person.press(board, "Enter")
    await club.boss.press(board, "Start")
    return board, [await person.press(board, "Play") for person in (club.boss, *others)]


async def play(club, person, game, *hands, move="Stay"):
    for cards in hands:
        club.stack(cards)
        await person.press(game, "Deal")
        if move:
            await person.press(game, move)


def results(club):
    (record,) = club.exported("tournament")
    return [(each["played"], each["stack"], each["place"], each["prize"]) for each in record["entrants"]]


def posted(club, words):
    return [each for each in club.channel.history() if words in text_in(each)]


@pytest.mark.both_engines
async def test_a_whole_tournament_pays_its_pool_and_scores_nothing(club, cli):
    board, (first, second) = await started(club, club.ann, buy_in=100)
    assert first.private and first.buttons == ["Bet…", "More", "Deal 50"] and "Level with **Ann**" in first.text
    assert club.ann.funds == (900, 100) and board.buttons == ["Play", "Enter"]
    await club.ann.press(second, "More")
    await play(club, club.ann, second, WIN)
    assert "Stack 1,100\n**#1** of 2 · You lead **Boss** by 100" in second.text and "hash" not in second.text
    assert second.layout == [["Less", "More", "Bet…"], ["Deal 100", "Review"]] and second.message.embeds[0].image.url
    assert "`#1` **Ann** · 1,100 · 2 to go\n`#2` **Boss** · 1,000 · 3 to go" in board.text
    assert "Stay" in (await club.ann.press(second, "Review")).text
    await play(club, club.ann, second, WIN, LOSS)
    assert second.buttons == ["Review"] and "Done!" in second.text
    await play(club, club.boss, first, LOSS, LOSS)
    assert "**Ann** leads by 200" in first.text
    await play(club, club.boss, first, WIN)
    await club.restart()

    (call,), (podium,) = posted(club, "has started"), posted(club, "Ann wins")
    assert call.content.startswith(f"<@{club.boss.id}> <@{club.ann.id}>") and podium.embeds[0].image.url
    assert all("🥇 **Ann** · 1,100 · Prize 200\n🥈 **Boss** · 950" in each for each in (board.text, text_in(podium)))
    assert "You win the tournament" in second.text and "**200 chips**" in second.text and "dealer" not in second.text
    assert "finished #2 of 2" in first.text and "20 against 19 · **+50**" in first.text
    assert (club.ann.funds, club.boss.funds) == ((1_100, 0), (900, 0))
    assert results(club) == [(3, 1_100, 1, 200), (3, 950, 2, 0)]
    assert club.ann.account["wins"] == 0 and club.exported() == [] and len(club.exported("tournament_round")) == 6
    assert "Nobody yet" in (await club.ben.run("champions")).text  # Two are too few to be listed.
    assert "#1" in (await club.ann.press(board, "My result")).text


async def test_a_latecomer_can_enter_until_half_of_the_time_has_gone(club):
    board, _ = await started(club, club.ann, buy_in=100)
    await club.wait(290)
    assert (await club.ben.press(board, "Play")).refuses("Press **Enter** first")
    await club.ben.press(board, "Enter")
    assert club.ben.funds == (900, 100) and "Deal 50" in (await club.ben.press(board, "Play")).buttons
    await club.wait(25)
    assert board.buttons == ["Play"] and len(posted(club, "has started")) == 1


async def test_those_who_have_finished_do_not_wait_long_for_one_who_is_absent(club):
    board, (boss, ann, ben) = await started(club, club.ann, club.ben, buy_in=100)
    assert "end early" in board.text and "end early" in ben.text
    await play(club, club.boss, boss, WIN, WIN, WIN)
    assert "Last call" not in board.text  # One of three is not most.
    await play(club, club.ann, ann, TIE, TIE, TIE)
    assert "Last call" in board.text and "Last call" in ben.text
    await club.wait(270)
    assert "Enter" in board.buttons  # Half of the time is for turning up.
    await play(club, club.ben, ben, LOSS)
    await club.wait(110)
    await club.ben.press(ben, "More")
    await club.wait(110)
    assert club.exported("tournament") == []
    await club.wait(15)
    assert results(club) == [(3, 1_150, 1, 300), (3, 1_000, 2, 0), (1, 850, 3, 0)]


async def test_start_needs_two_and_once_the_opener_has_gone_any_entrant_can_press_it(club):
    board, cleo = await club.ann.run("tournament"), club.person("Cleo")
    assert (await club.ann.press(board, "Start")).refuses("needs two") and board.message.embeds[0].image.url
    await club.ben.press(board, "Enter")
    await cleo.press(board, "Enter")
    await club.ann.press(board, "Withdraw")
    assert (await club.person("Dev").press(board, "Start")).refuses("not in this tournament")
    await cleo.press(board, "Start")
    assert "Play" in board.buttons


async def test_its_records_are_exported_on_request_and_replay_and_verify(club, cli):
    _, games = await started(club, club.ann)
    for person, game in zip((club.boss, club.ann), games, strict=True):
        while label := next((each for each in ("No insurance", "Stay", "Deal 50") if each in game.buttons), None):
            await person.press(game, label)
    assert {json.loads(line)["type"] for line in cli("export").out.splitlines()} == {"player"}
    everything = cli("export", "--tournaments").out
    kinds = [json.loads(line)["type"] for line in everything.splitlines()]
    assert kinds == ["tournament_round"] * 6 + ["tournament", "player", "player"]
    assert cli("replay", stdin=everything).out == everything
    assert cli("verify", stdin=everything).out.startswith("6 proved, 0 with no proof, 0 failed")


async def test_when_time_is_up_open_hands_play_themselves_and_each_other_costs_fifty(club):
    board, (first, second) = await started(club, club.ann, minutes=2)
    await play(club, club.ann, second, LOSS)
    await play(club, club.boss, first, WIN, move=None)
    await club.wait(110)
    assert board.buttons == ["Play"]
    await club.wait(20)
    assert results(club) == [(1, 950, 1, 0), (1, 850, 2, 0)]
    assert "Time ran out" in first.text and "2 hands were not dealt" in first.text and first.buttons == ["Review"]


async def test_only_an_outage_moves_the_deadline_and_by_its_length(club):
    board, (first, second) = await started(club, club.ann, minutes=2, buy_in=10)
    await play(club, club.ann, second, LOSS)
    await play(club, club.boss, first, WIN, move=None)
    await club.wait(60)
    await club.restart(down_seconds=1_000)
    await club.wait(50)
    again = await club.boss.press(board, "Play")
    assert "Stay" in again.buttons and club.ann.funds == (990, 10)
    await club.wait(30)
    assert "final result" in board.text and club.boss.funds == (1_010, 0)


async def test_a_game_that_was_only_opened_shows_the_end(club):
    _, (game, _) = await started(club, club.ann)
    await club.boss.confirm("blackjack-admin close")
    assert "called off" in game.text and game.buttons == []


async def test_one_who_has_finished_and_is_barred_loses_their_name_and_cannot_move_the_message(club):
    board, (_, game) = await started(club, club.ann)
    await play(club, club.ann, game, WIN, WIN, WIN)
    await club.boss.run("blackjack-admin bar", player=club.ann)
    assert "Ann" not in board.text and (await club.ann.run("tournament")).refuses("barred")


async def test_the_sign_up_ends_by_itself(club):
    lonely = await club.boss.run("tournament", buy_in=500, channel=club.other_channel)
    board = await club.ann.run("tournament")
    await club.ben.press(board, "Enter")
    await club.ben.press(board, "Enter")
    assert "Entered (2): **Ann**, **Ben**" in board.text and (await club.ben.press(board, "Start")).refuses("opened")
    await club.wait(610)
    assert "called off" in lonely.text and lonely.buttons == [] and club.boss.funds == (1_000, 0)
    assert "Play" in board.buttons and (await club.boss.press(board, "Play")).refuses("not in this tournament")


@pytest.mark.both_engines
async def test_buy_ins_need_an_admin_and_chips_and_come_back_on_withdrawing(club):
    assert (await club.ann.run("tournament", buy_in=1)).refuses("Manage Server")
    assert (await club.boss.run("tournament", buy_in=1_001)).refuses("buy-in is 1,001")
    board = await club.boss.run("tournament", buy_in=1_000)
    await club.ann.press(board, "Enter")
    assert club.ann.funds == (0, 1_000)
    await club.ann.press(board, "Withdraw")
    assert club.ann.funds == (1_000, 0) and "not in" in (await club.ann.press(board, "Withdraw")).note
    await club.boss.press(board, "Withdraw")
    assert "called off" in board.text and club.boss.funds == (1_000, 0) and club.exported("tournament") == []


async def test_it_keeps_the_rules_of_its_start_and_gives_no_hints(club):
    await club.configure("Lasting shoe: off")
    await club.configure("Bets and chips", max_bet="20")
    _, (game, _) = await started(club, club.ann)
    await club.configure("Pays 3:2")
    for typed in ("0", "49", "501", "x"):
        assert (await club.boss.fill(game, "Bet…", bet=typed)).refuses("from 50 to 500")
    await club.boss.fill(game, "Bet…", bet="all")
    await play(club, club.boss, game, "AS 9C KH 7D", move=None)
    assert "You win 750" in game.text
    await play(club, club.boss, game, LOSS, move=None)
    rules = (await club.boss.press(game, "Rules")).text
    assert "pays 3:2" in rules and "shuffled every round" in rules and "Bet 50 to 500" in rules
    assert "Hint" not in game.buttons and "shoe" not in club.exported("tournament_round")[0]["proof"]
    assert "Review" not in (await club.boss.deal(LOSS)).buttons  # A solo hand goes on beside it.


async def test_an_entrant_with_less_than_fifty_is_out(club):
    board, (game, _) = await started(club, club.ann)
    await club.boss.fill(game, "Bet…", bet="490")
    await play(club, club.boss, game, LOSS, LOSS)
    assert game.buttons == ["Review"] and "**Boss** · 0 · done" in board.text


@pytest.mark.parametrize("how", ["break", "forget", "reset", "bar"])
async def test_one_who_is_taken_out_has_their_time_up_and_no_buy_in_back(club, how):
    board, (first, second) = await started(club, club.ann, buy_in=100)
    waiting = await club.boss.run("tournament", buy_in=7, channel=club.other_channel)
    await club.ann.press(waiting, "Enter")
    await play(club, club.ann, second, LOSS, move=None)
    if how == "bar":
        await club.boss.run("blackjack-admin bar", player=club.ann)
    elif how == "reset":
        await club.boss.confirm("blackjack-admin reset", player=club.ann)
    else:
        await club.ann.confirm(how, **{"length": "day"} if how == "break" else {})
    keeps_place = how in ("break", "forget")
    assert ("850 · done" in board.text, "Ann" in board.text) == (keeps_place, how == "break")
    assert "Entered (1)" in waiting.text
    await play(club, club.boss, first, TIE, TIE, TIE)
    assert results(club) == [(3, 1_000, 1, 200), (1, 850, 2 if keeps_place else None, 0)]
    assert club.ann.account is None if how == "forget" else club.ann.funds == (1_000 if how == "reset" else 900, 0)


async def test_close_ends_the_channels_table_and_tournament(club):
    board, _ = await started(club, club.ann, buy_in=100)
    table = await club.table("10S 5H 9D 10H 4H 8C 10H", club.ann, club.ben)
    assert "closed" in (await club.boss.confirm("blackjack-admin close")).text
    assert "has closed" in table.text and "called off" in board.text
    assert (club.ann.funds, club.ben.funds) == ((1_010, 0), (1_010, 0))
    assert (await club.boss.run("blackjack-admin close")).refuses("no open table")


async def test_a_new_season_calls_it_off_before_the_reset(club):
    _, (first, _) = await started(club, club.ann, buy_in=100)
    await play(club, club.boss, first, WIN)
    await club.boss.confirm("blackjack-admin reset")
    assert club.exported("tournament") == [] and club.boss.funds == club.ann.funds == (1_000, 0)


async def test_the_command_brings_the_open_one_down(club):
    await club.ann.run("tournament")
    again = await club.ben.run("tournament", hands=5)
    assert "Entered (1)" in again.text and "not used" in again.note and len(club.channel.history()) == 1


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("UPDATE entrants SET stack = stack + 10 WHERE place = 2", "not the sum of its hands"),
        ("UPDATE entrants SET prize = 1000", "places and prizes"),
        ("INSERT INTO ledger (at, account, kind, chips, staked) VALUES (0, 1, 'prize', 5, 0)", "prizes in the ledger"),
    ],
)
@pytest.mark.sqlite_only
async def test_the_audit_covers_stacks_and_prizes(club, tmp_path, damage, fault):
    _, (first, second) = await started(club, club.ann, buy_in=100, minutes=2)
    await play(club, club.boss, first, WIN)
    await play(club, club.ann, second, LOSS)
    await club.wait(121)
    with closing(sqlite3.connect(club.database)) as db, closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        db.backup(copy)
        copy.executescript(damage)
    assert any(fault in each for each in faults_in(tmp_path / "copy.db"))


@pytest.mark.both_engines
async def test_places_go_by_the_whole_sum_and_whoever_never_played_has_none(club):
    board, (boss, ann, ben) = await started(club, club.ann, club.ben, hands=50, minutes=2, buy_in=100)
    await play(club, club.boss, boss, LOSS)
    await play(club, club.ann, ann, WIN)
    await club.wait(121)
    assert results(club) == [(1, 0, 1, 200), (1, 0, 2, 0), (0, 0, None, 0)]
    assert [each.funds for each in (club.ann, club.boss, club.ben)] == [(1_100, 0), (900, 0), (1_000, 0)]
    assert "🥇 **Ann** · 0" in board.text and "Ben" not in board.text and "no place" in ben.text


async def test_with_under_two_playing_it_is_called_off(club):
    board, (boss, ann) = await started(club, club.ann, minutes=2, buy_in=100)
    await play(club, club.ann, ann, WIN)
    await club.wait(121)
    assert club.ann.funds == club.boss.funds == (1_000, 0) and club.exported("tournament") == []
    assert all("called off" in each.text for each in (board, boss, ann))


@pytest.mark.both_engines
async def test_close_says_what_it_ends_and_returns_every_buy_in(club):
    table = await club.ben.run("table")
    board, (boss, ann) = await started(club, club.ann, buy_in=500)
    await play(club, club.ann, ann, WIN)
    await play(club, club.boss, boss, LOSS, move=None)
    question = await club.boss.run("blackjack-admin close")
    assert all(words in question.text for words in ("table closes", "called off", "500 chips"))
    assert question.private and club.ann.funds == (500, 500) and "Join" in table.buttons
    await club.boss.press(question, "Confirm")
    assert club.ann.funds == club.boss.funds == club.ben.funds == (1_000, 0)
    assert "called off" in board.text and "Tournament" not in (await club.ben.run("champions")).text


async def test_confirming_close_spares_a_game_that_opened_since(club):
    await club.ben.run("table")
    question = await club.boss.run("blackjack-admin close")
    await club.wait(400)
    await club.ann.run("tournament")
    assert (await club.boss.press(question, "Confirm")).refuses("already ended")


@pytest.mark.both_engines
@pytest.mark.parametrize("action", ["reset", "bar"])
async def test_a_reset_or_a_bar_takes_the_place_and_leaves_the_buy_in(club, action):
    board, (boss, ann, ben) = await started(club, club.ann, club.ben, buy_in=100)
    await play(club, club.ann, ann, WIN, WIN, WIN)
    await (club.boss.confirm if action == "reset" else club.boss.run)(f"blackjack-admin {action}", player=club.ann)
    await play(club, club.boss, boss, TIE, TIE, TIE)
    await play(club, club.ben, ben, LOSS, TIE, TIE)
    assert results(club) == [(3, 1_000, 1, 300), (3, 950, 2, 0), (3, 1_150, None, 0)]
    assert club.ann.funds == (1_000 if action == "reset" else 900, 0)
    assert "1,150" not in board.text and "taken you out" in ann.text


@pytest.mark.parametrize("opener", ["ann", "boss"])
async def test_nobody_on_a_break_starts_a_game(club, opener):
    opener = getattr(club, opener)
    board, table = await opener.run("tournament"), await club.ben.run("table")
    for person in (club.ben, club.person("Cleo")):
        await person.press(board, "Enter")
    await opener.confirm("break", length="day")
    assert (await opener.press(board, "Start")).refuses("on a break") and "Enter" in board.buttons
    assert (await opener.press(table, "Deal")).refuses("on a break")
