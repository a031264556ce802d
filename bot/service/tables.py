"""The shared table's lobby: opening it, sitting down, leaving and dealing."""

from collections.abc import Callable
from dataclasses import replace

from bot.core import Mode
from bot.core.rules import MAX_SEATS, parse_name
from bot.service import players
from bot.service import sessions as stage
from bot.service.context import Caller, Refusal, Tx
from bot.service.live_round import Game
from bot.service.settings import Settings
from bot.service.views import Screen
from bot.store import ledger, sessions
from bot.store.rounds import SeatRow
from bot.store.scores import DAY_SECONDS
from bot.store.sessions import Session


def open_table(tx: Tx, caller: Caller, bet: str | None = None, mode: str | None = None) -> Screen:
    """Open the channel's table and sit down. With one open, show it, and sit down only for a `bet`."""
    if not caller.guild:
        raise Refusal("A shared table needs a server channel. Here, play a hand with `/blackjack start`.")
    settings = tx.settings(caller.guild)
    session = sessions.table(tx.db, caller.guild, caller.channel)
    if session is None:
        game_mode = settings.mode if mode is None else parse_name(Mode, mode)
        owner = players.caller_account(tx, caller).id
        session = Session(0, caller.guild, caller.channel, True, owner, game_mode, 0, 0, secret=tx.new_secret())
        sessions.save(tx.db, session)
        _sit(tx, caller, session, settings, bet)
    elif bet is not None and _between_rounds(tx, session):
        _sit(tx, caller, session, settings, bet)
    return stage.screen_of(tx, session, settings)


def join(tx: Tx, caller: Caller, table_id: int, lobby: int, bet: str | None = None) -> Screen:
    """Sit down, or with a `bet` also change the stake."""
    return _in_lobby(tx, caller, table_id, lobby, lambda session, settings: _sit(tx, caller, session, settings, bet))


def leave(tx: Tx, caller: Caller, table_id: int, lobby: int) -> Screen:
    return _in_lobby(tx, caller, table_id, lobby, lambda session, _: stand_up(tx, session, caller.user))


def deal_now(tx: Tx, caller: Caller, table_id: int, lobby: int) -> Screen:
    def as_host(session: Session, settings: Settings) -> None:
        places = sessions.places(tx.db, session.id)
        if not places:
            raise Refusal("Nobody is seated. Press **Join** first.")
        host = stage.host_of(session, places)
        if places[host].account.user != caller.user:
            raise Refusal(
                f"Only seat {host + 1} can deal early. The cards come by themselves <t:{session.deadline:.0f}:R>."
            )
        deal(tx, session, settings)

    return _in_lobby(tx, caller, table_id, lobby, as_host)


def deal(tx: Tx, session: Session, settings: Settings) -> Screen:
    places = sessions.places(tx.db, session.id)
    for place in places:
        sessions.vacate_place(tx.db, session.id, place.account.id)
    secret, session.secret = session.secret or b"", tx.new_secret()
    seeds, seats = [place.seed for place in places], [SeatRow(place.account, place.bet) for place in places]
    game = Game.deal(tx, session.channel, session.id, Mode(session.mode), settings.rules, secret, seeds, seats)
    session.round, session.lobby = game.row.id, session.lobby + 1
    return stage.proceed(tx, session, game, settings)


def stand_up(tx: Tx, session: Session, user: int | None) -> None:
    for place in sessions.places(tx.db, session.id):
        if place.account.user == user:
            ledger.stake(tx.db, tx.now, place.account.id, -place.bet * 10)
            sessions.vacate_place(tx.db, session.id, place.account.id)
            if session.deadline - session.seconds >= tx.midnight - DAY_SECONDS:  # Else it counted for yesterday.
                players.count_round(tx, place.account, -1)


def close(tx: Tx, session: Session, settings: Settings) -> Screen:
    """Close a table that has nobody in its lobby and no round in play."""
    screen = stage.closed_screen(session.id, settings, stage.last_game(tx, session))
    assert not screen.in_play and not sessions.places(tx.db, session.id), "closing would strand a stake"
    sessions.delete(tx.db, session.id)
    return replace(screen, mode=Mode(session.mode), channel=session.channel, message=session.message)


def _in_lobby(tx: Tx, caller: Caller, table_id: int, lobby: int, act: Callable[[Session, Settings], None]) -> Screen:
    """Act if the button belongs to the lobby that is open now. Either way, show the present state."""
    settings, session = tx.settings(caller.guild), sessions.get(tx.db, table_id)
    if session is None or not session.shared or (session.guild, session.channel) != (caller.guild, caller.channel):
        return stage.closed_screen(table_id, settings)
    stage.follow_message(session, caller)
    sessions.save(tx.db, session)
    if lobby == session.lobby and _between_rounds(tx, session):
        act(session, settings)
    return stage.screen_of(tx, session, settings)


def _between_rounds(tx: Tx, session: Session) -> bool:
    game = stage.last_game(tx, session)
    return game is None or game.state.finished


def _sit(tx: Tx, caller: Caller, session: Session, settings: Settings, bet: str | None) -> None:
    account, places = players.caller_account(tx, caller), sessions.places(tx.db, session.id)
    staked = next((place.bet for place in places if place.account.id == account.id), None)
    if staked is None:
        if len(places) >= MAX_SEATS:
            raise Refusal(
                f"The table is full: all {MAX_SEATS} seats are taken. Join the next round, or `/blackjack start`."
            )
        players.admit(tx, caller, account, settings)
    elif bet is None:
        return
    wallet = players.Wallet(settings, account.chips_tenths + (staked or 0) * 10)
    last = sessions.last_bet(tx.db, session.id, account.id) if bet is None else None
    repeatable = last is not None and settings.min_bet <= last <= min(settings.max_bet, wallet.chips_tenths // 10)
    chips = wallet.bet(str(last) if repeatable or last == 0 else bet)
    ledger.stake(tx.db, tx.now, account.id, (chips - (staked or 0)) * 10)
    sessions.take_place(tx.db, session.id, account.id, chips, str(caller.interaction))
    if not places:
        stage.restart_clock(tx, session, settings.lobby_seconds)
