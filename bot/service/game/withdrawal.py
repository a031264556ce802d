"""Taking a player out of their games, for a break, a bar, a reset, an import or `forget`."""

from collections.abc import Callable

from bot.service.context import Tx
from bot.service.game import seating, table_session
from bot.service.game.contests.lookup import load_contest
from bot.service.game.kinds import game_of
from bot.service.game.live_round import LiveRound
from bot.store import rounds, sessions, table_seats, tournaments
from bot.store.accounts import Account
from bot.store.rounds import Idle
from bot.store.sessions import Ending, TableSession
from bot.store.table_seats import TableSeat


def withdraw(tx: Tx, account: Account, *, disqualify: bool = False) -> None:
    """Take a player out of every lobby, duel and tournament, and leave their open hands to the idle rule.

    With `disqualify`, they also lose their place in the cup, and in any tournament that has started.
    """
    end_duels(tx, account.user or 0, account.guild)
    for tournament in tournaments.open_ids_of(tx.db, account.id):
        load_contest(tx, tournament).take_out(account.id, disqualify=disqualify)
    for table in sessions.tables_with(tx.db, account.id):
        if (place := table_seats.of_account(tx.db, table.id, account)).seated:
            _change_seat(tx, table, place, seating.stand_up)
    for round_id in rounds.open_ids(tx.db, account.id):
        live, session = LiveRound.load_stored(tx, round_id), sessions.of_round(tx.db, round_id)
        seat = live.seat_of(account.user)
        assert session is not None and seat is not None
        if seat in live.yet_to_play:
            live.mark_idle(seat, Idle.WITHDRAWN)
            tx.effects.redraws.append(game_of(tx, session).proceed(live, live.turn))


def end_duels(tx: Tx, user: int, guild: int | None = None) -> None:
    """End a user's duels and challenges with no result: in one server, or in all, even where they have no account."""
    for session in sessions.duels_of(tx.db, user):
        if guild in (None, session.guild):
            game_of(tx, session).end_early(Ending.CLOSED)


def return_undealt_stakes(tx: Tx, account: Account) -> None:
    """Give back what a player has staked in lobbies and sign-ups. Games that have begun go on."""
    for tournament_id in tournaments.open_ids_of(tx.db, account.id):
        tournament = load_contest(tx, tournament_id)
        if tournament.row.started is None and tournament.row.buy_in:
            tournament.take_out(account.id, disqualify=False)
    for table in sessions.tables_with(tx.db, account.id):
        place = table_seats.of_account(tx.db, table.id, account)
        if place.has_joined and place.bet:
            _change_seat(tx, table, place, seating.return_bet)


def _change_seat(
    tx: Tx, table: TableSession, seat: TableSeat, change: Callable[[Tx, TableSession, TableSeat], None]
) -> None:
    last, had_bets = table_session.last_round(tx, table), table_session.has_bets(tx, table)
    change(tx, table, seat)
    table_session.note_seats_changed(tx, table, last, had_bets=had_bets)
    tx.effects.redraws.append(table_session.view(tx, table, last))
