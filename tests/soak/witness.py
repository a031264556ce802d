"""Watches what Discord shows and what is committed, and holds the two to the promises about time and buttons."""

import re

from tests.harness.fake_discord import EPOCH

WEEK = 7 * 86_400


class Witness:
    def __init__(self, discord, faults):
        self._discord, self._faults = discord, faults
        self.secrets, self._revealed = {}, set()  # These two outlive a restore.
        self.timeouts, self.tournaments, self.duels = 0, set(), set()
        self.cups = set()
        self._first_shown, self._shown_at_backup = {}, {}
        self.forget_timeline(restored=False)

    def note_backup(self):
        self._shown_at_backup = dict(self._first_shown)

    def forget_timeline(self, *, restored):
        self._first_shown = dict(self._shown_at_backup) if restored else {}
        self._furthest, self._sessions, self._hidden_until = {}, {}, {}
        self._timed_out, self._newest, self._running, self._tries = None, None, set(), {}

    def saw(self, message):
        now = self._discord.now()
        if turn := _turn_of(message):
            self._first_shown.setdefault(turn, now)
        if (stage := _stage_of(message)) and message.channel == self._furthest.get(message.id, (message.channel,))[0]:
            _, before = self._furthest.get(message.id, (None, stage))
            if stage[0] == before[0] and stage < before:
                self._faults.append(f"an older screen never replaces a newer ({before} then {stage})")
            self._furthest[message.id] = message.channel, stage
        for shown in re.findall(r"(?:plays itself|Time is up|Cards come) <t:(\d+):R>", message.text):
            if int(shown) > now + 3_605 or int(shown) < EPOCH:
                self._faults.append("deadlines are in Discord's time")

    def committed(self, db):
        self._check_rounds(db)
        self._check_tournaments(db)
        self._check_cups(db)
        for round_id, (shared, message, *_) in self._sessions.items():
            if shared and (message is None or message in self._discord.said_no):
                self._hidden_until[round_id] = self._discord.now()
        sql = "SELECT id FROM tournaments JOIN entrants ON tournament = id WHERE kind = 'duel' AND place = 1"
        self.duels.update(db.execute(sql))
        sql = """SELECT round, position FROM seats JOIN rounds r ON r.id = round
                 WHERE idle = 1 AND (tournament IS NULL OR table_id IS NOT NULL)"""
        timed_out = set(db.execute(sql))
        for round_id, seat in timed_out - (timed_out if self._timed_out is None else self._timed_out):
            self.timeouts += 1
            self._check_timeout(db, round_id, seat)
        self._timed_out = timed_out
        # Where the bot is absent, a restart leaves it no way to a message.
        sql = "SELECT round, kind, CASE WHEN channel > 0 THEN message END, seconds, deadline FROM sessions"
        self._sessions = {row[0]: row[1:] for row in db.execute(sql)}

    def _check_rounds(self, db):
        known, now = self._newest is not None, self._discord.now()
        for round_id, secret, started in db.execute(
            "SELECT id, secret, started FROM rounds WHERE id > ?", (self._newest or 0,)
        ):
            if self.secrets.setdefault(round_id, secret) != secret:
                self._faults.append("a button acts only on its own round (an id was used twice)")
            if known and secret in self._revealed:
                self._faults.append("no revealed secret deals")
            if known and abs(started - now) > 10 and not self.just_woke():
                self._faults.append("rounds are dated in Discord's time")
            self._revealed.add(secret)
            self._newest = round_id
        self._newest = self._newest or 0

    def _check_tournaments(self, db):
        """The clock ends a tournament only once everyone has had their minutes, on a link that worked."""
        sql = """SELECT id, started, ended, 60 * minutes - cut_seconds,
                 EXISTS (SELECT 1 FROM sessions s WHERE s.id = t.id AND s.ended = 1)
                 AND EXISTS (SELECT 1 FROM seats WHERE tournament = t.id AND idle = 1)
                 FROM tournaments t WHERE started IS NOT NULL AND kind = 'tournament'"""
        for tournament, started, ended, seconds, by_the_clock in db.execute(sql):
            if ended is None:
                self._running.add(tournament)
            elif tournament in self._running:
                self._running.remove(tournament)
                self.tournaments.add(tournament)
                # A short silence can hide between two tries of the link, and one in the last second takes no more.
                gaps = [
                    (since, min(until, ended)) for since, until in self._discord.silences if started < since < ended
                ]
                silent = max((until - since - 15 for since, until in gaps), default=0)
                if by_the_clock and ended - started - max(silent, 0) < seconds - 1.5:
                    self._faults.append(f"a tournament's clock runs only while the link works ({tournament})")

    def _check_cups(self, db):
        """It remembers whose each try was, as the bot may not once they are forgotten."""
        self.cups.update(db.execute("SELECT guild, number FROM podiums WHERE kind = 'cup'"))
        sql = "SELECT cup, user, account FROM cup_tries JOIN accounts a ON a.id = account WHERE user IS NOT NULL"
        for cup, user, account in db.execute(sql):
            if self._tries.setdefault((cup, user), account) != account:
                self._faults.append("a member has one try at each cup")

    def just_woke(self):
        return any(0 <= self._discord.now() - until < 10 for _, until in self._discord.silences[-5:])

    def _check_timeout(self, db, round_id, seat):
        """No hand is played by the clock unless it was on screen, with a working link, for the whole of its time."""
        now, (shared, _, seconds, deadline) = self._discord.now(), self._sessions[round_id]
        decisions, started = db.execute("SELECT decisions, started FROM rounds WHERE id = ?", (round_id,)).fetchone()
        by_clock = [(n, each) for n, each in enumerate(decisions.split()) if re.match(rf"{seat}:\w+:clock", each)]
        # With several seats, a missed insurance question does not yet make one idle.
        step, decision = next(each for each in by_clock if not (shared and ":decline:" in each[1]))
        shown = self._first_shown.get((round_id, -1 if ":decline:" in decision else step))
        # A turn that began on a hidden table keeps its deadline, even if the table is shown again before that.
        cannot_be_shown = now - self._hidden_until.get(round_id, 0) <= seconds
        waited_a_week = now - started >= WEEK - 10
        if not (cannot_be_shown or waited_a_week) and (shown is None or now - shown < seconds - 1.5):
            self._faults.append(f"the clock plays only a hand that was on screen (round {round_id})")
        # A silence can hide between two tries of the link, and one of three seconds is let pass.
        unnoticed = 1.5 * min(max(seconds / 10, 1.5), 30) + 3.5
        # One that begins in a turn's last second, as when the machine is suspended, takes no more than that.
        silences = [(since, until) for since, until in self._discord.silences if since < deadline - 1]
        silent = max((min(until, now) - max(since, now - seconds) for since, until in silences), default=0)
        if silent > unnoticed and not waited_a_week:
            self._faults.append(f"the clock plays only while the link works (round {round_id})")


def _turn_of(message):
    move = next((each for each in message.buttons if each.startswith("bj:move:")), None)
    return move and tuple(map(int, move.split(":")[2:4]))


def _stage_of(message):
    """The round on show, and how far it has got."""
    review = next((each for each in message.buttons if each.startswith("bj:review:")), None)
    return _turn_of(message) or (review and (int(review.split(":")[2]), 1_000))
