import pytest

from bot.core.proof import verify
from tests.harness.club import Seen
from tests.harness.support import stored

LOSS, DAY = "10S 10C 6H 9D", 86_400


def count(club, table):
    return stored(club.database, f"SELECT count(*) FROM {table}")[0][0]


@pytest.mark.parametrize(("length", "days"), [("day", 1), ("week", 7), ("month", 30)])
async def test_a_break_finishes_open_hands_and_bars_every_way_in(club, length, days):
    ann = club.ann
    hand, table = await ann.deal(LOSS), await club.ben.run("table")
    await ann.press(table, "Join")
    question = await ann.run("break")
    await ann.press(question, f"A {length}")
    assert question.layout == [["Cancel"], ["Confirm"]]  # Where the lengths were, a second tap only cancels.
    assert ann.funds == (980, 20)
    await ann.press(question, "Confirm")
    assert ann.funds == (990, 0) and "Ann" not in table.text
    await club.boss.confirm("blackjack-admin reset", player=ann)
    attempts = [
        await ann.run("start", bet="0"),
        await ann.run("daily"),
        await ann.run("table", bet="10"),
        await ann.run("table", channel=club.other_channel),
        await ann.press(hand, "Deal"),
        await ann.press(table, "Join"),
        await ann.fill(table, "Bet…", bet="0"),
        Seen(await ann.actor.user.slash("blackjack start")),
    ]
    assert all(attempt.refuses("on a break") for attempt in attempts)
    await ann.confirm("break", length="day")  # A shorter one does not replace it.
    await ann.confirm("forget")
    await club.wait(days * DAY - 60)
    assert (await ann.run("start")).refuses("on a break")
    await club.wait(120)
    assert not (await ann.run("start")).private


@pytest.mark.sqlite_only
async def test_forget_leaves_no_trace_in_the_file_and_no_way_out_of_a_bad_hand(club):
    quinn = club.person("Quinnifred", club.guild.roles["Manager"])
    await quinn.run("blackjack-admin chips", player=quinn, amount=5, reason="for Quinnifred")
    await quinn.actor.user.slash("blackjack start", limit=16)
    await quinn.deal(LOSS)
    assert "deleted" in (await quinn.confirm("forget")).text
    assert club.exported("player") == []
    direct, lost = club.exported()
    assert (lost["seats"][0]["user"], lost["seats"][0]["net"], direct["channel"]) == (None, -10, None)
    saved = b"".join(file.read_bytes() for file in club.database.parent.iterdir())
    assert b"Quinnifred" not in saved and quinn.id.to_bytes(8) not in saved


async def test_forget_renews_nothing_for_30_days_and_then_drops_the_hash(club):
    await club.configure("Clocks and cap", rounds_per_day="1")
    for person in (club.ann, club.ben):
        await person.run("daily")
        await person.deal(LOSS, "Stay")
        await person.confirm("forget")
    assert (await club.ann.run("daily")).refuses("already collected")
    assert (await club.ann.run("start")).refuses("cap")
    await club.wait(29 * DAY)
    await club.ann.run("daily")
    assert club.ann.funds == (200, 0) and count(club, "holds") == 2
    await club.wait(DAY + 1)
    assert count(club, "holds") == 0
    await club.ben.run("daily")
    assert club.ben.funds == (1200, 0)


async def test_forget_at_a_table_waits_and_leaves_the_others_round_whole(club):
    table = await club.table("10S 5H 9D 9S 4H 8C 10H", club.ann, club.ben)
    assert "Nearly done" in (await club.ben.confirm("forget")).text
    assert club.ben.funds == (990, 10) and (await club.ben.run("daily")).refuses("when your round ends")
    await club.ann.press(table, "Stay")
    (record,) = club.exported()
    assert [seat["user"] for seat in record["seats"]] == [str(club.ann.id), None]
    assert record["moves"] == ["stay", "hit", "stay"] and verify(record | {"proof": None}) is False
    assert club.ben.account is None and "Ben" not in table.text
