"""A stored tournament: its entrants, its clock, its end and its views."""

from __future__ import annotations

from dataclasses import replace

from bot.core import tournament as rules
from bot.service import champions, clocks, offers, players
from bot.service.context import Tx
from bot.service.live_round import LiveRound
from bot.service.refusals import OutdatedButton
from bot.service.settings import Settings
from bot.service.views import LAST_REVISION, Address, Contender, EntrantView, Stage, TournamentView
from bot.service.wallets import Wallet
from bot.store import Lock, accounts, ledger, sessions, tournaments
from bot.store.podiums import Contest, Placed
from bot.store.rounds import Idle
from bot.store.sessions import Ending, TournamentSession
from bot.store.tournaments import Entrant, Tournament

# How often the clock notes that players can reach us. An outage is counted from the last note.
NOTE_SECONDS = 10


class LiveTournament:
    """Lives for one transaction. Once it has ended and that has been shown, it has no `session`."""

    def __init__(self, tx: Tx, row: Tournament, session: TournamentSession | None) -> None:
        self.tx, self.row, self.session = tx, row, session
        self.channel = session.channel if session else 0
        self.entrants = tournaments.entrants(tx.db, row.id)

    @staticmethod
    def load(tx: Tx, tournament: int) -> LiveTournament:
        session = sessions.get(tx.db, tournament)
        return LiveTournament(tx, _stored(tx, tournament), session if isinstance(session, TournamentSession) else None)

    @staticmethod
    def of(tx: Tx, session: TournamentSession) -> LiveTournament:
        return LiveTournament(tx, _stored(tx, session.id), session)

    @property
    def stage(self) -> Stage:
        if self.row.ended is None:
            return Stage.SIGN_UP if self.row.started is None else Stage.PLAY
        return Stage.CALLED_OFF if self.row.started is None else Stage.OVER

    @property
    def settings(self) -> Settings:
        """The server's, as they hold for an entrant."""
        return replace(
            self.tx.settings(self.row.guild),
            rules=self.row.rules,
            min_bet=rules.MIN_BET,
            max_bet=rules.MAX_BET,
            hints=False,
        )

    def entrant(self, account: int) -> Entrant:
        return next(each for each in self.entrants if each.account == account)

    def entrant_of(self, user: int) -> Entrant | None:
        return next((each for each in self.entrants if each.user == user), None)

    def start_clock(self, seconds: int) -> None:
        """Unlike a turn's, it runs whether or not it has been shown."""
        assert self.session
        self.session.seconds, self.session.running, self.session.deadline = seconds, True, self.tx.now + seconds
        self._note_reached()

    def note_change(self) -> None:
        """The public message has something new to show."""
        assert self.session
        self.session.revision += 1
        clocks.save(self.tx, self.session)

    def keep_time(self, reachable_since: float) -> None:
        """Move the deadline by any time in which players could not reach us, and act if it has passed."""
        tx, session = self.tx, self.session
        assert session
        if self.row.reached_at > tx.now:  # A wrong clock made that note.
            moved = tx.now - self.row.reached_at
        else:
            moved = max(min(reachable_since, tx.now) - self.row.reached_at, 0)
        if moved:
            session.deadline += moved
            session.revision += 1
            for entrant in self.entrants:
                self.save(entrant)
                self._announce(entrant)
        if session.deadline > tx.now:
            self._note_reached()
            clocks.save(tx, session)
        elif self.stage is Stage.SIGN_UP:
            self.start()
        else:
            self.end()
        if not session.ended and session.shown_revision < session.revision:
            tx.effects.redraws.append(self.view())

    def start(self) -> None:
        """End the sign-up."""
        if len(self.entrants) not in rules.ENTRANTS:
            self.end()
            return
        settings = self.tx.settings(self.row.guild)
        self.row.started, self.row.mode, self.row.rules = self.tx.now, settings.mode, settings.rules
        self.start_clock(self.row.minutes * 60)
        self.note_change()

    def withdraw(self, entrant: Entrant) -> None:
        """Before the start. With nobody left, it is called off."""
        self._return_buy_in(entrant)
        if self.entrants:
            self.note_change()
        else:
            self.end()

    def take_out(self, account: int) -> None:
        """Withdraw an entrant or, after the start, end their time."""
        entrant = self.entrant(account)
        if self.stage is Stage.SIGN_UP:
            self.withdraw(entrant)
            if self.stage is Stage.SIGN_UP:
                self.tx.effects.redraws.append(self.view())
            return
        self._call_time(entrant, Idle.WITHDRAWN)
        self._after_result(entrant, answering=False)
        self._announce(entrant)

    def proceed(self, live: LiveRound, message: int | None) -> EntrantView:
        """Advance an entrant's hand."""
        entrant = self.entrant(live.row.seats[0].account.id)
        entrant.round, entrant.message = live.row.id, message
        self._advance(entrant, live)
        if not live.state.finished:
            self.save(entrant)
        else:
            if entrant.played == self.row.hands or entrant.stack_tenths < rules.MIN_BET * 10:
                self._finish(entrant)
            self._after_result(entrant, answering=True)
        return self.entrant_view(entrant, live)

    def redraw(self, entrant: Entrant, message: int | None) -> EntrantView:
        if message and not entrant.done:
            entrant.message = message
            self.save(entrant)
        return self.entrant_view(entrant)

    def follow(self, entrant: Entrant, message: int, shown_revision: int) -> None:
        """Their game has been sent as a new message, which is kept up to date from now on."""
        entrant.message = message
        if entrant.revision > shown_revision:
            self._announce(entrant)
        if self.stage is Stage.PLAY:
            tournaments.save_entrant(self.tx.db, self.row.id, entrant)

    def save(self, entrant: Entrant) -> None:
        entrant.revision += 1
        tournaments.save_entrant(self.tx.db, self.row.id, entrant)

    def end(self, ending: Ending = Ending.PLAYED_OUT, *, answering: Entrant | None = None) -> None:
        """Call it off or, if it has started, end everyone's time and pay. The one `answering` needs no redraw."""
        tx, session = self.tx, self.session
        assert session
        if self.stage is Stage.SIGN_UP:
            for entrant in list(self.entrants):
                self._return_buy_in(entrant)
        for entrant in self.entrants:
            self._call_time(entrant, Idle.TIMED_OUT if ending is Ending.PLAYED_OUT else Idle.CLOSED)
        self.row.ended = tx.now
        tournaments.save(tx.db, self.row)
        self._pay()
        for entrant in self.entrants:
            entrant.revision += 1
            if entrant is not answering:
                self._announce(entrant)
            entrant.message = None
            tournaments.save_entrant(tx.db, self.row.id, entrant)
        session.revision = LAST_REVISION
        clocks.end(tx, session, ending)
        clocks.save(tx, session)
        tx.effects.redraws.append(self.view())

    def view(self) -> TournamentView:
        session, row = self.session, self.row
        signing_up = self.stage is Stage.SIGN_UP
        settings = self.tx.settings(row.guild)
        opener = accounts.get(self.tx.db, session.owner) if session and signing_up else None
        return TournamentView(
            address=clocks.address_of(session) if session else Address(self.channel, Lock(guild=row.guild)),
            revision=session.revision if session else LAST_REVISION,
            settings=settings,
            mode=settings.mode if signing_up else row.mode,
            id=row.id,
            stage=self.stage,
            hands=row.hands,
            minutes=row.minutes,
            buy_in=row.buy_in,
            opener=opener.name if opener and not opener.barred else "",
            deadline=session.deadline if session else 0,
            contenders=tuple(sorted(map(self._contender, self.entrants, self._places()), key=lambda each: each.place)),
        )

    def entrant_view(self, entrant: Entrant, live: LiveRound | None = None) -> EntrantView:
        tx, settings, session = self.tx, self.settings, self.session
        live = live or self._hand_of(entrant)
        account = live.row.seats[0].account if live else accounts.get(tx.db, entrant.account)
        may_deal = not entrant.done and (live is None or live.state.finished)
        place = 1 + sum(each.worth_tenths > entrant.worth_tenths for each in self.entrants)
        return EntrantView(
            address=Address(self.channel, Lock(guild=self.row.guild), message=entrant.message, private=True),
            revision=entrant.revision,
            settings=settings,
            mode=self.row.mode,
            tournament=self.row.id,
            account=entrant.account,
            stage=self.stage,
            hands=self.row.hands,
            played=entrant.played,
            entrants=len(self.entrants),
            deadline=session.deadline if session else 0,
            own=self._contender(entrant, place),
            play=live.play() if live else None,
            offer=offers.nearest(settings, entrant.stack_tenths, entrant.bet) if may_deal else None,
            next_commitment=players.next_hash(tx, account),
        )

    def _note_reached(self) -> None:
        assert self.session
        self.row.reached_at = self.tx.now
        self.session.wake_at = min(self.session.deadline, self.tx.now + NOTE_SECONDS)
        tournaments.save(self.tx.db, self.row)

    def _return_buy_in(self, entrant: Entrant) -> None:
        Wallet.of(accounts.get(self.tx.db, entrant.account)).stake(self.tx, -self.row.buy_in * 10)
        tournaments.remove_entrant(self.tx.db, self.row.id, entrant.account)
        self.entrants.remove(entrant)

    def _hand_of(self, entrant: Entrant) -> LiveRound | None:
        return LiveRound.load_stored(self.tx, entrant.round) if entrant.round else None

    def _advance(self, entrant: Entrant, live: LiveRound) -> None:
        live.advance()
        stack = tournaments.stack_of(self.tx.db, self.row.id, entrant.account)
        entrant.stack_tenths, entrant.staked_tenths, entrant.played = stack

    def _call_time(self, entrant: Entrant, why: Idle) -> None:
        if entrant.staked_tenths and (live := self._hand_of(entrant)):
            live.mark_idle(0, why)
            self._advance(entrant, live)
        if not entrant.done:
            self._finish(entrant)
            self.save(entrant)

    def _finish(self, entrant: Entrant) -> None:
        entrant.done = True
        entrant.stack_tenths = rules.final_stack(entrant.stack_tenths, self.row.hands - entrant.played)

    def _after_result(self, entrant: Entrant, *, answering: bool) -> None:
        self.save(entrant)
        if all(each.done for each in self.entrants):
            self.end(answering=entrant if answering else None)
        else:
            self.note_change()
            self.tx.effects.redraws.append(self.view())

    def _announce(self, entrant: Entrant) -> None:
        if entrant.message:
            self.tx.effects.redraws.append(self.entrant_view(entrant))

    def _pay(self) -> None:
        tx, row, placed = self.tx, self.row, []
        prizes = rules.prizes([each.stack_tenths for each in self.entrants], row.buy_in)
        for entrant, place, prize in zip(self.entrants, self._places(), prizes, strict=True):
            entrant.place, entrant.prize_tenths = place, prize
            if row.buy_in:
                ledger.post(tx.db, tx.now, entrant.account, "prize", prize, -row.buy_in * 10)
            placed.append(Placed(place, entrant.account, entrant.name, entrant.stack_tenths, prize))
        champions.keep(tx, row.guild, Contest.TOURNAMENT, row.id, tx.now, placed)

    def _places(self) -> list[int]:
        return rules.places([each.worth_tenths for each in self.entrants])

    def _contender(self, entrant: Entrant, place: int) -> Contender:
        hands_left = 0 if entrant.done else self.row.hands - entrant.played
        return Contender(entrant.name, place, entrant.worth_tenths, hands_left, entrant.prize_tenths or 0)


def _stored(tx: Tx, tournament: int) -> Tournament:
    if (row := tournaments.get(tx.db, tournament)) is None:
        raise OutdatedButton
    return row
