"""The owner's report, and the statement under a player's stats."""

import re

import pytest

from tests.cogs.blackjack.test_tournament import play, started
from tests.harness.support import stored

WIN, LOSS = "10S 10C 10H 9D", "10S 10C 6H 9D"
DAY = 86_400


def figures(seen):
    """Each source, with its amount."""
    return dict(re.findall(r"^- ([\w ]+) ([-+][\d,.]+)$", seen.text, re.MULTILINE))


async def statement(viewer, player):
    return await viewer.press(await viewer.run("stats", player=player), "Chips")


@pytest.mark.both_engines
async def test_the_report_counts_each_player_once_a_day_and_once_a_week(club):
    ann, ben, boss = club.ann, club.ben, club.boss
    await club.wait(7 * DAY - (club.env.now().timestamp() + 3 * DAY) % (7 * DAY) + 60)  # To a Monday.
    for wait, people in ((0, [ann, ann]), (DAY, [ann]), (6 * DAY, [ann, ben]), (DAY, [ben, boss])):
        await club.wait(wait)
        for person in people:
            await person.deal(LOSS, "Stay", bet="all" if person is boss else "10")
    await ann.run("daily")
    seen = await boss.run("blackjack-admin report")
    assert seen.private and seen.message.embeds[0].image.url and "Ann" not in seen.text
    assert (
        "Today **2** · 1 new, 1 returning\nThis week **3** · 2 new, 1 returning\nLast week **1** · 1 new" in seen.text
    )
    assert "Broke **1**" in seen.text and "2,140 chips in circulation" in seen.text
    assert (
        figures(seen).items() >= {"Starting chips": "+3,000", "Daily chips": "+200", "At the table": "-1,060"}.items()
    )

    await ann.confirm("forget")
    await boss.confirm("blackjack-admin reset", player=ben)
    seen = await boss.run("blackjack-admin report")
    assert "1,000 chips in circulation" in seen.text and "Daily" not in seen.text and "This week **3**" in seen.text
    assert stored(club.database, "SELECT count(DISTINCT account) FROM chip_entries") == [(2,)]


@pytest.mark.both_engines
async def test_a_statement_adds_up_and_is_for_its_player_and_admins_alone(club):
    ann, ben, boss = club.ann, club.ben, club.boss
    await ann.deal("AS 9C KH 7D", bet="15")
    await boss.run("blackjack-admin chips", player=ann, amount=-300)
    await ann.run("daily")
    await ann.deal(WIN, bet="100")
    seen = await statement(ann, ann)
    assert seen.private and ann.funds == (822.5, 100) and "**822.5 chips**" in seen.text
    sources = {"Starting chips": "+1,000", "Daily chips": "+200", "By admins": "-300", "At the table": "+22.5"}
    assert figures(seen) == sources | {"In play": "-100"}
    assert re.findall(r"([-+][\d,.]+) · <t", seen.text) == ["+200", "-300", "+22.5", "+1,000"]
    assert (await statement(boss, ann)).text == seen.text
    assert "Chips" not in (await ben.run("stats", player=ann)).buttons
    assert (await ben.press(await ann.run("stats"), "Chips")).refuses("Only that player and admins")

    await boss.confirm("blackjack-admin reset")
    seen = await statement(ann, ann)
    assert figures(seen) == {"Starting chips": "+1,000"} and seen.text.count("<t:") == 1


@pytest.mark.both_engines
async def test_a_forgotten_entrants_prize_is_in_no_statement_and_out_of_circulation(club):
    _, (boss, ann) = await started(club, club.ann, buy_in=100)
    await play(club, club.ann, ann, WIN, WIN, WIN)
    await club.ann.confirm("forget")
    await play(club, club.boss, boss, LOSS, LOSS, LOSS)
    assert "**900 chips in circulation" in (await club.boss.run("blackjack-admin report")).text
    assert stored(club.database, "SELECT count(DISTINCT account) FROM chip_entries") == [(1,)]
