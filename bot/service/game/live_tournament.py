"""A stored tournament: its entrants, its clock, its end and its views."""

from __future__ import annotations

from dataclasses import replace

from bot.core import tournament as rules
from bot.core.chips import in_tenths
from bot.service.accounts import champions, players
from bot.service.accounts.wallets import Wallet
from bot.service.context import Tx
from bot.service.game import clocks, messages, offers
from bot.service.game.live_round import LiveRound
from bot.service.refusals import OutdatedButton
from bot.service.settings import Settings
from bot.service.views import LAST_REVISION, Address, Clock, Contender, EntrantView, Stage, TournamentView
from bot.store import Lock, accounts, ledger, sessions, tournaments
from bot.store.podiums import Contest, Placed
from bot.store.rounds import Idle
from bot.store.sessions import Ending, TournamentSession
from bot.store.tournaments import Entrant, Tournament

# How often the clock notes that players can reach us. An outage is counted from the last note.
NOTE_SECONDS = 10
# How long a tournament waits for its Play button to be shown, before it is called off.
UNSHOWN_SECONDS = 3_600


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
        return Stage.OVER if any(each.place for each in self.entrants) else Stage.CALLED_OFF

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

    def open_sign_up(self) -> None:
        """Start the sign-up's clock. Unlike a turn's, it runs whether or not it has been shown."""
        assert self.session
        self.session.seconds = rules.SIGN_UP_SECONDS
        clocks.run(self.session, self.tx.now)
        self._note_reached()

    def note_play_seen(self) -> None:
        """Start the clock if it still waits: an entrant has pressed Play, whatever Discord said of that edit."""
        if self.session and self.stage is Stage.PLAY and not self.session.running:
            clocks.run(self.session, self.tx.now)
            clocks.save(self.tx, self.session)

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
        """End the sign-up. The time for play runs from when its button is shown."""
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

    def withdraw(self, entrant: Entrant) -> None:
        """Before the start. With nobody left, it is called off."""
        self._remove(entrant)
        if self.entrants:
            self.note_change()
        else:
            self.end()

    def take_out(self, account: int, *, disqualify: bool) -> None:
        """Withdraw an entrant or, after the start, end their time. One who is disqualified also loses their place."""
        entrant = self.entrant(account)
        if self.stage is Stage.SIGN_UP:
            self.withdraw(entrant)
            if self.stage is Stage.SIGN_UP:
                self.tx.effects.redraws.append(self.view())
            return
        entrant.disqualified |= disqualify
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
            if entrant.played == self.row.hands or entrant.stack_tenths < in_tenths(rules.MIN_BET):
                self._finish(entrant)
            self._after_result(entrant, answering=True)
        return self.entrant_view(entrant, live)

    def redraw(self, entrant: Entrant, message: int | None) -> EntrantView:
        if message and not entrant.done:
            entrant.message = message
            self.save(entrant)
        return self.entrant_view(entrant)

    def note_new_message(self, entrant: Entrant, message: int, shown_revision: int) -> None:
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
        """End everyone's time, and pay. If too few have played, or it is cut short, every buy-in goes back instead.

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
        self._pay([each for each in played if not each.disqualified] if has_result else [])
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
        ranked = self._ranked()
        contenders = map(self._contender, ranked, rules.places([each.sum_tenths for each in ranked]))
        return TournamentView(
            address=messages.address_of(session) if session else Address(self.channel, Lock(guild=row.guild)),
            revision=session.revision if session else LAST_REVISION,
            settings=settings,
            mode=settings.mode if signing_up else row.mode,
            id=row.id,
            stage=self.stage,
            hands=row.hands,
            minutes=row.minutes,
            buy_in=row.buy_in,
            opener=opener.name if opener and not opener.barred else "",
            pool_tenths=_pool_tenths(ranked, self.entrants, row.buy_in),
            clock=self._clock(),
            contenders=tuple(sorted(contenders, key=lambda each: each.place or 0)),
        )

    def entrant_view(self, entrant: Entrant, live: LiveRound | None = None) -> EntrantView:
        tx, settings, ranked = self.tx, self.settings, self._ranked()
        live = live or self._hand_of(entrant)
        account = live.row.seats[0].account if live else accounts.get(tx.db, entrant.account)
        may_deal = not entrant.done and (live is None or live.state.finished)
        place = 1 + sum(each.sum_tenths > entrant.sum_tenths for each in ranked) if entrant in ranked else None
        return EntrantView(
            address=Address(self.channel, Lock(guild=self.row.guild), message=entrant.message, private=True),
            revision=entrant.revision,
            settings=settings,
            mode=self.row.mode,
            private=True,
            tournament=self.row.id,
            account=entrant.account,
            stage=self.stage,
            hands=self.row.hands,
            played=entrant.played,
            entrants=len(ranked),
            buy_in=self.row.buy_in,
            clock=self._clock(),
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

    def _clock(self) -> Clock:
        return clocks.clock_of(self.session) if self.session else Clock(0, self.row.ended)

    def _return_buy_in(self, entrant: Entrant) -> None:
        Wallet.of(accounts.get(self.tx.db, entrant.account)).stake(self.tx, -in_tenths(self.row.buy_in))

    def _remove(self, entrant: Entrant) -> None:
        self._return_buy_in(entrant)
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
        final = rules.final_sum(entrant.stack_tenths, self.row.hands - entrant.played)
        entrant.stack_tenths, entrant.shortfall_tenths = max(final, 0), max(-final, 0)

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

    def _pay(self, placed: list[Entrant]) -> None:
        """Share the pool among these entrants. Any other gets their buy-in back, unless it is forfeit to the pool."""
        tx, row, podium = self.tx, self.row, []
        won = results(placed, self.entrants, row.buy_in)
        for entrant in self.entrants:
            entrant.disqualified &= bool(placed)
            place, prize = entrant.place, entrant.prize_tenths = won.get(entrant.account, (None, 0))
            if not (place or entrant.disqualified):
                self._return_buy_in(entrant)
            elif row.buy_in:
                ledger.post(tx.db, tx.now, entrant.account, "prize", prize, -in_tenths(row.buy_in))
            if place:
                podium.append(Placed(place, entrant.account, entrant.name, entrant.stack_tenths, prize))
        champions.keep(tx, row.guild, Contest.TOURNAMENT, row.id, tx.now, podium)

    def _ranked(self) -> list[Entrant]:
        """Those who have a place or, before the end, can still get one."""
        if self.row.ended is not None:
            return [each for each in self.entrants if each.place]
        return [each for each in self.entrants if not each.disqualified and (each.played or not each.done)]

    def _contender(self, entrant: Entrant, place: int | None) -> Contender:
        hands_left = 0 if entrant.done else self.row.hands - entrant.played
        prize_tenths = entrant.prize_tenths or 0
        return Contender(
            entrant.name, place, entrant.worth_tenths, hands_left, prize_tenths, bool(entrant.disqualified)
        )


def results(placed: list[Entrant], everyone: list[Entrant], buy_in: int) -> dict[int, tuple[int, int]]:
    """The place and the prize in tenths of each of the `placed`, by account."""
    sums = [each.sum_tenths for each in placed]
    won = zip(rules.places(sums), rules.prizes(sums, _pool_tenths(placed, everyone, buy_in)), strict=True)
    return {entrant.account: result for entrant, result in zip(placed, won, strict=True)}


def _pool_tenths(placed: list[Entrant], everyone: list[Entrant], buy_in: int) -> int:
    return (len(placed) + sum(each.disqualified for each in everyone)) * in_tenths(buy_in)


def _stored(tx: Tx, tournament: int) -> Tournament:
    if (row := tournaments.get(tx.db, tournament)) is None:
        raise OutdatedButton
    return row
