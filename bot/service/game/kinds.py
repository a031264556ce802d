"""The kinds of session, each answering for itself.

Clocks, delivery, turns and closing work alike for every kind, and ask its `Game` wherever kinds differ. To add one,
give it a `SessionKind` and a `Session` class in `store/sessions.py`, and a `Game` in `_GAMES` here.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.service.context import Caller, Tx
from bot.service.game import clocks, messages, shared_turns, solo_session, table_session
from bot.service.game.contests.live_duel import LiveDuel
from bot.service.game.contests.live_tournament import LiveTournament
from bot.service.game.live_round import LiveRound
from bot.service.views import View
from bot.store import sessions
from bot.store.rounds import Idle
from bot.store.sessions import (
    DuelSession,
    Ending,
    SeatedSession,
    Session,
    SessionKind,
    SoloSession,
    TableSession,
    TournamentSession,
)

S = TypeVar("S", bound=Session)
Seated = TypeVar("Seated", bound=SeatedSession)


@dataclass(slots=True)
class Game(ABC, Generic[S]):
    """A session, with what its kind does. It lives for one transaction."""

    tx: Tx
    session: S

    @abstractmethod
    def view(self, live: LiveRound | None) -> View:
        """What its message shows. `live` is its round, if it has one."""

    def round(self) -> LiveRound | None:
        return LiveRound.load_stored(self.tx, self.session.round) if self.session.round else None

    def current_view(self) -> View:
        return self.view(self.round())

    def proceed(self, live: LiveRound, turn_before: object = None) -> View:
        """Advance its round after a decision. Unless it is still `turn_before`, give whoever is next their time."""
        raise NotImplementedError(f"{self.session.kind.name} has no round of its own")

    def note_press(self, caller: Caller, live: LiveRound) -> None:
        """A player is taking their turn on this message, so the game lives there from now on."""
        messages.move_to_newer(self.tx, self.session, caller.message, caller.can_embed)

    def raise_revision(self, live: LiveRound | None) -> None:
        """Its message has something new to show."""
        self.session.revision += 1

    def keep_own_time(self, reachable_since: float) -> bool:
        """Do all that its clock calls for and return True, if it does not go by turns."""
        return False

    def nudge(self, live: LiveRound) -> None:
        """Remind whoever is keeping others waiting."""

    def time_out_turn(self, live: LiveRound) -> None:
        for seat in live.state.waiting:
            live.mark_idle(seat, Idle.TIMED_OUT)
        self.tx.effects.redraws.append(self.proceed(live))

    def time_out_between_rounds(self, last: LiveRound | None) -> None:
        sessions.delete(self.tx.db, self.session.id)

    def end_early(self, ending: Ending) -> None:
        """Settle what is open, and close whatever would go on after that."""
        self._play_out(ending)

    def lose_round(self) -> None:
        """Its round is damaged, and has been set aside. This must not read that round."""
        sessions.delete(self.tx.db, self.session.id)

    def _play_out(self, ending: Ending) -> LiveRound | None:
        """Finish its round by the idle rule."""
        live = self.round()
        if live and not live.state.finished:
            for seat in live.yet_to_play:
                live.mark_idle(seat, Idle.NEW_SEASON if ending is Ending.NEW_SEASON else Idle.CLOSED)
            self.tx.effects.redraws.append(self.proceed(live))
        return live


class SoloGame(Game[SoloSession]):
    """One player's hand."""

    def view(self, live: LiveRound | None) -> View:
        assert live is not None
        return solo_session.view(self.tx, live, self.session)

    def proceed(self, live: LiveRound, turn_before: object = None) -> View:
        return solo_session.proceed(self.tx, self.session, live)

    def note_press(self, caller: Caller, live: LiveRound) -> None:
        solo_session.point_at_pressed(self.session, caller, live)

    def raise_revision(self, live: LiveRound | None) -> None:
        assert live is not None
        self.session.revision = solo_session.next_revision(self.tx, live)


class SeatedGame(Game[Seated]):
    """A game whose players take turns in one message."""

    def nudge(self, live: LiveRound) -> None:
        shared_turns.nudge(self.tx, self.session, live)

    def time_out_turn(self, live: LiveRound) -> None:
        shared_turns.miss_turn(live)
        self.tx.effects.redraws.append(self.proceed(live))


class TableGame(SeatedGame[TableSession]):
    """A shared table, which goes on from round to round."""

    def view(self, live: LiveRound | None) -> View:
        return table_session.view(self.tx, self.session, live)

    def proceed(self, live: LiveRound, turn_before: object = None) -> View:
        return table_session.proceed(self.tx, self.session, live, turn_before)

    def time_out_between_rounds(self, last: LiveRound | None) -> None:
        tx, session = self.tx, self.session
        if session.running and table_session.has_bets(tx, session):
            tx.effects.redraws.append(table_session.deal(tx, session, last))
        else:  # Nobody is dealt into a lobby that was never shown.
            tx.effects.redraws.append(table_session.close(tx, session, last, Ending.PLAYED_OUT))

    def end_early(self, ending: Ending) -> None:
        last = self._play_out(ending)
        self.tx.effects.redraws.append(table_session.close(self.tx, self.session, last, ending))

    def lose_round(self) -> None:
        tx, session = self.tx, self.session
        if session.ended:
            super().lose_round()
            return
        session.round, session.revision = None, session.revision + 1
        table_session.start_lobby_clock(tx, session)
        clocks.save(tx, session)
        tx.effects.redraws.append(self.view(None))


class DuelGame(SeatedGame[DuelSession]):
    """A challenge, and then five rounds between two players."""

    def view(self, live: LiveRound | None) -> View:
        return LiveDuel.of(self.tx, self.session).view(live)

    def proceed(self, live: LiveRound, turn_before: object = None) -> View:
        return LiveDuel.of(self.tx, self.session).proceed(live, turn_before)

    def time_out_between_rounds(self, last: LiveRound | None) -> None:
        self.end_early(Ending.PLAYED_OUT)

    def end_early(self, ending: Ending) -> None:
        self.tx.effects.redraws.append(LiveDuel.of(self.tx, self.session).call_off(ending))

    def lose_round(self) -> None:
        self.session.round = None
        if self.session.ended:
            super().lose_round()
        else:
            self.end_early(Ending.CLOSED)


class TournamentGame(Game[TournamentSession]):
    """A tournament's public message. Its entrants' hands have no sessions."""

    def view(self, live: LiveRound | None) -> View:
        return LiveTournament.of(self.tx, self.session).view()

    def keep_own_time(self, reachable_since: float) -> bool:
        if self.session.ended:
            return False
        LiveTournament.of(self.tx, self.session).keep_time(reachable_since)
        return True

    def end_early(self, ending: Ending) -> None:
        LiveTournament.of(self.tx, self.session).end(ending)


AnyGame = Game[Any]
_GAMES: dict[SessionKind, type[AnyGame]] = {
    SessionKind.SOLO: SoloGame,
    SessionKind.TABLE: TableGame,
    SessionKind.DUEL: DuelGame,
    SessionKind.TOURNAMENT: TournamentGame,
}


def game_of(tx: Tx, session: Session) -> AnyGame:
    return _GAMES[session.kind](tx, session)
