"""Exporting balances, importing them again, and scaling another bot's down."""

import csv
import io

import pytest

from bot.service.management import balance_export
from bot.service.management.balance_file import own_format, read
from bot.store.balance_export import Holding

WIN = "10S 10C 10H 9D"
MEMBER = 411_111_111_111_111_123


async def exported(club):
    """The first answer, and the file on each message."""
    seen = await club.boss.run("blackjack-admin export")
    messages = [seen.message, *seen.result.followups]
    assert all(each.ephemeral for each in messages)
    return seen, [club.env.backend.cdn.get(each.url) for message in messages for each in message.attachments]


async def upload(club, saved, **options):
    return await club.boss.run("blackjack-admin import", file=("chips.csv", saved), **options)


@pytest.mark.both_engines
async def test_an_export_imported_at_once_makes_and_loses_no_chip_whatever_is_staked(club):
    ann, ben, boss = club.ann, club.ben, club.boss
    assert "Nothing to export" in (await boss.run("blackjack-admin export")).text
    await ann.deal("AS 9C KH 7D", bet="15")
    await ann.deal(WIN, bet="100")
    await ben.run("table")
    await ben.press(await boss.run("tournament", buy_in=50), "Enter")
    await boss.run("blackjack-admin chips", player=boss, amount=10**9)
    before = [sum(each.funds) for each in (ann, ben, boss)]
    assert ben.funds == (940, 60)
    seen, (saved,) = await exported(club)
    assert "3 players" in seen.text and "(100)" in seen.text
    assert saved.startswith(
        f"\ufeffuser_id,name,wins,losses,ties,winnings,in_play,chips\r\n'{ann.id},Ann,1,0,0,22.5,100,922.5\r\n".encode()
    )
    preview = await upload(club, saved)
    assert "⚠" not in preview.text
    await boss.press(preview, "Confirm")
    assert [sum(each.funds) for each in (ann, ben, boss)] == before and ben.funds == (1_000, 0)


async def test_a_server_too_large_for_one_file_gets_several_that_each_import(club, monkeypatch):
    balances = {MEMBER + n: 800 + n for n in range(5)}
    await club.boss.press(
        await upload(club, "\n".join(["id,chips", *(f"{u},{c}" for u, c in balances.items())]).encode()), "Confirm"
    )
    monkeypatch.setattr(balance_export, "PLAYERS_A_PAGE", 1)
    for limit, value in (("MOST_ROWS", 2), ("MOST_BYTES", 2**16 + 150)):
        with monkeypatch.context() as patch:
            patch.setattr(balance_export, limit, value)
            seen, files = await exported(club)
        found = {
            each.user: each.chips_tenths / 10 for file in files for each in read(file, guild=1, bot_user=1).balances
        }
        assert len(files) == 3 and found == balances and "File 1 of 3" in seen.text


def test_no_name_is_taken_for_a_formula_or_a_number_and_each_is_read_back():
    risky = ["=1+1", "+A1", "-2", "@SUM(A1)", "＝A1", '"=A1', "a;=A1", 'a; "@A1', "'=A1", "007", "1e5", "3/4"]
    names = [*risky, "2pac", 'Zoë, "Z"', "O'Neil", "'tis", "", "山田"]
    rows = [
        Holding(0, 10**18 + n * 10**6, name, 800, 150, 0, -5, 0, 8_000) for n, name in enumerate([*names, "\t\r\n=A1"])
    ]
    saved = own_format.HEADER + own_format.lines(rows)
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(saved.decode()), delimiter=separator) for cell in row]
        assert {cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@＝"))} <= {"-0.5"}
    assert [name for name in names if own_format.guarded(name) != name] == risky
    expected = [(row.user, 8_000, row.name.strip()) for row in rows]
    assert read(saved, guild=1, bot_user=1).balances == expected


async def test_another_bots_fortunes_can_be_scaled_down_before_they_are_capped(club):
    saved = f"id,total\n{club.ann.id},2500500\n{club.ben.id},70000000000\n{MEMBER},499\n".encode()
    assert "`divide_by:1000`" in (await upload(club, saved)).text
    preview = await upload(club, saved, divide_by=1_000)
    assert "divided by 1,000" in preview.text and "capped" not in preview.text
    await club.boss.press(preview, "Confirm")
    assert [each["chips"] for each in club.exported("player")] == [0, 2_501, 70_000_000]
