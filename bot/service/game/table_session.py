"""Keeping a table's session in step with its rounds, and building its views."""

from bot.core.chips import in_tenths
from bot.core.shoe import commitment
from bot.service import languages
from bot.service.accounts import players
from bot.service.accounts.wallets import Wallet
from bot.service.context import Caller, Nudge, Tx
from bot.service.game import clocks, messages, shoes
from bot.service.game.live_round import LiveRound
from bot.service.views import LAST_REVISION, Address, ClosedTableView, LobbyView, Player, TableRoundView
from bot.store import table_seats
from bot.store.rounds import Idle, RoundRow, SeatRow
from bot.store.scores import DAY_SECONDS
from bot.store.sessions import Ending, TableSession
from bot.store.table_seats import TableSeat

HELD_SECONDS = 10
HURRIED_SECONDS = 10

TableView = TableRoundView | LobbyView | ClosedTableView


def proceed(tx: Tx, session: TableSession, live: LiveRound, turn_before: object = None) -> TableView:
    """Advance the round. Unless it is still `turn_before`, give whoever is next their time."""
    settings = tx.settings(session.guild)
    live.advance()
    session.revision += 1
    if live.state.finished:
        session.held_until = tx.now + HELD_SECONDS
        start_clock(tx, session, settings.lobby_seconds)
    elif live.turn != turn_before:
        hurried = all(live.row.seats[seat].hurried for seat in live.state.waiting)
        _start_turn(tx, session, HURRIED_SECONDS if hurried else settings.turn_seconds)
        session.nudged = not settings.nudges
    clocks.save(tx, session)
    return view(tx, session, live)


def nudge(tx: Tx, session: TableSession, live: LiveRound) -> None:
    """Have those whose turn it is mentioned, once."""
    session.nudged = True
    users = tuple(user for seat in live.state.waiting if (user := live.row.seats[seat].account.user))
    if users and session.message:
        tx.effects.nudges.append(
            Nudge(
                guild=session.guild,
                session=session.id,
                turn_revision=session.turn_revision,
                channel=session.channel,
                users=users,
                deadline=session.deadline,
                language=languages.of_shared_message(tx.settings(session.guild).language, session.language),
            )
        )


def start_clock(tx: Tx, session: TableSession, seconds: int) -> None:
    """Start the lobby's clock."""
    _start_turn(tx, session, seconds)
    if not session.shown_revision:
        clocks.wait(tx, session, seconds)  # A lobby that nobody ever sees closes.


def _start_turn(tx: Tx, session: TableSession, seconds: int) -> None:
    clocks.start_turn(tx, session, seconds)
    if session.shown_revision and session.message is None:
        clocks.run(session, tx.now)  # Deleting the message is no way to stall.


def deal(tx: Tx, session: TableSession, last: LiveRound | None) -> TableView:
    """Deal to those seated. A bet that the limits no longer allow goes back instead."""
    settings, sitting = tx.settings(session.guild), seated(lobby_seats(tx, session))
    playing = [place for place in sitting if settings.allows_bet(place.bet)]
    returned = [place for place in sitting if place not in playing]
    for place in returned:
        place.returned_in = session.lobby
        stand_up(tx, session, place)
    if not playing:
        session.revision += 1
        start_clock(tx, session, settings.lobby_seconds)
        clocks.save(tx, session)
        return view(tx, session, last)

    slow = (
        {seat.account.id for seat in last.row.seats if seat.idle is Idle.TIMED_OUT or seat.hurried} if last else set()
    )
    seats = [SeatRow(place.account, place.bet, hurried=place.account.id in slow) for place in playing]
    seeds = [place.seed or "" for place in playing]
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
    for place in returned:
        place.returned_in = session.lobby
        table_seats.save(tx.db, session.id, place)
    for place in playing:
        place.seed, place.held_in = None, session.lobby
        table_seats.save(tx.db, session.id, place)
    return proceed(tx, session, live)


def stand_up(tx: Tx, session: TableSession, place: TableSeat) -> None:
    """Return a lobby stake, and give up any held seat."""
    if place.seed is not None:
        Wallet.of(place.account).stake(tx, -in_tenths(place.bet))
        sat_today = not session.running or session.deadline - session.seconds >= tx.midnight - DAY_SECONDS
        if sat_today:
            players.count_round(tx, place.account, -1)
    place.seed, place.held_in, place.left_in = None, -1, session.lobby
    table_seats.save(tx.db, session.id, place)


def close(tx: Tx, session: TableSession, last: LiveRound | None, ending: Ending) -> TableView:
    assert last is None or last.state.finished, "closing would strand a stake"
    for place in seated(lobby_seats(tx, session)):
        stand_up(tx, session, place)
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


def lobby_seats(tx: Tx, session: TableSession) -> list[TableSeat]:
    return table_seats.in_lobby(tx.db, session.id, session.lobby)


def seated(in_lobby: list[TableSeat]) -> list[TableSeat]:
    return [place for place in in_lobby if place.seed is not None]


def host_of(session: TableSession, sitting: list[TableSeat]) -> int:
    return next((index for index, place in enumerate(sitting) if place.account.id == session.owner), 0)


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
    in_lobby = lobby_seats(tx, session)
    returned = tuple(_player(place) for place in in_lobby if place.returned_in == session.lobby)
    if play and not play.round.finished:
        return TableRoundView(
            address=address,
            revision=session.revision,
            settings=settings,
            mode=session.mode,
            table=session.id,
            lobby=session.lobby,
            clock=clocks.clock_of(session),
            returned=returned,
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
        seated=tuple(map(_player, seated(in_lobby))),
        host=host_of(session, seated(in_lobby)),
        next_commitment=commitment(tx.run.secret(session.salt)),
    )


def vanished_view(tx: Tx, caller: Caller, last: LiveRound | None = None) -> ClosedTableView:
    """For a button of a table that is no longer stored."""
    settings = tx.settings(caller.guild)
    return ClosedTableView(
        address=Address(caller.channel, caller.lock),
        revision=LAST_REVISION,
        settings=settings,
        mode=last.row.mode if last else settings.mode,
        last=last.play() if last else None,
    )


def _player(place: TableSeat) -> Player:
    account = place.account
    return Player(account.name, place.bet, account.chips_tenths, (account.wins, account.losses, account.ties))
