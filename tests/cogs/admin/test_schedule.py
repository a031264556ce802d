"""/blackjack-admin schedule. The club's clock starts on a Thursday, at 00:00 UTC."""

import pytest

WIN, LOSS = "10S 10C 10H 9D", "10S 10C 6H 9D"


@pytest.mark.both_engines
async def test_game_night_runs_from_sign_up_to_podium_with_no_admin(club):
    ann, ben, role = club.ann, club.ben, club.guild.create_role("Gamblers")
    options = {"weekday": "thursday", "time": "1:31am", "zone": "berlin", "hands": 3, "buy_in": 100, "role": role}
    done = await club.boss.run("blackjack-admin schedule", **options)
    assert done.private and "Thursday 01:31 (Europe/Berlin)" in done.text and not club.posted()
    await club.wait(61)
    (board,) = club.posted()
    (post,) = (each.json for each in club.env.http_requests if each.path.endswith("/messages"))
    assert board.message.content == role.mention and post["allowed_mentions"]["roles"] == [role.id]
    for person, label in ((ann, "Enter"), (ann, "Withdraw"), (ann, "Enter"), (ben, "Enter")):
        await person.press(board, label)
    assert (await ann.press(board, "Start")).refuses("starts by itself")
    await club.wait(1_800)
    for person, cards in ((ann, WIN), (ben, LOSS)):
        game = await person.press(board, "Play")
        for _ in range(3):
            club.stack(cards)
            await person.press(game, "Deal")
            await person.press(game, "Stay")
    assert "Ann wins" in club.posted()[-1].text and (ann.funds, ben.funds) == ((1_100, 0), (900, 0))
    assert club.boss.account is None and len(club.exported("player")) == 2

    assert "**Game night** none → Thursday 01:31" in (await club.boss.run("blackjack-admin log")).text
    await club.env.bot.get_channel(club.channel.id).delete()
    await club.env.settle()
    assert "channel was deleted" in (await club.boss.run("blackjack-admin report", channel=club.other_channel)).text


async def test_a_bad_time_zone_or_role_gets_an_example_and_changes_nothing(club):
    async def schedule(weekday="friday", **options):
        return await club.boss.run("blackjack-admin schedule", weekday=weekday, **options)

    assert (await schedule(time="25:00")).refuses("`20:00` or `8pm`")
    assert (await schedule(zone="@everyone")).refuses("`Europe/Berlin`")
    assert (await schedule(role=club.guild.default_role)).refuses("whole server")
    assert "No game night was set" in (await schedule("off")).text
    choices = await club.boss.actor.autocomplete(
        club.channel, "blackjack-admin schedule", "zone", "new y", weekday="friday"
    )
    assert [each["value"] for each in choices] == ["America/New_York"]
