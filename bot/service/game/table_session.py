"""Keeping a table's session in step with its rounds, and building its views."""

from bot.core.rules import MAX_SEATS
from bot.service.context import Caller, Tx
from bot.service.game import clocks, messages, seating, shared_turns, shoes
from bot.service.game.live_round import LiveRound
from bot.service.views import LAST_REVISION, Address, ClosedTableView, LobbyView, Player, TableRoundView
from bot.store import table_seats
from bot.store.rounds import RoundRow, SeatRow, Shuffle
from bot.store.sessions import Ending, TableSession
from bot.store.table_seats import TableSeat

TableView = TableRoundView | LobbyView | ClosedTableView


def proceed(tx: Tx, session: TableSession, live: LiveRound, turn_before: object = None) -> TableView:
    """Advance the round. Unless it is still `turn_before`, give whoever is next their time."""
    shared_turns.advance(tx, session, live, turn_before)
    if live.state.finished:
        start_lobby_clock(tx, session)
    clocks.save(tx, session)
    return view(tx, session, live)


def has_bets(tx: Tx, session: TableSession) -> bool:
    return bool(seating.joined(table_seats.taken(tx.db, session.id)))


def note_seats_changed(tx: Tx, session: TableSession, last: LiveRound | None, *, had_bets: bool) -> None:
    """Note a change of seats or bets.

    Between rounds, the first bet starts the lobby's clock, and taking back the last leaves the table idle.
    """
    session.revision += 1
    if (last is None or last.state.finished) and has_bets(tx, session) != had_bets:
        start_lobby_clock(tx, session)
    clocks.save(tx, session)


def start_lobby_clock(tx: Tx, session: TableSession, seconds: int | None = None) -> None:
    """Start the clock that brings the cards or, with no bet down, closes the table."""
    if seconds is None:
        usual = tx.settings(session.guild).lobby_seconds
        seconds = usual if has_bets(tx, session) else max(usual, shared_turns.IDLE_SECONDS)
    shared_turns.start_pause(tx, session, seconds)


def deal(tx: Tx, session: TableSession, last: LiveRound | None) -> TableView:
    """Deal to those who have joined. A bet that the limits no longer allow goes back instead."""
    settings, taken = tx.settings(session.guild), table_seats.taken(tx.db, session.id)
    returned = [seat for seat in seating.joined(taken) if not settings.allows_bet(seat.bet)]
    for seat in returned:
        seat.returned_in, seat.sat_out = session.lobby, 0
        seating.return_bet(tx, session, seat)
    if not (playing := seating.joined(taken)):
        note_seats_changed(tx, session, last, had_bets=True)
        return view(tx, session, last)

    slow = shared_turns.slow_accounts(last)
    seats = [SeatRow(seat.account, seat.bet, hurried=seat.account.id in slow) for seat in playing]
    seeds = [seat.seed or "" for seat in playing]
    secret = tx.run.secret(session.salt)
    shoe, lasting = shoes.next_shoe(settings, session.mode, secret, seeds, seats, last.row if last else None)
    row = RoundRow(
        guild=session.guild,
        channel=session.channel,
        table_id=session.id,
        rules=settings.rules,
        shoe=shoe,
        lasting=lasting,
        started=tx.now,
        seats=seats,
    )
    live = LiveRound.deal(tx, row)
    session.round, session.salt = row.id, tx.new_secret()
    # A round's id is never used again, so no restore can give a new lobby the number on an old button.
    session.last_lobby, session.lobby = session.lobby, row.id
    for seat in returned:
        seat.returned_in = session.lobby
    for seat in taken:
        seating.note_deal(tx, session, seat)
    return proceed(tx, session, live)


def close(tx: Tx, session: TableSession, last: LiveRound | None, ending: Ending) -> TableView:
    assert last is None or last.state.finished, "closing would strand a stake"
    for seat in seating.joined(table_seats.taken(tx.db, session.id)):
        seating.stand_up(tx, session, seat)
    session.revision = LAST_REVISION
    clocks.end(tx, session, ending)
    clocks.save(tx, session)
    return view(tx, session, last)


def redraw(tx: Tx, caller: Caller, session: TableSession, last: LiveRound | None = None) -> TableView:
    if messages.move_to_newer(tx, session, caller.message, caller.can_embed):
        clocks.save(tx, session)
    return view(tx, session, last or last_round(tx, session))


def last_round(tx: Tx, session: TableSession) -> LiveRound | None:
    return LiveRound.load_stored(tx, session.round) if session.round else None


def coming_shuffle(tx: Tx, session: TableSession, taken: list[TableSeat], last: LiveRound | None) -> Shuffle | None:
    """Why a lasting shoe would be shuffled if the cards came now."""
    stakes = {seat.account.id: seat.bet for seat in seating.joined(taken)}
    return shoes.coming_shuffle(tx.settings(session.guild), stakes, last.row if last else None)


def view(tx: Tx, session: TableSession, last: LiveRound | None) -> TableView:
    address, settings, play = messages.address_of(session), tx.settings(session.guild), last.play() if last else None
    if session.ended:
        return ClosedTableView(
            address=address,
            revision=LAST_REVISION,
            settings=settings,
            mode=session.mode,
            last=play,
            new_season=session.ended is Ending.NEW_SEASON,
        )
    taken = table_seats.taken(tx.db, session.id)
    joined, host = tuple(map(_player, seating.joined(taken))), seating.host_of(session, taken)
    returned = tuple(_player(seat) for seat in taken if seat.returned_in == session.lobby)
    if last and play and not play.round.finished:
        playing = {seat.account.id for seat in last.row.seats}
        return TableRoundView(
            address=address,
            revision=session.revision,
            settings=settings,
            mode=session.mode,
            table=session.id,
            lobby=session.lobby,
            clock=clocks.clock_of(session),
            returned=returned,
            joined=joined,
            can_join=sum(seat.has_joined or seat.account.id in playing for seat in taken) < MAX_SEATS,
            play=play,
        )
    return LobbyView(
        address=address,
        revision=session.revision,
        settings=settings,
        mode=session.mode,
        table=session.id,
        lobby=session.lobby,
        clock=clocks.clock_of(session),
        returned=returned,
        last=play,
        last_set_aside=play is None and session.lobby > 0,
        joined=joined,
        can_join=len(joined) < MAX_SEATS,
        awaited=tuple(seat.account.name for seat in taken if not seat.has_joined),
        host=host.account.name if host else "",
        shuffle=coming_shuffle(tx, session, taken, last),
    )


def vanished_view(tx: Tx, caller: Caller, last: LiveRound | None = None) -> ClosedTableView:
    """What a button shows if its table is no longer stored."""
    settings = tx.settings(caller.guild)
    return ClosedTableView(
        address=Address(caller.channel, caller.lock),
        revision=LAST_REVISION,
        settings=settings,
        mode=last.row.mode if last else settings.mode,
        last=last.play() if last else None,
    )


def _player(seat: TableSeat) -> Player:
    account = seat.account
    return Player(account.name, seat.bet, account.chips_tenths, (account.wins, account.losses, account.ties))
