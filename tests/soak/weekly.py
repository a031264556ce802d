"""Holds the front door, the recap and game night to their promises, and has the crowd's admins ask for them."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from discord.utils import time_snowflake

from bot.store.periods import Span, week_began

_SIGN_UP, _LATEST, _SLACK, _NONCE = 1_800, 600, 10, 120
_REFUSED = "SELECT 1 FROM announcements WHERE guild = ? AND topic = ? AND progress IN ('forbidden', 'channel_gone')"


def admins_commands(dice, now):
    """Each with its weight. Most game nights are soon, so that the crowd meets them."""
    zone = dice.choice(["UTC", "Europe/Berlin", "America/New_York"])
    start = datetime.fromtimestamp(now + 60 * dice.choice([2, 4, 32, 3_000]), ZoneInfo(zone))
    weekday = dice.choice([f"{start:%A}".lower()] * 5 + ["off"])
    night = {"weekday": weekday, "time": f"{start:%H:%M}", "zone": zone, "hands": 3, "buy_in": dice.choice([0, 100])}
    return [(0.4, "admin channel", {"off": dice.choice([None] * 5 + [True])}), (0.4, "admin schedule", night)]


def next_due(db, now):
    """When the next sign-up or recap is due."""
    (sign_up,) = db.execute("SELECT min(due_at) FROM game_nights").fetchone()
    return max(now, min(week_began(Span.WEEK.period(now) + 1), sign_up or float("inf")))


def is_game_night(db):
    return db.execute("SELECT 1 FROM sessions WHERE owner IN (SELECT host FROM game_nights)").fetchone() is not None


class WeeklyWitness:
    """Watches every commit, and every message that the bot posts with its own token."""

    def __init__(self, discord, faults):
        self._discord, self._faults, self._request = discord, faults, discord.request
        self.recaps, self.nights = set(), set()
        self.forget_timeline()
        discord.request = self._watched_request

    def forget_timeline(self):
        """A database that is restored does not know what was posted since."""
        self._weeks, self._schedules, self._confirmed = {}, {}, {}

    def saw_edit_of(self, old):
        if old and "bj:open-table" in old.buttons and "bj:open-challenge" in old.buttons:
            self._faults.append("the front door is never edited")

    def committed(self, db):
        weeks = dict(db.execute("SELECT guild, week FROM casino_channels"))
        for guild, week in self._weeks.items():
            for ended in range(week, weeks.get(guild, week)):
                self._check_recap(db, guild, ended)
        schedules = {row[:2]: row[2] for row in db.execute("SELECT guild, host, starts_at FROM game_nights")}
        for (guild, host), start in self._schedules.items():
            if schedules.get((guild, host), start) != start:
                self._check_night(db, guild, host, start)
        self._weeks, self._schedules = weeks, schedules

    def finish(self):
        now = self._discord.now()
        if any(week_began(week + 1) < now - 60 for week in self._weeks.values()) or any(
            start < now - _LATEST for start in self._schedules.values()
        ):
            self._faults.append("left alone, the schedule keeps up")

    def _check_recap(self, db, guild, week):
        sql = "SELECT 1 FROM rounds WHERE guild = ? AND started >= ? AND started < ?"
        played = db.execute(sql, (guild, week_began(week), week_began(week + 1))).fetchone()
        sql = "SELECT 1 FROM announcements WHERE guild = ? AND topic = 'recap' AND number = ?"
        if announced := db.execute(sql, (guild, week)).fetchone():
            self.recaps.add((guild, week))
        if self._discord.now() < week_began(week + 1) - _SLACK:
            self._faults.append("no week is recapped before it ends")
        if bool(played) != bool(announced) and not db.execute(_REFUSED, (guild, "recap")).fetchone():
            self._faults.append("a week has a recap, however late, if and only if somebody played")

    def _check_night(self, db, guild, host, start):
        late = self._discord.now() - start
        own_id = time_snowflake(datetime.fromtimestamp(start, UTC))  # An outage can keep last week's open.
        if db.execute("SELECT 1 FROM sessions WHERE owner = ? AND ended = 0 AND id >= ?", (host, own_id)).fetchone():
            self.nights.add((guild, start))
            if not -_SIGN_UP - _SLACK <= late <= _LATEST + _SLACK:
                self._faults.append("game night opens from 30 minutes before its time to 10 after")
        elif late < _LATEST - _SLACK and not db.execute(_REFUSED, (guild, "game_night")).fetchone():
            self._faults.append("game night is skipped only when it is over ten minutes late")

    async def _watched_request(self, route, *rest):
        """A nonce hides a second try from players, but only for minutes after the first."""
        result = await self._request(route, *rest)
        is_weekly = route == "post" and ("bj:cup" in result.buttons or "sign up" in result.text)
        now = self._discord.now()
        if is_weekly and now - self._confirmed.setdefault(result.id, now) > _NONCE:
            self._faults.append("a recap or a sign-up is posted once")
        return result
