"""What players do at a shared table between their turns: opening it, joining a round, leaving and dealing."""

from bot.core import Mode
from bot.service import refusals
from bot.service.accounts import access, players
from bot.service.context import Answer, Caller, Tx
from bot.service.game import clocks, messages, seating, table_session
from bot.service.game.live_round import LiveRound
from bot.service.refusals import Refusal
from bot.store import accounts, sessions, table_seats
from bot.store.rounds import Shuffle
from bot.store.sessions import TableSession

LAST_CALL_SECONDS = 10


def open_table(tx: Tx, caller: Caller, bet: str | None = None, mode: Mode | None = None) -> Answer:
    """Open the channel's table and join it. With one open, show it, and join only for a `bet`."""
    if not caller.guild:
        raise refusals.NeedsServer
    access.check_not_barred(tx, caller)
    session = sessions.table_in(tx.db, caller.guild, caller.channel)
    if session is None or session.ended:
        if session:
            sessions.delete(tx.db, session.id)
        session = TableSession(
            id=caller.interaction,  # Never used twice, whatever becomes of the database.
            guild=caller.guild,
            channel=caller.channel,
            owner=players.caller_account(tx, caller).id,
            mode=mode or tx.settings(caller.guild).mode,
            salt=tx.new_secret(),
        )
        sessions.save(tx.db, session)
        return _join_next_round(tx, caller, session, None, bet)
    if mode and mode is not session.mode:
        return Answer(table_session.redraw(tx, caller, session), refusals.OtherGame(session.mode))
    if bet is None:
        return Answer(table_session.redraw(tx, caller, session))
    return join(tx, caller, session.id, session.lobby, bet)


def join(tx: Tx, caller: Caller, table_id: int, lobby: int, bet: str | None = None) -> Answer:
    """Put a bet down for the next deal: the caller's last one, or else the one that they typed."""
    if (session := _table(tx, caller, table_id)) is None:
        return _closed(tx, caller, table_id)
    last = table_session.last_round(tx, session)
    in_play = last if last and not last.state.finished else None
    note: Refusal | None = refusals.MovedOn()
    if in_play and (seat := in_play.seat_of(caller.user)) is not None:
        if lobby == session.lobby:
            note = refusals.StillPlaying()
        else:
            note = None if bet is None else refusals.AlreadyDealt(in_play.row.seats[seat].bet)
    elif lobby == session.lobby:
        return _join_next_round(tx, caller, session, last, bet)
    elif in_play and lobby == session.last_lobby:
        note = _keep_seat(tx, caller, session)
    return Answer(table_session.redraw(tx, caller, session, last), note)


def leave(tx: Tx, caller: Caller, table_id: int, lobby: int) -> Answer:
    """Free the caller's seat, and give back any bet that is down."""
    if (session := _table(tx, caller, table_id)) is None:
        return _closed(tx, caller, table_id)
    last, account = table_session.last_round(tx, session), accounts.find(tx.db, caller.guild, caller.user)
    seat = table_seats.of_account(tx.db, session.id, account) if account else None
    note: Refusal | None
    if seat is None or not seat.seated:
        note = None if seat and seat.left_in == lobby else refusals.NotSeated()
    elif last and not last.state.finished and last.seat_of(caller.user) is not None:
        note = refusals.AlreadyDealt(seat.bet)
    elif seat.has_joined and lobby != session.lobby:
        note = refusals.MovedOn()
    else:
        had_bets, was_awaited = table_session.has_bets(tx, session), not seat.has_joined
        seating.stand_up(tx, session, seat)
        table_session.note_seats_changed(tx, session, last, had_bets=had_bets)
        return Answer(_show(tx, caller, session, last, may_deal=was_awaited))
    return Answer(table_session.redraw(tx, caller, session, last), note)


def deal_now(tx: Tx, caller: Caller, table_id: int, lobby: int) -> Answer:
    """Deal at once or, while some seats have yet to join, after a last call for them."""
    if (session := _table(tx, caller, table_id)) is None:
        return _closed(tx, caller, table_id)
    last = table_session.last_round(tx, session)
    if lobby != session.lobby or (last and not last.state.finished):
        just_dealt = lobby == session.last_lobby and last and not last.state.finished
        return Answer(table_session.redraw(tx, caller, session, last), None if just_dealt else refusals.MovedOn())
    taken = table_seats.taken(tx.db, session.id)
    if (host := seating.host_of(session, taken)) is None:
        raise refusals.NobodySeated
    access.check_no_break(tx, caller.user)
    # The opener may be waiting for friends. After the first round, those are seated.
    dealers = seating.joined(taken) if last else [host]
    if not caller.manages_guild and all(seat.account.user != caller.user for seat in dealers):
        raise refusals.JoinToDeal() if last else refusals.NotTheHost(host.account.name)
    messages.move_to_newer(tx, session, caller.message, caller.can_embed)
    if not (awaited := tuple(seat.account.name for seat in taken if not seat.has_joined)):
        return Answer(table_session.deal(tx, session, last))
    if clocks.clock_of(session).ends(tx.now) > tx.now + LAST_CALL_SECONDS:
        session.revision += 1
        table_session.start_lobby_clock(tx, session, LAST_CALL_SECONDS)
    clocks.save(tx, session)
    note = refusals.SeatsHeld(awaited, clocks.clock_of(session).ends(tx.now))
    return Answer(table_session.view(tx, session, last), note)


def _table(tx: Tx, caller: Caller, table_id: int) -> TableSession | None:
    session = sessions.table_in(tx.db, caller.guild, caller.channel)
    return session if session and session.id == table_id and not session.ended else None


def _closed(tx: Tx, caller: Caller, table_id: int) -> Answer:
    session = sessions.table_in(tx.db, caller.guild, caller.channel)
    if session and session.id == table_id:
        return Answer(table_session.redraw(tx, caller, session), refusals.TableClosed())
    return Answer(table_session.vanished_view(tx, caller), refusals.TableClosed())


def _keep_seat(tx: Tx, caller: Caller, session: TableSession) -> Refusal | None:
    """Seat someone who just missed the deal. Their press was for that round, so it stakes nothing on the next."""
    seat = table_seats.of_account(tx.db, session.id, players.caller_account(tx, caller))
    if seat.has_joined:
        return refusals.MovedOn()
    access.check(tx, caller, seat.account)
    seating.sit_down(tx, session, seat)
    table_seats.save(tx.db, session.id, seat)
    return refusals.MissedTheDeal()


def _join_next_round(tx: Tx, caller: Caller, session: TableSession, last: LiveRound | None, bet: str | None) -> Answer:
    seat = table_seats.of_account(tx.db, session.id, players.caller_account(tx, caller))
    if seat.has_joined and bet is None:
        return Answer(_show(tx, caller, session, last, may_deal=False))
    before = table_seats.taken(tx.db, session.id)
    note = seating.place_bet(tx, caller, session, seat, bet)
    table_session.note_seats_changed(tx, session, last, had_bets=bool(seating.joined(before)))
    # Nobody is dealt straight into a shuffle or a raise that they have not seen.
    shuffles = [
        table_session.coming_shuffle(tx, session, seats, last)
        for seats in (before, table_seats.taken(tx.db, session.id))
    ]
    is_surprise = shuffles == [None, Shuffle.STAKE] or (isinstance(note, refusals.BetChanged) and note.bet > note.last)
    return Answer(_show(tx, caller, session, last, may_deal=not is_surprise), note)


def _show(
    tx: Tx, caller: Caller, session: TableSession, last: LiveRound | None, *, may_deal: bool
) -> table_session.TableView:
    """After a result, the cards come by themselves once every seat has joined."""
    if may_deal and last and last.state.finished:
        taken = table_seats.taken(tx.db, session.id)
        if taken and all(seat.has_joined for seat in taken):
            messages.move_to_newer(tx, session, caller.message, caller.can_embed)
            return table_session.deal(tx, session, last)
    return table_session.redraw(tx, caller, session, last)
