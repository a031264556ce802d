"""The owner's report, a player's statement, and the export."""

from bot.service.management import report
from bot.store.activity import Day

WIN, LOSS = "10S 10C 10H 9D", "10S 10C 6H 9D"
TURNOUT = (9, 14, 12, 21, 34, 41, 27, 18, 0, 22, 30, 47, 52, 23)


async def test_the_report_and_a_statement(club, look, monkeypatch):
    ann, boss = club.ann, club.boss
    await look("an empty report", await boss.run("blackjack-admin report"), viewer=boss, most_words=30)
    await look("a newcomer's statement", await ann.press(await ann.run("stats"), "Chips"), most_words=10)
    await ann.deal(WIN, "Stay", bet="250")
    await ann.run("daily")
    await boss.run("blackjack-admin chips", player=ann, amount=5_000)
    await ann.deal(LOSS, "Stay", bet="75")
    await club.ben.deal(LOSS, "Stay", bet="all")
    await ann.deal(WIN, bet="100")
    await look("a statement", await ann.press(await ann.run("stats"), "Chips"), most_words=50)
    await look("a first day's report", await boss.run("blackjack-admin report"), viewer=boss, most_words=60)
    await look("an export", await boss.run("blackjack-admin export"), viewer=boss, most_words=30)
    fortunes = "chips.csv", f"id,total\n{ann.id},2500500\n{club.ben.id},810000\n".encode()
    await look("an import out of scale", await boss.run("blackjack-admin import", file=fortunes), viewer=boss)
    scaled = await boss.run("blackjack-admin import", file=fortunes, divide_by=1_000)
    await look("an import scaled down", scaled, viewer=boss, most_words=40)
    for caption, times in (("a busy report", 1), ("a huge report", 413)):

        def days(_db, _guild, first, _last, times=times):
            return [
                Day(first + n, each * times, each * times // (2 + n % 4), each * times // 2)
                for n, each in enumerate(TURNOUT)
            ]

        monkeypatch.setattr(report.activity, "days", days)
        await look(caption, await boss.run("blackjack-admin report"), viewer=boss, most_words=60)
