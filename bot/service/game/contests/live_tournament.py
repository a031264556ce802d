"""A stored tournament, from its sign-up to its end: its entrants, its one clock and its public message."""

from __future__ import annotations

from bot.core import tournament as rules
from bot.service import announcements
from bot.service.context import Tx
from bot.service.game import clocks, messages
from bot.service.game.contests import prizes
from bot.service.game.contests.live_contest import EntrantStanding, LiveContest
from bot.service.game.live_round import LiveRound
from bot.service.refusals import OutdatedButton
from bot.service.views import LAST_REVISION, Address, Clock, Rival, Stage, TournamentView
from bot.store import Lock, game_nights, sessions, tournaments
from bot.store.announcements import Announcement, Topic
from bot.store.periods import DAY_SECONDS
from bot.store.rounds import Idle
from bot.store.sessions import Ending, TournamentSession
from bot.store.tournaments import ContestKind, Entrant, Tournament

# How often the clock notes that players can reach us. An outage is counted from the last note.
NOTE_SECONDS = 10
# How long a tournament waits for its Play button to be shown, before it is called off.
UNSHOWN_SECONDS = 3_600
# How many mentions one message has room for.
CALLED_AT_ONCE = 70


class LiveTournament(LiveContest):
    """A tournament, for one transaction. Once it has ended and that has been shown, it has no `session`."""

    def __init__(self, tx: Tx, row: Tournament, session: TournamentSession | None) -> None:
        super().__init__(tx, row, session.channel if session else 0)
        self.session = session
        self.entrants = tournaments.entrants(tx.db, row.id)

    @staticmethod
    def load(tx: Tx, tournament: int) -> LiveTournament:
        session = sessions.get(tx.db, tournament)
        return LiveTournament(tx, _stored(tx, tournament), session if isinstance(session, TournamentSession) else None)

    @staticmethod
    def of(tx: Tx, session: TournamentSession) -> LiveTournament:
        return LiveTournament(tx, _stored(tx, session.id), session)

    # Who is in it

    @property
    def stage(self) -> Stage:
        if self.row.ended is None:
            return Stage.SIGN_UP if self.row.started is None else Stage.PLAY
        return Stage.OVER if any(each.place for each in self.entrants) else Stage.CALLED_OFF

    @property
    def opener(self) -> Entrant | None:
        """Whoever opened it, while they are entered."""
        return next((each for each in self.entrants if self.session and each.account == self.session.owner), None)

    @property
    def awaits_game_night(self) -> bool:
        """Whether it is a game night's sign-up, which has no opener and keeps to its hour."""
        night = game_nights.get(self.tx.db, self.row.guild) if self.stage is Stage.SIGN_UP else None
        return bool(night and self.session and night.host == self.session.owner)

    def entrant(self, account: int) -> Entrant:
        return next(each for each in self.entrants if each.account == account)

    def entrant_of(self, user: int) -> Entrant | None:
        return next((each for each in self.entrants if each.user == user), None)

    def takes_latecomers(self, at: float) -> bool:
        """Whether someone can still enter after the start, as they can until half of its time has gone."""
        if self.stage is not Stage.PLAY or self.session is None:
            return False
        return not self.session.running or self.session.deadline + self.row.cut_seconds - at > self.row.minutes * 30

    def add(self, entrant: Entrant) -> None:
        self.entrants.append(entrant)
        tournaments.save_entrant(self.tx.db, self.row.id, entrant)
        self._wait_for_the_absent()
        self._note_change()

    def withdraw(self, entrant: Entrant) -> None:
        """Take an entrant out of the sign-up. With nobody left it is called off, unless it is game night."""
        self._remove(entrant)
        if self.entrants or self.awaits_game_night:
            self._note_change()
        else:
            self.end()

    def take_out(self, account: int, *, disqualify: bool) -> None:
        entrant = self.entrant(account)
        if self.stage is Stage.SIGN_UP:
            self.withdraw(entrant)
            if self.stage is Stage.SIGN_UP:
                self.tx.effects.redraws.append(self.view())
            return
        entrant.disqualified |= disqualify
        self._call_time(entrant, Idle.WITHDRAWN)
        self.save(entrant)
        self._after_result(answering=None)
        self._redraw_unasked(entrant)

    def note_new_message(self, entrant: Entrant, message: int, shown_revision: int) -> None:
        """Their game has been sent as a new message, which is kept up to date from now on."""
        entrant.message = message
        if self.stage is Stage.PLAY:
            tournaments.save_entrant(self.tx.db, self.row.id, entrant)
            if self.row.cut_seconds and not entrant.done:
                self._wait_for_the_absent()
                self.save(entrant)
                self._show_change()
        if entrant.revision > shown_revision:
            self._redraw_unasked(entrant)

    # Its start, its clock and its end

    def open_sign_up(self, seconds: float = rules.SIGN_UP_SECONDS) -> None:
        """Start the sign-up's clock. Unlike a turn's, it runs whether or not it has been shown."""
        assert self.session
        self.session.seconds = round(seconds)
        clocks.run(self.session, self.tx.now + seconds - self.session.seconds)
        self._note_reached()
        clocks.save(self.tx, self.session)

    def start(self) -> None:
        """End the sign-up, and call the entrants. The time for play runs from when its button is shown."""
        assert self.session
        if len(self.entrants) not in rules.ENTRANTS:
            self.end()
            return
        settings = self.tx.settings(self.row.guild)
        self.row.started, self.row.mode, self.row.rules = self.tx.now, settings.mode, settings.rules
        self.session.revision += 1
        clocks.start_turn(self.tx, self.session, self.row.minutes * 60)
        clocks.wait(self.tx, self.session, UNSHOWN_SECONDS)
        self._note_reached()
        clocks.save(self.tx, self.session)
        if settings.nudges:
            for part, _ in enumerate(self.entrants[::CALLED_AT_ONCE]):
                self._announce(Topic.TOURNAMENT_START, part)

    def note_play_seen(self) -> None:
        """Start the clock if it still waits: an entrant has pressed Play, whatever Discord said of that edit."""
        if self.session and self.stage is Stage.PLAY and not self.session.running:
            clocks.run(self.session, self.tx.now)
            clocks.save(self.tx, self.session)

    def note_presence(self) -> None:
        """An entrant who has hands left has pressed something, which puts off an early end."""
        if self.row.cut_seconds and self.stage is Stage.PLAY:
            self._wait_for_the_absent()
            self._show_change()

    def keep_time(self, reachable_since: float) -> None:
        """Move the deadline by any time in which players could not reach us, and act if it has passed."""
        tx, session = self.tx, self.session
        assert session
        took_latecomers = self.takes_latecomers(self.row.reached_at)
        if self.row.reached_at > tx.now:  # A wrong clock made that note.
            moved = tx.now - self.row.reached_at
        else:
            moved = max(min(reachable_since, tx.now) - self.row.reached_at, 0)
        if self.awaits_game_night:
            if tx.now > session.deadline + rules.NIGHT_LATEST_SECONDS:
                game_nights.note_skipped(tx.db, self.row.guild, session.deadline)
                self.end()
                return
            # It keeps its hour if it can start, since latecomers can still enter.
            grace = 0 if len(self.entrants) in rules.ENTRANTS else rules.NIGHT_SHORTEST_SIGN_UP_SECONDS
            moved = min(moved, max(tx.now + grace - session.deadline, 0))
        elif session.running:  # An outage from before its clock started has cost nothing.
            moved = min(moved, max(tx.now + session.seconds - session.deadline - self.row.cut_seconds, 0))
        if moved:
            session.deadline += moved
            self._redraw_entrants(self.entrants)
        if moved or took_latecomers != self.takes_latecomers(tx.now):
            session.revision += 1
        if session.deadline > tx.now:
            self._note_reached()
            clocks.save(tx, session)
        elif self.stage is Stage.SIGN_UP:
            self.start()
        else:
            self.end()
        if not session.ended and session.shown_revision < session.revision:
            tx.effects.redraws.append(self.view())

    def end(self, ending: Ending = Ending.PLAYED_OUT, *, answering: Entrant | None = None) -> None:
        """End everyone's time, pay, and post the podium. If too few played, or it is closed, every buy-in goes back.

        The one `answering` needs no redraw.
        """
        tx, session = self.tx, self.session
        assert session
        if self.stage is Stage.SIGN_UP:
            for entrant in list(self.entrants):
                self._remove(entrant)
        for entrant in self.entrants:
            self._call_time(entrant, Idle.TIMED_OUT if ending is Ending.PLAYED_OUT else Idle.CLOSED)
        self.row.ended = tx.now
        tournaments.save(tx.db, self.row)
        played = [each for each in self.entrants if each.played]
        has_result = ending is Ending.PLAYED_OUT and len(played) in rules.ENTRANTS
        prizes.pay(tx, self.row, [each for each in played if has_result and not each.disqualified], self.entrants)
        for entrant in self.entrants:
            entrant.revision += 1
            if entrant is not answering:
                self._redraw_unasked(entrant)
            entrant.message = None
            tournaments.save_entrant(tx.db, self.row.id, entrant)
        session.revision = LAST_REVISION
        clocks.end(tx, session, ending)
        clocks.save(tx, session)
        tx.effects.redraws.append(self.view())
        if self.stage is Stage.OVER:
            self._announce(Topic.TOURNAMENT_PODIUM)

    def _after_move(self, entrant: Entrant, live: LiveRound) -> None:
        self.note_play_seen()
        if live.state.finished:
            self._after_result(answering=entrant)
        else:
            self.note_presence()

    def _after_result(self, answering: Entrant | None) -> None:
        if all(each.done for each in self.entrants):
            self.end(answering=answering)
        else:
            self._wait_for_the_absent()
            self._show_change()

    def _wait_for_the_absent(self) -> None:
        """Somebody has just acted. Once most have finished, the rest get only a little time from now.

        It never ends before half time, so that an entrant has as long to turn up as a latecomer has to enter.
        """
        session, row = self.session, self.row
        if session is None or self.stage is not Stage.PLAY or not session.running:
            return
        waiting = [each for each in self.entrants if not each.done]
        finished = sum(bool(each.done and each.played) for each in self.entrants)
        begun = finished + sum(bool(each.round) for each in waiting)
        patience = rules.patience_seconds(row.minutes, entered=finished + len(waiting), finished=finished, begun=begun)
        in_full, was_cut = session.deadline + row.cut_seconds, row.cut_seconds > 0
        half_time = in_full - row.minutes * 30
        session.deadline = in_full if patience is None else min(in_full, max(half_time, self.tx.now + patience))
        row.cut_seconds = in_full - session.deadline
        if was_cut or row.cut_seconds:
            session.wake_at = min(session.wake_at, session.deadline)
            tournaments.save(self.tx.db, row)
        if was_cut != (row.cut_seconds > 0):
            self._redraw_entrants(waiting)

    def _note_reached(self) -> None:
        assert self.session
        self.row.reached_at = self.tx.now
        self.session.wake_at = min(self.session.deadline, self.tx.now + NOTE_SECONDS)
        if self.awaits_game_night:  # No earlier outage moves its start.
            last_minutes = self.session.deadline - rules.NIGHT_SHORTEST_SIGN_UP_SECONDS
            self.session.wake_at = max(self.session.wake_at, last_minutes)
        tournaments.save(self.tx.db, self.row)

    def _remove(self, entrant: Entrant) -> None:
        prizes.return_buy_in(self.tx, self.row, entrant)
        tournaments.remove_entrant(self.tx.db, self.row.id, entrant.account)
        self.entrants.remove(entrant)

    # What is shown

    def view(self) -> TournamentView:
        session, row, opener = self.session, self.row, self.opener
        settings, ranked = self.tx.settings(row.guild), self._ranked()
        contenders = map(self._contender, ranked, rules.places([each.sum_tenths for each in ranked]))
        return TournamentView(
            address=messages.address_of(session) if session else Address(self.channel, Lock(guild=row.guild)),
            revision=session.revision if session else LAST_REVISION,
            settings=settings,
            mode=settings.mode if self.stage is Stage.SIGN_UP else row.mode,
            id=row.id,
            stage=self.stage,
            hands=row.hands,
            minutes=row.minutes,
            buy_in=row.buy_in,
            opener=opener.name if opener else None,
            pool_tenths=prizes.pool_tenths(ranked, self.entrants, row.buy_in),
            clock=self._clock(),
            contenders=tuple(sorted(contenders, key=lambda each: each.place or 0)),
            takes_latecomers=self.takes_latecomers(self.tx.now) and len(self.entrants) < rules.ENTRANTS[-1],
            cut_short=row.cut_seconds > 0,
            awaits_game_night=self.awaits_game_night,
        )

    def _clock(self) -> Clock:
        return clocks.clock_of(self.session) if self.session else Clock(0, self.row.ended)

    def _ranked(self) -> list[Entrant]:
        """Those who have a place or, before the end, can still get one."""
        if self.row.ended is not None:
            return [each for each in self.entrants if each.place]
        return [each for each in self.entrants if not each.disqualified and (each.played or not each.done)]

    def _standing(self, entrant: Entrant) -> EntrantStanding:
        ranked = self._ranked()
        others = [each for each in ranked if each is not entrant]
        best = max(others, key=lambda each: each.sum_tenths, default=None)
        place = 1 + sum(each.sum_tenths > entrant.sum_tenths for each in others) if len(others) < len(ranked) else None
        return EntrantStanding(
            place, len(ranked), Rival(best.name, best.sum_tenths - entrant.sum_tenths) if best else None
        )

    def _note_change(self) -> None:
        """The public message has something new to show."""
        assert self.session
        self.session.revision += 1
        clocks.save(self.tx, self.session)

    def _show_change(self) -> None:
        """The same, when no press on that message will draw it."""
        self._note_change()
        self.tx.effects.redraws.append(self.view())

    def _redraw_entrants(self, entrants: list[Entrant]) -> None:
        for entrant in entrants:
            self.save(entrant)
            self._redraw_unasked(entrant)

    def _announce(self, topic: Topic, part: int = 0) -> None:
        session, expires = self.session, self.tx.now + DAY_SECONDS
        assert session
        where = session.channel, expires, session.language, session.can_embed
        announcements.announce(self.tx, Announcement(session.guild, topic, session.id, *where, part))


def _stored(tx: Tx, tournament: int) -> Tournament:
    row = tournaments.get(tx.db, tournament)
    if row is None or row.kind is not ContestKind.TOURNAMENT:
        raise OutdatedButton
    return row
