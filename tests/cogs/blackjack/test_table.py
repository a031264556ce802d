import pytest

from tests.harness.club import Seen
from tests.harness.fake_discord import FakeInteraction
from tests.harness.stories import ANN, BEN, story

TWO_SEATS = "10S 5H 9D 9S 4H 8C 10H"  # Ann has 19, Ben 9 and then 19, the dealer 17.


async def test_a_round_from_lobby_to_the_next(club):
    ann, ben = club.ann, club.ben
    table = await ann.run("table", bet="100")
    assert table.layout == [["Bet…"], ["Join", "Deal", "Leave"]] and "hash" not in table.text
    await ben.press(table, "Join")
    assert "**Ben** bets 10 chips" in table.text
    await ben.fill(table, "Bet…", bet="all")
    await ben.fill(table, "Bet…", bet="50")
    assert (await ben.fill(table, "Bet…", bet="nan")).refuses("from 10 to 10,000")
    assert ben.funds == (950, 50)
    assert (await ben.press(table, "Deal")).refuses("Only **Ann** or an admin")

    club.stack(TWO_SEATS)
    await ann.press(table, "Deal")
    assert "Ann's turn" in table.text and "8♣" not in table.text
    assert (await ben.press(table, "Hit")).refuses("not your turn: **Ann** is playing")
    assert (await club.boss.press(table, "Hit")).refuses("no seat")
    await ann.press(table, "Stay")
    await ben.press(table, "Double")
    assert (ann.funds, ben.funds) == ((1100, 0), (1100, 0))
    result = table.text.split("\n\n")[0]
    assert "**Ann** `10♠ 9♠` **19** · **+100**" in result and "Everyone wins!" in result

    await ben.press(table, "Join")
    assert (ann.funds, ben.funds) == ((1100, 0), (1050, 50))
    assert table.text.startswith(result) and "Waiting for **Ann**" in table.text
    club.stack(TWO_SEATS)
    await ann.press(table, "Join")  # The cards come by themselves, and she is still first.
    assert "Ann's turn" in table.text and table.layout[1] == ["Hint", "Join", "Surrender"]
    assert len(club.channel.history(viewer=club.person("Cy").actor)) == 1


async def test_join_falls_back_to_the_minimum_and_then_to_nothing(club):
    table = await club.ann.run("table", bet="995")
    await club.ben.fill(table, "Bet…", bet="600")
    club.stack("10S 10H AD 9S 9H KC")
    await club.ann.press(table, "Deal")
    await club.ben.press(table, "No insurance")
    club.stack("10S 10H 10D 9S 9H AC")
    assert (await club.ann.fill(table, "Bet…", bet="50")).buttons == ["Daily chips"]
    assert "**Daily chips** are waiting" in (await club.ann.press(table, "Join")).note
    assert "is no longer possible" in (await club.ben.press(table, "Join")).note
    assert (club.ann.funds, club.ben.funds) == ((5, 0), (390, 0))
    await club.ann.run("daily")
    await club.ann.press(table, "Join")
    assert club.ann.funds == (195, 10)


async def test_the_eighth_is_refused_and_leave_returns_the_stake(club):
    table = await club.ann.run("table")
    for number in range(6):
        await club.person(f"P{number}").press(table, "Join")
    assert "Join" not in table.buttons and (await club.ben.run("table", bet="10")).refuses("table is full")
    await club.ann.press(table, "Leave")
    await club.ben.press(table, "Join")
    assert (club.ann.funds, club.ben.funds) == ((1000, 0), (990, 10))


async def test_clocks_deal_finish_each_seat_and_close_the_table(club):
    table = await club.ann.run("table")
    await club.wait(20)
    await club.ben.press(table, "Join")
    club.stack(TWO_SEATS)
    await club.wait(11)
    assert "Ann's turn" in table.text
    await club.wait(30)
    assert "Ben's turn" in table.text
    await club.wait(30)
    assert club.exported()[0]["moves"] == ["stay", "hit", "stay"]
    await club.wait(290)
    assert "Join" in table.buttons
    await club.wait(11)
    assert "closed" in table.text and "+10" in table.text and table.buttons == []
    assert len(club.exported()) == 1


async def test_insurance_has_one_clock_and_is_recorded_in_seat_order(club):
    table = await club.table("10S 10H 10D AD 9S 9H 9D 7C", club.ann, club.ben, club.boss)
    buttons = table.ids
    await club.wait(20)
    await club.boss.press(table, "Insurance")
    await club.boss.press(table, "Insurance")
    await club.ben.press(table, "No insurance")
    assert table.ids == buttons and club.boss.funds == (985, 15)
    await club.wait(11)
    assert "Ann's turn" in table.text and "Insurance lost: **Boss**" in table.text  # She missed it, and plays on.
    for person in (club.ann, club.ben, club.boss):
        await person.press(table, "Stay")
    assert "Insurance lost: **Boss**" in table.text and "Time ran out" not in table.text
    assert club.exported()[0]["moves"] == ["decline", "decline", "insure", "stay", "stay", "stay"]


async def test_the_command_brings_the_table_down_and_seats_only_for_a_bet(club):
    await club.ann.run("table", mode="simple")
    await club.ben.run("table")
    assert club.ben.account is None
    await club.wait(2)
    table = await club.ben.run("table", bet="20")
    assert club.ben.funds == (980, 20) and "Simple" in table.text
    assert [message.id for message in club.channel.history()] == [table.message.id]
    await table.message.message.delete()
    club.stack("5 5 5 5 5 5")
    await club.wait(31)
    late = await club.boss.run("table", bet="10")
    assert "Ann's turn" in late.text and club.boss.funds == (990, 10) and "Next round: **Boss**" in late.text


@pytest.mark.both_engines
async def test_a_restart_keeps_seats_and_gives_the_full_time_again(club):
    table = await club.ann.run("table")
    await club.ben.press(table, "Join")
    await club.restart(down_seconds=2_000)
    club.stack(TWO_SEATS)
    await club.wait(29)
    assert "Leave" in table.buttons
    await club.wait(2)
    assert "Ann's turn" in table.text


@pytest.mark.both_engines
async def test_a_solo_hand_goes_on_beside_the_table(club):
    table = await club.table("10S 9D 9S 8C", club.ann)
    await club.ann.deal("10S 10C 6H 9D", "Stay", bet="all")
    await club.ann.press(table, "Stay")
    assert (club.ann.account["chips"], club.ann.account["wins"], club.ann.account["losses"]) == (20, 1, 1)


async def test_a_limit_at_an_endless_table_plays_that_seat_alone(club):
    table = await club.ann.run("table", mode="endless")
    await club.ben.press(table, "Join")
    club.stack("2S 5H 9D 3S 4H 8C 10H")
    await club.ann.press(table, "Deal")
    await club.ann.fill(table, "Set limit", limit="14")
    assert table.text.count("10♥") == 1 and "**Ann** stayed on 15." in table.text and "Ben's turn" in table.text


async def finished_table(club, *people):
    table = await club.table("10S " * len(people) + "9D " + "9S " * len(people) + "8C", *people)
    for person in people:
        await person.press(table, "Stay")
    return table


async def test_deal_is_a_last_call_for_kept_seats_even_from_an_admin(club):
    table = await finished_table(club, club.ann, club.ben)
    await club.ann.press(table, "Join")
    assert (await club.ben.press(table, "Deal")).refuses("Press **Join** first")
    club.stack("10S 9D 9S 8C")
    assert "Last call for **Ben**" in (await club.boss.press(table, "Deal")).note
    await club.wait(8)
    assert "Everyone wins!" in table.text
    await club.wait(3)
    assert "Ann's turn" in table.text


@pytest.mark.both_engines
async def test_a_full_tables_seats_are_kept_until_they_sit_out_two_rounds(club):
    first, *others = (club.person(f"P{number}") for number in range(7))
    table = await finished_table(club, first, *others)
    assert len(table.text.splitlines()) <= 13  # One is for the badges.
    for _ in range(2):
        assert (await club.ann.press(table, "Join")).refuses("table is full")
        await first.press(table, "Join")
        club.stack("AS 9D KS 8C")
        await club.wait(31)
    await club.ann.press(table, "Join")
    assert club.ann.funds == (990, 10) and "Waiting for **P0** to" in table.text


async def test_join_in_mid_round_is_for_the_next_and_a_late_one_stakes_nothing(club):
    ann, ben, boss = club.ann, club.ben, club.boss
    table = await ann.run("table")
    form = await boss.actor.click(table.message, label="Bet…")
    club.stack("10S 9D 9S 8C")
    await ann.press(table, "Deal")
    assert "just missed" in Seen(await boss.actor.submit_modal(form, {"bet": "100"})).note
    assert "in this round" in (await ann.press(table, "Join")).note
    await club.wait(20)
    await ben.press(table, "Join")
    assert (ann.funds, ben.funds, boss.funds) == ((990, 10), (990, 10), (1000, 0))
    await club.wait(11)  # Her clock was not started again.
    await ann.press(table, "Join")
    club.stack("10S 10H 10D 9D 9S 9H 9C 8C")
    await boss.press(table, "Join")
    assert [line.split("**")[1] for line in table.text.splitlines() if "`10" in line] == ["Ann", "Boss", "Ben"]


async def test_a_bet_that_comes_after_the_deal_is_noted(club):
    table = await club.ann.run("table", bet="500")
    form = await club.ann.actor.click(table.message, label="Bet…")
    club.stack("10S 9D 9S 8C")
    await club.wait(1)
    await club.ann.press(table, "Deal")
    assert "your bet of 500 stands" in Seen(await club.ann.actor.submit_modal(form, {"bet": "100"})).note


async def test_nothing_is_staked_on_another_game(club):
    await club.ann.run("table", mode="simple")
    assert "plays `simple`" in (await club.ben.run("table", mode="casino", bet="100")).note
    assert club.ben.account is None


async def test_leaving_twice_needs_no_note_but_never_having_sat_does(club):
    table = await club.ann.run("table")
    await club.ben.press(table, "Join")
    assert [(await club.ben.press(table, "Leave")).note for _ in range(2)] == ["", ""]
    assert "not seated" in (await club.boss.press(table, "Leave")).note


async def test_a_bet_outside_new_limits_is_returned_at_the_deal(club):
    table = await club.ann.run("table", bet="500")
    await club.configure("Bets and chips", min_bet="100", max_bet="200")
    await club.ann.press(table, "Deal")
    assert "the bet of **Ann** was returned" in table.text and club.ann.funds == (1000, 0) and "Join" in table.buttons
    await club.ann.fill(table, "Bet…", bet="200")
    await club.ben.press(table, "Join")
    assert "returned" not in table.text
    await club.configure("Bets and chips", max_bet="150")
    club.stack("10S 9D 9S 8C")
    await club.wait(31)
    assert "**Ann** was returned" in table.text and (club.ann.funds, club.ben.funds) == ((1000, 0), (900, 100))


def calls(club):
    return [message for message in club.channel.history() if message.content]


async def test_a_slow_seat_is_called_once_and_the_call_is_deleted(club):
    loud = club.person("@everyone")
    table = await club.table(TWO_SEATS, loud, club.ben)
    await club.wait(9)
    assert calls(club) == []
    await club.wait(3)
    assert [message.content.split(",")[0] for message in calls(club)] == [f"<@{loud.id}>"]
    (sent,) = [each for each in club.env.http_requests if each.method == "POST" and each.path.endswith("/messages")]
    assert sent.json["allowed_mentions"] == {"parse": [], "users": [loud.id]}
    await club.wait(7)
    assert len(calls(club)) == 1
    await club.restart()
    await loud.press(table, "Stay")
    assert calls(club) == []
    await club.ben.press(table, "Stay")
    await club.configure("Nudges: on")
    await club.ben.press(table, "Join")
    club.stack("10S 9D 9S 8C")
    await club.wait(55)
    assert "Ben's turn" in table.text and calls(club) == []


async def test_a_seat_that_timed_out_gets_ten_seconds_until_it_acts(club):
    await club.configure("Nudges: on")
    table = await club.table("10S 9D 9S 8C", club.ann)
    await club.wait(31)
    assert "Time ran out: **Ann**" in table.text

    async def deal(cards):
        club.stack(cards)
        await club.ann.press(table, "Join")

    await deal("10S 9D 9S 8C")
    await club.wait(11)
    assert len(club.exported()) == 2
    await deal("2S 9D 3S 8C 4S 10S")
    await club.wait(4)
    await club.ann.press(table, "Hit")
    await club.wait(29)
    assert "Ann's turn" in table.text


async def test_leave_frees_a_kept_seat_and_so_brings_the_cards(club):
    table = await finished_table(club, club.ann, club.ben)
    await club.ann.press(table, "Join")
    club.stack("10S 9D 6H 8C")
    await club.ben.press(table, "Leave")
    assert "Ann's turn" in table.text


@story
async def test_a_button_elsewhere_opens_the_table_in_a_message_of_its_own(told):
    door = (await told.command(ANN, "help")).shown
    for user in (ANN, BEN):
        table = (await FakeInteraction.press(told.discord, user, 1, door, "bj:open-table").arrive()).shown
        assert table.id != door.id and "1 of 7 seats" in table.text and told.now_showing(door) is door
