import re

WIN, LOSS, TIE = "10S 9C KH 9D", "10S 10C 6H 9D", "10S 9C 8H 9D"


def names(board):
    return re.findall(r"(?:`#\d+`|[🥇🥈🥉]) \*\*(.+?)\*\*", board.text)


async def test_daily_pays_once_for_each_utc_day(club):
    await club.wait(86_400 - 5)
    daily = await club.ann.run("daily")
    assert daily.private and "1,200 chips" in daily.text
    assert (await club.ann.run("daily")).refuses("already collected")
    await club.wait(6)
    assert "1,400 chips" in (await club.ann.run("daily")).text


async def test_rankings_and_the_dealers_total(club):
    await club.ann.deal(WIN, "Stay", bet="20")
    for _ in range(2):
        await club.ben.deal(WIN, "Stay", bet="10")
    await club.boss.deal(WIN, "Stay", bet="100")
    await club.boss.deal(TIE, "Stay")
    await club.boss.deal(LOSS, "Stay", bet="30")
    await club.ann.run("daily")
    club.guild.remove_member(club.boss.actor)
    board = await club.ann.run("score")
    assert names(board) == ["Boss", "Ben", "Ann"]
    assert "🥇 **Boss** · +70\n" in board.text and "**You:** 1 won, 0 lost, 0 tied" in board.text
    assert "**Dealer:** 1 won, 4 lost, 1 tied · -110" in board.text
    assert names(await club.ann.run("score", by="chips")) == ["Ann", "Boss", "Ben"]
    assert names(await club.ann.run("score", by="wins")) == ["Ben", "Ann", "Boss"]


async def test_days_turn_at_midnight_and_weeks_on_monday(club):
    await club.ann.deal(WIN, "Stay")  # On a Thursday.
    await club.wait(3 * 86_400)
    await club.ben.deal(LOSS, "Stay")
    assert names(await club.ben.run("score", period="today")) == ["Ben"]
    assert names(await club.ben.run("score", period="week")) == ["Ann", "Ben"]
    await club.wait(86_400)
    await club.ann.deal(LOSS, "Stay")
    week = await club.ann.run("score", period="week")
    assert names(week) == ["Ann"] and "**Dealer:** 1 won, 0 lost, 0 tied · +10" in week.text
    assert "1 won, 1 lost" in (await club.ann.run("score")).text


async def test_pages_always_show_the_callers_own_row(club):
    assert "Finish a hand" in (await club.ann.run("score")).text
    for number in range(11):
        await club.person(f"P{number}").deal("AS 9C KH 7D", bet=str(100 - number))
    await club.ann.deal(LOSS, "Stay")
    board = await club.ann.run("score")
    assert (
        len(names(board)) == 11 and "`#12` **Ann** (you)" in board.text and board.buttons == ["Next", "Cup standings"]
    )
    theirs = await club.ben.press(board, "Next")
    assert theirs.private and "(you)" not in theirs.text and "Finish a hand" in theirs.text
    await club.ann.press(board, "Next")
    assert names(board) == ["P10", "Ann"] and board.buttons == ["Previous", "Cup standings"]


async def test_a_name_is_never_markup_or_a_ping(club):
    prankster = club.person("@everyone <@1> **x** [a](b)")
    hand = await prankster.deal(WIN, "Stay")
    for seen in (
        hand,
        await prankster.run("table"),
        await club.ann.run("score"),
        await club.ann.run("stats", player=prankster),
    ):
        assert "everyone" in seen.text
        assert not any(markup in seen.text for markup in ("@everyone", "<@1>", "**x**", "[a](b)"))
    assert club.env.bot.allowed_mentions.to_dict() == {"parse": []}


async def test_stats(club):
    assert "No hands played" in (await club.ann.run("stats")).text
    for cards, bet in ((WIN, "10"), (TIE, "10"), (WIN, "70"), (LOSS, "10")):
        await club.ann.deal(cards, "Stay", bet=bet)
    stats = await club.ben.run("stats", player=club.ann)
    assert stats.text.splitlines()[:4] == [
        "Ann",
        "**1,070 chips**",
        "2 won, 1 lost, 1 tied",
        "75.0% accuracy over 4 moves",
    ]
    theirs, own = await club.ben.press(stats, "Details"), await club.ann.press(stats, "Details")
    for line in ("win:** +70", "2 won in a row", "1 lost in a row", "Expected winnings:** -0.7"):
        assert line in theirs.text
    assert theirs.private and theirs.message.embeds[0].image.url and "16 against 10" not in theirs.text
    assert own.private and "16 against 10: 1 slip" in own.text


async def test_accuracy_ranks_from_50_decisions_and_hints_buy_nothing(club):
    all_right = "2 10 2 10 2 2 2 2 2 2 2"  # Hit from 4 to 16; then stay on 18.
    for person, presses in ((club.ann, ["Hit"] * 7), (club.ben, ["Hint"] + ["Hit"] * 7)):
        for number in range(7):
            if number == 6:
                assert "Make 2 more moves" in (await person.run("score", by="accuracy")).text
            await person.deal(all_right, *presses, "Stay", mode="simple")
    await club.ann.deal(LOSS, limit=2)
    await club.wait(31)
    board = await club.ann.run("score", by="accuracy")
    assert names(board) == ["Ann", "Ben"]
    assert re.findall(r"[\d.]+ \(\d+/\d+\)", board.text) == ["94.9 (56/56)", "83.1 (49/56)"]


async def test_equal_records_share_a_place_and_a_loss_wins_no_medal(club):
    for person, cards in ((club.ann, WIN), (club.ben, WIN), (club.boss, LOSS)):
        await person.deal(cards, "Stay")
    rows = (await club.ann.run("score")).text.splitlines()[1:4]
    assert [row.split()[0] for row in rows] == ["🥇", "🥇", "`#3`"]


async def test_the_chips_ranking_counts_stakes_and_no_period(club):
    await club.ben.deal(LOSS, "Stay")
    await club.ann.deal(LOSS, bet="all")
    board = await club.ann.run("score", by="chips", period="today")
    assert names(board) == ["Ann", "Ben"] and "(you) · 1,000 chips" in board.text and "today" not in board.text
