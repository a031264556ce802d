"""The shared table's lobby: opening it, sitting down, leaving and dealing."""

from bot.core import Mode
from bot.core.chips import in_tenths
from bot.core.rules import MAX_SEATS
from bot.service import refusals
from bot.service.accounts import access, players
from bot.service.accounts.wallets import Wallet
from bot.service.context import Answer, Caller, Tx
from bot.service.game import clocks, messages, table_session
from bot.service.refusals import Refusal
from bot.store import accounts, sessions, table_seats
from bot.store.sessions import TableSession
from bot.store.table_seats import TableSeat


def open_table(tx: Tx, caller: Caller, bet: str | None = None, mode: Mode | None = None) -> Answer:
    """Open the channel's table and sit down. With one open, show it, and sit down only for a `bet`."""
    if not caller.guild:
        raise refusals.TableNeedsServer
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
        return _sit(tx, caller, session, bet)
    if mode and mode is not session.mode:
        return Answer(table_session.redraw(tx, caller, session), refusals.OtherGame(session.mode))
    if bet is None:
        return Answer(table_session.redraw(tx, caller, session))
    return join(tx, caller, session.id, session.lobby, bet)


def join(tx: Tx, caller: Caller, table_id: int, lobby: int, bet: str | None = None) -> Answer:
    """Sit down, or with a `bet` also change the stake."""
    if (session := _table(tx, caller, table_id)) is None:
        return _closed(tx, caller, table_id)
    last = table_session.last_round(tx, session)
    note: Refusal | None = refusals.MovedOn()
    if last and not last.state.finished:
        seat = last.seat_of(caller.user)
        if seat is None:
            note = refusals.RoundInPlay(seat_held=_hold_seat(tx, caller, session))
        else:
            note = None if bet is None else refusals.AlreadyDealt(last.row.seats[seat].bet)
    elif lobby == session.lobby:
        return _sit(tx, caller, session, bet)
    return Answer(table_session.redraw(tx, caller, session, last), note)


def leave(tx: Tx, caller: Caller, table_id: int, lobby: int) -> Answer:
    if (session := _table(tx, caller, table_id)) is None:
        return _closed(tx, caller, table_id)
    account = accounts.find(tx.db, caller.guild, caller.user)
    place = table_seats.of_account(tx.db, session.id, account) if account else None
    note: Refusal | None = None
    if place and place.seed is not None and lobby == session.lobby:
        table_session.stand_up(tx, session, place)
        session.revision += 1
        clocks.save(tx, session)
    elif place and place.seed is not None:
        note = refusals.MovedOn()
    elif place and place.held_in == session.lobby == lobby:
        table_session.stand_up(tx, session, place)
    elif not (place and place.left_in == lobby):
        dealt_in = place and place.bet >= 0 and place.held_in == session.lobby != lobby
        note = refusals.AlreadyDealt(place.bet) if place and dealt_in else refusals.NotSeated()
    return Answer(table_session.redraw(tx, caller, session), note)


def deal_now(tx: Tx, caller: Caller, table_id: int, lobby: int) -> Answer:
    if (session := _table(tx, caller, table_id)) is None:
        return _closed(tx, caller, table_id)
    last = table_session.last_round(tx, session)
    if lobby != session.lobby or (last and not last.state.finished):
        just_dealt = lobby == session.last_lobby and last and not last.state.finished
        return Answer(table_session.redraw(tx, caller, session, last), None if just_dealt else refusals.MovedOn())
    in_lobby = table_session.lobby_seats(tx, session)
    sitting = table_session.seated(in_lobby)
    if not sitting:
        raise refusals.NobodySeated
    access.check_no_break(tx, caller.user)
    if not caller.manages_guild:
        host = sitting[table_session.host_of(session, sitting)].account
        if host.user != caller.user:
            raise refusals.NotTheHost(host.name)
        if len(sitting) < MAX_SEATS and (held := _held(tx, session, in_lobby)):
            raise refusals.SeatsHeld(tuple(place.account.name for place in held), session.held_until)
    messages.move_to_newer(tx, session, caller.message, caller.can_embed)
    return Answer(table_session.deal(tx, session, last))


def _table(tx: Tx, caller: Caller, table_id: int) -> TableSession | None:
    session = sessions.table_in(tx.db, caller.guild, caller.channel)
    return session if session and session.id == table_id and not session.ended else None


def _closed(tx: Tx, caller: Caller, table_id: int) -> Answer:
    session = sessions.table_in(tx.db, caller.guild, caller.channel)
    if session and session.id == table_id:
        return Answer(table_session.redraw(tx, caller, session), refusals.TableClosed())
    return Answer(table_session.vanished_view(tx, caller), refusals.TableClosed())


def _held(tx: Tx, session: TableSession, in_lobby: list[TableSeat]) -> list[TableSeat]:
    if not 0 < session.held_until - tx.now < 2 * table_session.HELD_SECONDS:  # Further off, a wrong clock set it.
        return []
    return [place for place in in_lobby if place.seed is None and place.held_in == session.lobby]


def _hold_seat(tx: Tx, caller: Caller, session: TableSession) -> bool:
    """Whoever just missed the deal is waited for next time, so that a quick player cannot keep them out."""
    account = players.caller_account(tx, caller)
    access.check(tx, caller, account)
    held = [place.account.id for place in table_session.lobby_seats(tx, session) if place.held_in == session.lobby]
    if len(held) >= MAX_SEATS:
        return account.id in held
    place = table_seats.of_account(tx.db, session.id, account)
    place.held_in = session.lobby
    table_seats.save(tx.db, session.id, place)
    return True


def _sit(tx: Tx, caller: Caller, session: TableSession, bet: str | None) -> Answer:
    settings, account = tx.settings(session.guild), players.caller_account(tx, caller)
    in_lobby, place = table_session.lobby_seats(tx, session), table_seats.of_account(tx.db, session.id, account)
    sitting, staked = table_session.seated(in_lobby), 0
    if place.seed is None:
        held = [each for each in _held(tx, session, in_lobby) if each.account.id != account.id]
        access.admit_to_round(tx, caller, account)
        if len(sitting) + len(held) >= MAX_SEATS:
            raise refusals.TableFull(session.held_until if len(sitting) < MAX_SEATS else None)
        place.arrival = max((each.arrival for each in sitting), default=0) + 1
    elif bet is None:
        return Answer(table_session.redraw(tx, caller, session))
    else:
        access.check(tx, caller, account)
        staked = place.bet

    funds_tenths, last_bet, note = account.chips_tenths + in_tenths(staked), place.bet, None
    if bet is not None or last_bet < 0:
        place.bet = settings.read_bet(bet, funds_tenths)
    elif not settings.allows_bet(last_bet) or in_tenths(last_bet) > funds_tenths:
        place.bet = settings.read_bet(None, funds_tenths)
        note = refusals.BetChanged(last_bet, place.bet)
    Wallet.of(account).stake(tx, in_tenths(place.bet - staked))
    place.seed, place.returned_in = str(caller.interaction), -1
    table_seats.save(tx.db, session.id, place)
    session.revision += 1
    messages.move_to_newer(tx, session, caller.message, caller.can_embed)
    if not sitting:
        table_session.start_clock(tx, session, settings.lobby_seconds)
    clocks.save(tx, session)
    return Answer(table_session.view(tx, session, table_session.last_round(tx, session)), note)
