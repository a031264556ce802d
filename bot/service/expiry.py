"""Finishing what nobody is playing: when a clock runs out, or a player is taken out of the game."""

from bot.core import Phase
from bot.service import sessions as stage
from bot.service import tables
from bot.service.context import Tx
from bot.service.live_round import Game
from bot.store import config, rounds, sessions
from bot.store.accounts import Account
from bot.store.sessions import Session

_MOST_AT_ONCE = 20  # So that presses get their turn in between.


def tick(tx: Tx, after_downtime: bool) -> None:
    """Act on the clocks that have run out. After downtime, every clock starts again instead."""
    if after_downtime:
        sessions.renew_deadlines(tx.db, tx.now)
        tx.announcements += [stage.screen_of(tx, each, tx.settings(each.guild)) for each in sessions.tables(tx.db)]
    for session in sessions.due(tx.db, tx.now, _MOST_AT_ONCE):
        _expire(tx, session)
    tx.wake_by(sessions.next_deadline(tx.db))
    tx.wake_by(config.purge_holds(tx.db, tx.now))


def withdraw(tx: Tx, account: Account) -> None:
    """Take a player out of every lobby, and leave their open hands to the idle rule."""
    for lobby in sessions.lobbies_of(tx.db, account.id):
        tables.stand_up(tx, lobby, account.user)
        tx.announcements.append(stage.screen_of(tx, lobby, tx.settings(lobby.guild)))
    for round_id in rounds.open_ids(tx.db, account.id):
        game, session = Game.load(tx, round_id), sessions.of_round(tx.db, round_id)
        seat = game.seat_of(account.user)
        assert session is not None and seat is not None
        game.mark_idle(seat)
        tx.announcements.append(stage.proceed(tx, session, game, tx.settings(session.guild), same_turn=True))


def clear_guild(tx: Tx, guild: int) -> None:
    """Settle every open round in a server by the idle rule, and close its tables."""
    settings = tx.settings(guild)
    for session in sessions.in_guild(tx.db, guild):
        game = stage.last_game(tx, session)
        if game and not game.state.finished:
            # During insurance, seats that have answered have yet to play.
            first = game.state.waiting[0] if game.state.phase is Phase.PLAYING else 0
            for seat in range(first, len(game.row.seats)):
                game.mark_idle(seat)
            tx.announcements.append(stage.proceed(tx, session, game, settings))
        if session.shared:
            for place in sessions.places(tx.db, session.id):
                tables.stand_up(tx, session, place.account.user)
            tx.announcements.append(tables.close(tx, session, settings))


def _expire(tx: Tx, session: Session) -> None:
    settings, game = tx.settings(session.guild), stage.last_game(tx, session)
    if game and not game.state.finished:
        for seat in game.state.waiting:
            game.mark_idle(seat)
        screen = stage.proceed(tx, session, game, settings)
    elif sessions.places(tx.db, session.id):
        screen = tables.deal(tx, session, settings)
    else:
        screen = tables.close(tx, session, settings)
    tx.announcements.append(screen)
