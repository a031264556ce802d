"""Keeping a session in step with its round, and building the screen that shows both."""

from dataclasses import replace

from bot.core import Mode
from bot.core.shoe import commitment
from bot.service.context import Caller, Tx
from bot.service.live_round import Game, player_of
from bot.service.settings import Settings
from bot.service.views import Screen, TableView
from bot.store import sessions
from bot.store.sessions import Place, Session


def restart_clock(tx: Tx, session: Session, seconds: int) -> None:
    session.seconds, session.deadline = seconds, tx.now + seconds
    sessions.save(tx.db, session)
    tx.wake_by(session.deadline)


def proceed(tx: Tx, session: Session, game: Game, settings: Settings, *, same_turn: bool = False) -> Screen:
    """Advance the round, and give whoever is next their time. With `same_turn`, a running turn keeps its clock."""
    turn_before = _turn(game)
    game.advance()
    if not session.shared and game.state.finished:
        if session.id:
            sessions.delete(tx.db, session.id)
        return solo_screen(game, None, settings, session.message)
    if same_turn and _turn(game) == turn_before:
        sessions.save(tx.db, session)
    elif not session.shared:
        restart_clock(tx, session, settings.solo_seconds)
    else:
        restart_clock(tx, session, settings.lobby_seconds if game.state.finished else settings.turn_seconds)
    return screen_of(tx, session, settings, game)


def follow_message(session: Session, caller: Caller) -> None:
    """The clock edits the solo message last played on, and a table's newest message."""
    if caller.message and (not session.shared or caller.message > (session.message or 0)):
        session.message = caller.message


def set_message(tx: Tx, shown: Screen, message: int) -> tuple[Screen | None, int | None]:
    """Record a newly sent message.

    Returns the present screen, if the game may have moved on meanwhile, and a table's copy that is now spare.
    """
    session = sessions.get(tx.db, shown.session or 0)
    if session is None:
        game = Game.load(tx, shown.play.id) if shown.play else None
        ended = present_screen(tx, game) if game else closed_screen(0, shown.settings)
        return replace(ended, channel=shown.channel, message=message), None
    spare, session.message = sorted((session.message or 0, message))
    sessions.save(tx.db, session)
    if not session.shared:
        return None, None
    return screen_of(tx, session, shown.settings), spare if 0 < spare < session.message else None


def lose_message(tx: Tx, session_id: int, message: int) -> None:
    """The message was deleted. The round lives on."""
    if (session := sessions.get(tx.db, session_id)) and session.message == message:
        session.message = None
        sessions.save(tx.db, session)


def present_screen(tx: Tx, game: Game) -> Screen:
    """What a message that once showed this round should show now."""
    settings = tx.settings(game.row.guild)
    if (table_id := game.row.table_id) is not None:
        session = sessions.get(tx.db, table_id)
        return screen_of(tx, session, settings) if session else closed_screen(table_id, settings, game)
    while game.row.followed_by:
        game = Game.load(tx, game.row.followed_by)
    return solo_screen(game, sessions.of_round(tx.db, game.row.id), settings)


def screen_of(tx: Tx, session: Session, settings: Settings, game: Game | None = None) -> Screen:
    if not session.shared:
        return solo_screen(game or Game.load(tx, session.round), session, settings)
    game = game or last_game(tx, session)
    places = sessions.places(tx.db, session.id)
    waiting = tuple(player_of(place.account, place.bet) for place in places)
    table = TableView(session.id, session.lobby, waiting, host_of(session, places))
    return Screen(
        Mode(session.mode), settings, session.channel, game.view() if game else None, table, session.id,
        session.message, session.deadline, commitment(session.secret or b""),
    )  # fmt: skip


def solo_screen(game: Game, session: Session | None, settings: Settings, message: int | None = None) -> Screen:
    row = game.row
    session_id, message, deadline = (
        (session.id, session.message, session.deadline) if session else (None, message, None)
    )
    upcoming = commitment(row.seats[0].account.secret)
    return Screen(row.mode, settings, row.channel or 0, game.view(), None, session_id, message, deadline, upcoming)


def closed_screen(table_id: int, settings: Settings, game: Game | None = None) -> Screen:
    if game is None:
        return Screen(settings.mode, settings, 0, None, TableView(table_id))
    return Screen(game.row.mode, settings, game.row.channel or 0, game.view(), TableView(table_id))


def last_game(tx: Tx, session: Session) -> Game | None:
    return Game.load(tx, session.round) if session.round else None


def host_of(session: Session, places: list[Place]) -> int:
    return next((index for index, place in enumerate(places) if place.account.id == session.owner), 0)


def _turn(game: Game) -> tuple[object, ...]:
    """Insurance is one turn for the whole table; after it, each decision is a turn."""
    return game.state.phase, len(game.state.plays)
