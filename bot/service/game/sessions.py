"""What is done alike to every kind of session, each in its own way."""

from bot.service.context import Tx
from bot.service.game import solo_session, table_session
from bot.service.game.live_round import LiveRound
from bot.service.game.live_tournament import LiveTournament
from bot.service.views import View
from bot.store.sessions import Session, SoloSession, TableSession, TournamentSession


def round_of(tx: Tx, session: Session) -> LiveRound | None:
    return LiveRound.load_stored(tx, session.round) if session.round else None


def proceed(tx: Tx, session: Session, live: LiveRound, turn_before: object = None) -> View:
    if isinstance(session, TableSession):
        return table_session.proceed(tx, session, live, turn_before)
    assert isinstance(session, SoloSession)
    return solo_session.proceed(tx, session, live)


def view(tx: Tx, session: Session, live: LiveRound | None) -> View:
    if isinstance(session, TableSession):
        return table_session.view(tx, session, live)
    if isinstance(session, TournamentSession):
        return LiveTournament.of(tx, session).view()
    assert isinstance(session, SoloSession) and live is not None
    return solo_session.view(tx, live, session)


def raise_revision(tx: Tx, session: Session, live: LiveRound | None) -> None:
    if isinstance(session, TableSession):
        session.revision += 1
    else:
        assert live is not None
        session.revision = solo_session.next_revision(tx, live)
