"""Importing balances from a file."""

import json

import pytest

from bot.service.management import balance_import
from tests.harness.support import stored

WIN = "10S 10C 10H 9D"
LOSE = "10S 10C 9H 10D"
STRANGER = 411_111_111_111_111_123


async def upload(club, text):
    return await club.boss.run("blackjack-admin import", file=("chips.csv", text.encode()))


async def confirm(club, text):
    return await club.boss.press(await upload(club, text), "Confirm")


@pytest.fixture
def stalled(monkeypatch):
    """No step sets a balance, as if the file were very long, and nothing waits for one. Call it to end that."""
    with monkeypatch.context() as patch:
        patch.setattr(balance_import, "step", lambda tx, row: None)
        patch.setattr(balance_import, "under_way", lambda tx: [])
        patch.setattr(balance_import, "is_done", lambda tx, import_id: True)
        yield patch.undo


@pytest.mark.both_engines
async def test_an_import_previews_then_sets_balances_once_as_nobodys_winnings(club):
    await club.ann.deal(WIN, bet="100")
    preview = await upload(club, f'User ID,Balance\n{club.ann.id},"5,000"\n{club.ben.id},0\n{STRANGER},12.5\n')
    assert preview.private and preview.text.startswith("Import 3 balances?\n**Ann** 900 → 5,000\n")
    assert club.ann.funds == (900, 100)
    assert "3 balances imported" in (await club.boss.press(preview, "Confirm")).text
    assert (club.ann.funds, club.ben.funds) == ((5_000, 100), (0, 0))
    assert (await club.boss.run("score", by="chips")).text.split("**")[1::2] == ["Ann"]
    assert "#1" not in (await club.boss.run("score")).text
    assert "**Import done:** 3 balances, 5,012.5 in all" in (await club.boss.run("blackjack-admin log")).text


@pytest.mark.both_engines
async def test_a_bad_or_cancelled_or_expired_import_changes_nothing(club):
    good = f"id,chips\n{STRANGER},10\n"
    assert (await upload(club, f"{good}{STRANGER},20\n")).refuses(f"Row 3: the id “{STRANGER}” is repeated from row 2")
    assert (await upload(club, "id,name,chips\n1,Ben,100\n2,Cleo,200\n")).refuses("17 to 19 digits")
    assert (await upload(club, f"{good}{club.env.bot.user.id},5\n")).refuses("this bot's own id")
    assert (await upload(club, "rank,score,user_id\n")).refuses("I found these columns: rank, score, user\\_id.")
    await club.boss.press(await upload(club, good), "Cancel")
    old = await upload(club, good)
    await club.wait(3_610)
    assert (await club.boss.press(old, "Confirm")).refuses("has expired") and club.exported("player") == []
    assert stored(club.database, "SELECT id FROM imports") == []


async def test_the_preview_counts_what_it_will_cap_zero_and_lack(club):
    totals = (3_500, -250, "Infinity", 2_500_000_000, 0.25)
    entries = [{"user_id": str(STRANGER + n), "total": total} for n, total in enumerate(totals)]
    users = [{"id": str(STRANGER), "username": "ann"}]
    preview = await upload(club, json.dumps({"balances": entries, "users": users, "page": 1, "total_pages": 3}))
    for words in ("2 pages are missing", "1 debt becomes 0", "2 balances are capped", "1 balance is rounded"):
        assert words in preview.text
    assert "**ann** new → 3,500" in preview.text
    await club.boss.press(preview, "Confirm")
    assert [each["chips"] for each in club.exported("player")] == [3_500, 0, 10**9, 10**9, 0.2]


@pytest.mark.both_engines
async def test_a_server_keeps_one_preview(club, monkeypatch):
    monkeypatch.setattr("bot.store.imports._DELETED_AT_ONCE", 2)
    monkeypatch.setattr(balance_import, "_STORED_AT_ONCE", 2)
    first, second, third = [
        await upload(club, json.dumps({STRANGER + n: chips for n in range(5)})) for chips in (1, 2, 3)
    ]
    assert stored(club.database, "SELECT chips FROM import_balances") == [(30,)] * 5
    assert (await club.boss.press(first, "Confirm")).refuses("has expired")
    await club.boss.press(second, "Cancel")
    await club.boss.press(third, "Confirm")
    assert [each["chips"] for each in club.exported("player")] == [3] * 5


@pytest.mark.both_engines
async def test_results_after_confirm_add_to_a_balance_that_no_step_has_reached(club, stalled):
    ann, ben, cleo, dan = club.ann, club.ben, club.person("Cleo"), club.person("Dan")
    open_hand, result = await ben.deal(WIN, bet="all"), await cleo.deal(WIN, "Stay", bet="100")
    await confirm(club, json.dumps({each.id: 100 for each in (ann, ben, cleo, dan)}))
    for _ in range(5):
        await ann.deal(WIN, "Stay", bet="all")
    await ben.press(open_hand, "Stay")
    club.stack(LOSE)
    await cleo.press(result, "Deal")
    await cleo.press(result, "Stay")
    await dan.run("daily")
    stalled()
    await club.restart()
    assert [each.funds for each in (ann, ben, cleo, dan)] == [(3_200, 0), (2_100, 0), (0, 0), (300, 0)]


@pytest.mark.both_engines
async def test_undealt_stakes_go_back_before_a_balance_is_set(club, stalled):
    ann, ben, boss = club.ann, club.ben, club.boss
    table = await ann.run("table", bet="900")
    await boss.press(table, "Join")
    sign_up = await boss.run("tournament", buy_in=500, channel=club.other_channel)
    await ben.press(sign_up, "Enter")
    await confirm(club, json.dumps({ann.id: 50, ben.id: 60}))
    assert (ann.funds, ben.funds, boss.funds) == ((50, 0), (60, 0), (490, 510))
    assert "900" not in table.text and "Ben" not in sign_up.text


async def test_a_prize_adds_to_an_imported_balance(club, stalled):
    board = await club.boss.run("tournament", buy_in=500)
    await club.ben.press(board, "Enter")
    await club.boss.press(board, "Start")
    await confirm(club, json.dumps({club.ben.id: 60}))
    assert club.ben.funds == (60, 500)
    await club.wait(3_600)
    stalled()
    await club.restart()
    assert club.ben.funds == (560, 0)


async def test_the_log_says_how_an_import_stands_after_a_restart(club, stalled):
    await confirm(club, json.dumps({STRANGER + n: n for n in range(350)}))
    assert "under way**, 350 to go" in (await club.boss.run("blackjack-admin log")).text
    stalled()
    await club.restart()
    assert "Import done" in (await club.boss.run("blackjack-admin log")).text
    assert [each["chips"] for each in club.exported("player")] == list(range(350))


async def test_a_long_import_says_when_its_last_step_is_done(club):
    assert "350 balances imported" in (await confirm(club, json.dumps({STRANGER + n: n for n in range(350)}))).text
    assert len(club.exported("player")) == 350


async def test_forget_takes_a_player_out_of_a_waiting_import(club):
    preview = await upload(club, f"id,chips\n{club.ann.id},5\n{club.ben.id},5\n{STRANGER},5\n")
    await club.ann.confirm("forget")
    await club.ben.confirm("forget")
    await club.boss.press(preview, "Confirm")
    assert [each["user"] for each in club.exported("player")] == [str(STRANGER)]


async def test_an_import_waits_for_a_reset_that_would_undo_it(club):
    table = await club.table("10S 5H 9D 9S 4H 8C 10H", club.ann, club.ben)
    await club.boss.confirm("blackjack-admin reset", player=club.ben)
    preview = await upload(club, f"id,chips\n{club.ben.id},5\n")
    assert (await club.boss.press(preview, "Confirm")).refuses("about to be reset")
    await club.ann.press(table, "Stay")
    await club.boss.press(preview, "Confirm")
    assert club.ben.funds == (5, 0)
