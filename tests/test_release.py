"""What release 1.0 left behind still works. Never regenerate its files: freeze another folder for each release."""

import json
import sqlite3
import sys
import time
from contextlib import closing

import pytest

from bot.core.proof import verify
from tests.support import DATA, data_lines, exported, faults_in
from tests.wire.process import BotProcess
from tests.wire.standin import Seat, Standin, buttons_of

FROZEN = json.loads((DATA / "release-1.0" / "buttons.json").read_text())
EXPORT = data_lines("release-1.0/export.jsonl")


@pytest.fixture
def released(database):
    with closing(sqlite3.connect(database)) as db:
        db.executescript((DATA / "release-1.0" / "database.sql").read_text())
    return database


def test_its_export_is_unchanged_and_verifies(released, cli):
    frozen = (DATA / "release-1.0" / "export.jsonl").read_text()
    assert cli("export")[:2] == (0, frozen)
    assert cli("audit").status == 0
    assert cli("replay", stdin=frozen).out == frozen
    assert cli("verify", stdin=frozen).out == "41 proved, 0 with no proof, 0 failed.\n"


class OldMessage:
    """A message as the release drew it, and the people who played on it."""

    def __init__(self, discord, name):
        frozen = FROZEN["messages"][name]
        self.discord, self.id, self.buttons = discord, frozen["message"], frozen["buttons"]
        self.seats = [Seat(user, frozen["channel"], frozen["guild"], name=f"Player {user}") for user in frozen["users"]]
        blank = discord._write(None, frozen["channel"], {}, [])
        discord.messages[self.id] = blank | {"id": self.id}

    async def press_old(self, label, seat=0):
        answer = await self.discord.press(self.seats[seat], self.discord.messages[self.id], self.buttons[label])
        assert not answer.private, answer.text
        return answer

    async def finish(self):
        for label in ("No insurance", "Stay"):
            for seat in self.seats:
                if label in buttons_of(self.discord.messages[self.id]):
                    await self.discord.click(seat, self.discord.messages[self.id], label)


@pytest.mark.skipif(sys.platform != "linux", reason="the loopback stand-in for Discord needs Linux")
async def test_it_upgrades_whole_and_every_open_game_ends_from_its_old_buttons(released, tmp_path):
    async with Standin() as discord:
        discord.skew = FROZEN["time"] + 60 - time.time()
        old = {name: OldMessage(discord, name) for name in FROZEN["messages"]}
        async with BotProcess(discord, tmp_path):
            assert exported(released, "round") + exported(released, "player") == EXPORT

            for name, label, seat in (
                ("casino hand", "Double", 0),
                ("insurance", "Insurance", 0),
                ("direct message", "Stay", 0),
                ("lobby", "Deal", 0),
                ("table in mid-round", "Stay", 1),
                ("result", "Deal again", 0),
            ):
                await old[name].press_old(label, seat)
                await old[name].finish()
            await discord.submit(await old["endless hand"].press_old("Set limit"), "16")
            await old["old copy"].press_old("Deal again")  # It has been followed, so it only redraws.

            assert "on a break" in (await discord.slash(Seat(13), "blackjack start")).text
            assert "already" in (await discord.slash(Seat(14), "blackjack daily")).text
            assert "gold" in (await discord.slash(Seat(10), "blackjack stats")).text

    rounds = [record for record in exported(released, "round") if record not in EXPORT]
    assert [[seat["user"] for seat in record["seats"]] for record in rounds] == [
        *(["20"], ["21"], ["22"], ["23"]),
        *(["40", "41", "42"], ["30", "31"], ["10"]),
    ]
    assert rounds[0]["moves"] == ["double"] and rounds[1]["moves"][0] == "insure"
    assert rounds[-1]["rules"]["decks"] == 2 and rounds[-1]["seats"][0]["bet"] == 25
    assert all(verify(record) for record in rounds)
    assert [player["user"] for player in exported(released, "player") if player["staked"]] == []
    assert (faults_in(released), discord.faults) == ([], [])
