"""What each release left behind still works. Never regenerate its files: freeze another folder for each release."""

import asyncio
import json
import sqlite3
import sys
import time
from contextlib import asynccontextmanager, closing

import pytest

from bot.core.proof import verify
from bot.store.postgres.url import PostgresUrl
from tests.harness.postgres import run_sql
from tests.harness.support import DATA, exported, faults_in, stored, until
from tests.harness.wire.process import BotProcess
from tests.harness.wire.standin import EPHEMERAL, Seat, Standin, buttons_of, text_of

needs_standin = pytest.mark.skipif(sys.platform != "linux", reason="the loopback stand-in for Discord needs Linux")


class Release:
    """A database that a release wrote, loaded, with its export and the messages of its open games."""

    def __init__(self, folder, database):
        self.database, self.export = database, (DATA / folder / "export.jsonl").read_text()
        self.frozen = json.loads((DATA / folder / "buttons.json").read_text())
        self.records = list(map(json.loads, self.export.splitlines()))
        script = (DATA / folder / "database.sql").read_text()
        if isinstance(database, PostgresUrl):
            run_sql(database, script)
        else:
            with closing(sqlite3.connect(database)) as db:
                db.executescript(script)

    @asynccontextmanager
    async def upgraded(self, folder):
        """Runs today's bot on it, a minute after it was frozen. Every game must be over by the end."""
        async with Standin() as discord:
            discord.skew = self.frozen["time"] + 60 - time.time()
            old = {name: OldMessage(discord, each) for name, each in self.frozen["messages"].items()}
            async with BotProcess(discord, folder, BLACKJACK_DB=str(getattr(self.database, "text", self.database))):
                for kind in ("round", "tournament_round", "tournament", "player"):
                    assert exported(self.database, kind) == [each for each in self.records if each["type"] == kind]
                assert faults_in(self.database) == []
                yield discord, old
        assert all(map(verify, self.added("round") + self.added("tournament_round")))
        assert [player["user"] for player in exported(self.database, "player") if player["staked"]] == []
        assert (faults_in(self.database), discord.faults) == ([], [])

    def added(self, kind):
        return [record for record in exported(self.database, kind) if record not in self.records]


@pytest.fixture(params=["release-1.0", "release-1.1/sqlite", "release-1.1/postgres"])
def release(request, database):
    on_postgres = request.param.endswith("postgres")
    return Release(request.param, request.getfixturevalue("empty_postgres") if on_postgres else database)


def test_its_export_is_unchanged_and_verifies(release, cli, monkeypatch):
    monkeypatch.setenv("BLACKJACK_DB", str(getattr(release.database, "text", release.database)))
    assert cli("export", "--tournaments")[:2] == (0, release.export)
    assert cli("audit").status == 0
    assert cli("replay", stdin=release.export).out == release.export
    proved = sum("proof" in each for each in release.records)
    assert proved > 40 and cli("verify", stdin=release.export).out == f"{proved} proved, 0 with no proof, 0 failed.\n"


class OldMessage:
    """A message as the release drew it, and the people who played on it."""

    def __init__(self, discord, frozen):
        self.discord, self.id, self.buttons = discord, frozen["message"], frozen["buttons"]
        self.seats = [Seat(user, frozen["channel"], frozen["guild"], name=f"Player {user}") for user in frozen["users"]]
        self.private = frozen.get("private", False)
        blank = discord._write(None, frozen["channel"], {"flags": self.private * EPHEMERAL}, [])
        discord.messages[self.id] = blank | {"id": self.id}

    @property
    def now(self):
        return self.discord.messages[self.id]

    async def press_old(self, label, seat=0):
        answer = await self.discord.press(self.seats[seat], self.now, self.buttons[label])
        assert answer.modal or answer.reply["id"] == self.id, answer.text
        return answer

    async def check_says_what_to_type(self, label):
        answer = await self.discord.press(self.seats[0], self.now, self.buttons[label])
        assert answer.private and "/blackjack start" in answer.text

    async def finish(self):
        for label in ("No insurance", "Stay"):
            for seat in self.seats:
                if label in buttons_of(self.now):
                    await self.discord.click(seat, self.now, label)

    async def play_every_hand(self):
        await self.finish()
        while deal := next((label for label in buttons_of(self.now) if label.startswith("Deal")), None):
            await self.discord.click(self.seats[0], self.now, deal)
            await self.finish()


@needs_standin
@pytest.mark.parametrize("release", ["release-1.0"], indirect=True)
async def test_every_game_that_1_0_left_open_ends_from_its_old_buttons(release, tmp_path):
    async with release.upgraded(tmp_path) as (discord, old):
        for name, label, seat in (
            ("casino hand", "Double", 0),
            ("insurance", "Insurance", 0),
            ("direct message", "Stay", 0),
            ("lobby", "Deal", 0),
            ("table in mid-round", "Stay", 1),
        ):
            await old[name].press_old(label, seat)
            await old[name].finish()
        await discord.submit(await old["endless hand"].press_old("Set limit"), "16")
        await old["result"].check_says_what_to_type("Deal again")
        assert "on a break" in (await discord.slash(Seat(13), "blackjack start")).text
        assert "already" in (await discord.slash(Seat(14), "blackjack daily")).text
        assert "gold" in (await discord.slash(Seat(10), "blackjack stats")).text

    rounds = release.added("round")
    assert [[seat["user"] for seat in record["seats"]] for record in rounds] == [
        *(["20"], ["21"], ["22"], ["23"]),
        *(["40", "41", "42"], ["30", "31"]),
    ]
    assert rounds[0]["moves"] == ["double"] and rounds[1]["moves"][0] == "insure"
    assert rounds[-1]["rules"]["decks"] == 2


@needs_standin
@pytest.mark.parametrize("release", ["release-1.1/sqlite", "release-1.1/postgres"], indirect=True)
async def test_every_game_that_1_1_left_open_ends_from_its_old_buttons(release, tmp_path):
    async with release.upgraded(tmp_path) as (discord, old):
        await until(lambda: not stored(release.database, "SELECT 1 FROM meta WHERE key = 'entries_before'"))
        assert stored(release.database, "SELECT 1 FROM chip_entries WHERE source = 'earlier' AND amount != 0") == []
        # An entrant on a break has finished 24 hands short, which now counts below 0.
        assert stored(release.database, "SELECT count(*) FROM entrants WHERE shortfall > 0") == [(1,)]
        for name, label, seat in (
            ("casino hand", "Double", 0),
            ("private hand", "Stay", 0),
            ("endless hand", "Stay", 0),
            ("direct message", "Stay", 0),
            ("lasting shoe", "Stay", 0),
            ("lobby", "Deal", 0),
            ("table in mid-round", "Stay", 1),
        ):
            await old[name].press_old(label, seat)
            await old[name].finish()
        await old["result"].check_says_what_to_type("Deal again")
        await old["sign-up"].press_old("Withdraw", 0)
        await old["sign-up"].press_old("Withdraw", 1)

        await old["entrant's hand"].press_old("Stay")
        await old["entrant between hands"].press_old("Deal again")
        board = old["tournament"]
        late = await discord.press(board.seats[0], board.now, board.buttons["Play"])
        board.id = late.reply["id"]
        await asyncio.gather(*(old[name].play_every_hand() for name in ("entrant's hand", "entrant between hands")))
        await board.play_every_hand()

        challenge = old["challenge"]
        await challenge.press_old("Stay")
        for _ in range(4):
            await discord.click(challenge.seats[0], challenge.now, "Stay")
        assert "Share" in buttons_of(challenge.now)
        assert "barred" in (await discord.slash(Seat(12), "blackjack start")).text
        assert "on a break" in (await discord.slash(Seat(13), "blackjack start")).text
        assert "Player 50" in text_of((await discord.slash(Seat(10), "blackjack champions")).reply)

    rounds = release.added("round")
    assert [[seat["user"] for seat in record["seats"]] for record in rounds] == [
        *(["80"], ["20"], ["21"], ["22"], ["23"]),
        *(["40", "41", "42"], ["30", "31"]),
    ]
    assert rounds[0]["proof"]["gone"] and rounds[1]["moves"][-1] == "double"
    (tournament,) = release.added("tournament")
    assert sum(each["prize"] for each in tournament["entrants"]) == 400
    assert stored(release.database, "SELECT count(DISTINCT kind) FROM podiums") == [(3,)]
