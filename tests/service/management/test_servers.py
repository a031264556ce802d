"""Servers that the bot has left, and purging one."""

from tests.harness.support import exported


async def test_a_server_that_was_left_is_listed_and_kept_until_it_is_purged(club, cli):
    quinn = club.person("Quinnifred", club.guild.roles["Manager"])
    await quinn.run("blackjack-admin chips", player=quinn, amount=5, reason="for Quinnifred")
    await quinn.run("start", mode="endless")  # Fair deals, since the command line knows no stacked deck.
    table = await quinn.run("table", mode="endless")
    await club.ben.press(table, "Join")
    await quinn.press(table, "Deal")
    await club.ben.run("table", channel=club.other_channel)
    await club.ann.actor.user.slash("blackjack daily")
    assert "left no server" in cli("purge", "--list").out

    await club.env.bot.get_guild(club.guild.id).leave()
    await club.env.settle()
    assert f"{club.guild.id}  left by 2026-01-01, players stored: 2" in cli("purge", "--list").out
    assert cli("purge", club.guild.id).fails(78, "Stop it first") and len(exported(club.database, "player")) == 3

    await club.env.bot.close()
    assert cli("purge", 12345).fails(1, "Nothing is stored")
    assert cli("purge", club.guild.id).status == 0
    assert "left no server" in cli("purge").out
    assert [player["guild"] for player in exported(club.database, "player")] == [None]
    assert [seat["user"] for record in club.exported() for seat in record["seats"]] == [None] * 3
    stored = b"".join(file.read_bytes() for file in club.database.parent.iterdir())
    assert b"Quinnifred" not in stored and quinn.id.to_bytes(8) not in stored
