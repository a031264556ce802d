import asyncio

from bot.cli.doctor import discord_checks


def test_doctor_gives_up_on_a_silent_link(cli, monkeypatch):
    async def never_answered(_client, _token):
        await asyncio.Event().wait()

    monkeypatch.setattr(discord_checks.CommandClient, "login", never_answered)
    monkeypatch.setattr(discord_checks, "ANSWER_SECONDS", 0.01)
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    ran = cli("doctor")
    assert ran.status == 1 and "Cannot reach Discord" in ran.out
