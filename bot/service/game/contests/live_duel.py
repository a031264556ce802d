"""A stored duel: its challenge, its deals, its end and its view.

It is played as a table of two, and stored as a tournament of two, from when it is accepted.
"""

from __future__ import annotations

from dataclasses import replace

from bot.core import Mode, duel, tournament
from bot.core.chips import in_tenths
from bot.core.shoe import ShoeSpec
from bot.service.badges import awards
from bot.service.badges.occasions import WonDuel
from bot.service.context import Caller, Tx
from bot.service.game import clocks, messages, shared_turns
from bot.service.game.live_round import LiveRound
from bot.service.views import LAST_REVISION, Address, Clock, Duellist, DuelStage, DuelView
from bot.store import accounts, sessions, tournaments
from bot.store.accounts import Account
from bot.store.rounds import Idle, RoundRow, SeatRow
from bot.store.sessions import DuelSession, Ending
from bot.store.tournaments import ContestKind, Entrant, Tournament


class LiveDuel:
    """A duel, loaded for one transaction.

    A challenge has no `row` yet, and one whose end has been shown has no `session`.
    """

    def __init__(self, tx: Tx, duel_id: int, session: DuelSession | None, address: Address) -> None:
        self.tx, self.id, self.session, self._address = tx, duel_id, session, address
        self.row = tournaments.get(tx.db, duel_id)

    @staticmethod
    def of(tx: Tx, session: DuelSession) -> LiveDuel:
        return LiveDuel(tx, session.id, session, messages.address_of(session))

    @staticmethod
    def pressed(tx: Tx, caller: Caller, duel_id: int) -> LiveDuel:
        """The duel that a button names, whatever has become of it. An open one lives in that message from now on."""
        session = sessions.get(tx.db, duel_id)
        if not isinstance(session, DuelSession):
            return LiveDuel(tx, duel_id, None, Address(caller.channel, caller.lock))
        if messages.move_to_newer(tx, session, caller.message, caller.can_embed):
            clocks.save(tx, session)
        return LiveDuel.of(tx, session)

    @property
    def open_session(self) -> DuelSession | None:
        return self.session if self.session and not self.session.ended else None

    @property
    def entrants(self) -> list[Entrant]:
        """The challenger, and then their rival. It has none until it is accepted."""
        return tournaments.entrants(self.tx.db, self.id)

    def last_round(self) -> LiveRound | None:
        latest = next((each.round for each in self.entrants), None)
        return LiveRound.load_stored(self.tx, latest) if latest else None

    def begin(self, rival: Account, seed: int) -> DuelView:
        """The challenge is accepted. Deal the first round."""
        tx, session = self.tx, self.session
        assert session
        self.row = Tournament(
            id=self.id,
            guild=session.guild,
            hands=duel.ROUNDS,
            minutes=0,
            buy_in=0,
            mode=Mode.CASINO,
            rules=tx.settings(session.guild).rules,
            reached_at=tx.now,
            started=tx.now,
            kind=ContestKind.DUEL,
        )
        tournaments.save(tx.db, self.row)
        stack_tenths = in_tenths(tournament.STARTING_STACK)
        for arrival, account in enumerate((accounts.get(tx.db, session.owner), rival), 1):
            entrant = Entrant(account.id, account.user, account.name, arrival, stack_tenths, duel.BET)
            tournaments.save_entrant(tx.db, self.id, entrant)
        return self.deal(None, seed)

    def deal(self, last: LiveRound | None, seed: int) -> DuelView:
        """Deal the next round. The two take turns to sit first."""
        tx, session, entrants = self.tx, self.session, self.entrants
        assert session and self.row
        slow = shared_turns.slow_accounts(last)
        seats = [
            SeatRow(accounts.get(tx.db, each.account), duel.BET, hurried=each.account in slow, tournament=self.id)
            for each in (entrants[::-1] if entrants[0].played % 2 else entrants)
        ]
        row = RoundRow(
            guild=session.guild,
            channel=session.channel,
            table_id=self.id,
            rules=self.row.rules,
            shoe=ShoeSpec(tx.run.secret(session.salt), (str(self.id), str(seed)), self.row.mode, self.row.rules.decks),
            started=tx.now,
            seats=seats,
        )
        live = LiveRound.deal(tx, row)
        session.round, session.salt = row.id, tx.new_secret()
        for entrant in entrants:
            entrant.round = row.id
            tournaments.save_entrant(tx.db, self.id, entrant)
        for stack in live.wallets:
            stack.stake(tx, in_tenths(duel.BET))
        return self.proceed(live)

    def proceed(self, live: LiveRound, turn_before: object = None) -> DuelView:
        """Advance the round. After the last, or once a stack cannot cover the bet, the duel ends."""
        tx, session = self.tx, self.session
        assert session
        shared_turns.advance(tx, session, live, turn_before)
        if live.state.finished:
            both_have_left = all(seat.idle for seat in live.row.seats)
            if any(each.played == duel.ROUNDS or each.stack_tenths < in_tenths(duel.BET) for each in self.entrants):
                self.end(Ending.PLAYED_OUT, has_result=not both_have_left)
            else:
                seconds = tx.settings(session.guild).lobby_seconds if both_have_left else shared_turns.IDLE_SECONDS
                shared_turns.start_pause(tx, session, seconds)
        clocks.save(tx, session)
        return self.view(live)

    def call_off(self, ending: Ending) -> DuelView:
        """End it with no result. An open round plays itself, so that it has a record and a proof."""
        live = self.last_round()
        if live and not live.state.finished:
            for seat in live.yet_to_play:
                live.mark_idle(seat, Idle.CLOSED)
            live.advance()
        self.end(ending, has_result=False)
        return self.view(live)

    def end(self, ending: Ending, *, has_result: bool) -> None:
        tx, session, entrants = self.tx, self.session, self.entrants
        assert session
        if self.row:
            self.row.ended = tx.now
            tournaments.save(tx.db, self.row)
        places = tournament.places([each.sum_tenths for each in entrants])
        for entrant, place in zip(entrants, places, strict=True):
            entrant.place, entrant.prize_tenths = place if has_result else None, 0
            entrant.done = entrant.played == duel.ROUNDS
            tournaments.save_entrant(tx.db, self.id, entrant)
            if entrant.place == 1 and places.count(1) == 1:
                awards.award(tx, entrant.account, WonDuel(), entrant.round or 0)
        session.revision, session.rival, session.rival_name = LAST_REVISION, None, ""
        clocks.end(tx, session, ending)
        clocks.save(tx, session)

    def view(self, live: LiveRound | None) -> DuelView:
        """What its message shows. `live` is its latest round, if it has one."""
        tx, session, entrants = self.tx, self.session, self.entrants
        stage, play = self._stage(entrants), live.play() if live else None
        if play and stage is DuelStage.OVER:
            play = replace(play, badges=awards.earned_in_round(tx, play.id))
        return DuelView(
            address=messages.address_of(session) if session else self._address,
            revision=session.revision if session else LAST_REVISION,
            settings=tx.settings(self._address.lock.guild),
            mode=Mode.CASINO,
            clock=clocks.clock_of(session) if session else Clock(0, tx.now),
            id=self.id,
            stage=stage,
            duellists=self._duellists(entrants, stage),
            played=entrants[0].played if entrants else 0,
            play=play,
        )

    def _stage(self, entrants: list[Entrant]) -> DuelStage:
        if self.row is None:
            if self.open_session:
                return DuelStage.CHALLENGE
            return DuelStage.DECLINED if self.session and self.session.ended is Ending.DECLINED else DuelStage.LAPSED
        if self.row.ended is None:
            return DuelStage.PLAY
        return DuelStage.OVER if any(each.place for each in entrants) else DuelStage.NO_RESULT

    def _duellists(self, entrants: list[Entrant], stage: DuelStage) -> tuple[Duellist, ...]:
        db, session = self.tx.db, self.open_session
        if session and not entrants:
            names = accounts.get(db, session.owner).name, session.rival_name
            return tuple(Duellist(name, in_tenths(tournament.STARTING_STACK)) for name in names)
        return tuple(
            Duellist(
                each.name,
                each.worth_tenths,
                tournaments.duels_won(db, each.account, other.account, self.id) if stage is DuelStage.OVER else 0,
            )
            for each, other in zip(entrants, reversed(entrants), strict=True)
        )
