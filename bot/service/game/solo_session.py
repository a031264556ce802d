"""Keeping a solo hand's session in step with its round, and building its views."""

from dataclasses import replace

from bot.core.chips import in_tenths
from bot.service.accounts import players
from bot.service.context import Caller, Tx
from bot.service.game import clocks, messages, offers, preferences
from bot.service.game.live_round import LiveRound
from bot.service.refusals import OutdatedButton
from bot.service.views import Address, Offer, SoloHandView, SoloResultView
from bot.store import Lock, accounts, guilds, rounds, sessions
from bot.store.rounds import Idle
from bot.store.sessions import Ending, SoloSession

SoloView = SoloHandView | SoloResultView


def proceed(tx: Tx, session: SoloSession, live: LiveRound) -> SoloView:
    """Advance the round, and give the player their time."""
    session.revision = next_revision(tx, live)
    session.round, session.ended = live.row.id, Ending.NOT_YET
    live.advance()
    if live.state.finished:
        clocks.end(tx, session, Ending.PLAYED_OUT)
    else:
        clocks.start_turn(tx, session, tx.settings(session.guild).solo_seconds)
    if live.row.seats[0].account.user is not None:  # Else `forget` has just deleted the session.
        clocks.save(tx, session)
    return view(tx, live, session)


def next_revision(tx: Tx, live: LiveRound) -> int:
    seat = live.row.seats[0]
    seat.account = seat.account._replace(revision=seat.account.revision + 1)
    accounts.set_revision(tx.db, seat.account.id, seat.account.revision)
    return seat.account.revision


def point_at_pressed(session: SoloSession, caller: Caller, live: LiveRound) -> None:
    """Point the session at the message that was last played on, which is the one that its clock edits."""
    session.private, session.can_embed = caller.message_is_private or bool(live.row.seats[0].private), caller.can_embed
    # A private hand that was pressed on a public message is about to get a new one.
    session.message = caller.message if session.private == caller.message_is_private else None
    session.language = caller.locale


def make_private(tx: Tx, session: SoloSession, caller: Caller, live: LiveRound) -> None:
    """Hide a hand that was dealt in public, from now on. Nothing makes a private hand public."""
    if not live.row.seats[0].private:
        live.row.seats[0].private = True
        rounds.make_private(tx.db, live.row.id)
        point_at_pressed(session, caller, live)
        clocks.save(tx, session)


def in_channel(tx: Tx, account: int, channel: int) -> SoloSession | None:
    return next((each for each in sessions.solos_of(tx.db, account) if each.channel == channel), None)


def redraw(tx: Tx, caller: Caller, live: LiveRound) -> SoloView:
    """What a message that once showed this round should show now."""
    account = live.row.seats[0].account.id
    session = in_channel(tx, account, caller.channel)
    if live.row.followed_by:
        latest = session.round if session else rounds.latest_solo_id(tx.db, account, caller.channel)
        if latest is None:
            raise OutdatedButton
        live = LiveRound.load_stored(tx, latest)
        if live.row.seats[0].private is None:  # Nothing says that this message ever showed it.
            live.row.seats[0].private = True
    if session is None or session.round != live.row.id:
        return view(tx, live, None)
    if session.message != caller.message:
        point_at_pressed(session, caller, live)
        clocks.save(tx, session)
    return view(tx, live, session)


def view(tx: Tx, live: LiveRound, session: SoloSession | None, offer: Offer | None = None) -> SoloView:
    row, play, seat = live.row, live.play(), live.row.seats[0]
    settings, account = tx.settings(row.guild), seat.account
    address = (
        messages.address_of(session, account.user)
        if session
        else Address(row.channel or 0, Lock.of(row.guild, account.user))
    )
    if not live.state.finished:
        assert session is not None
        return SoloHandView(
            address=address,
            revision=account.revision,
            settings=settings,
            mode=row.mode,
            private=bool(seat.private),
            play=play,
            clock=clocks.clock_of(session),
        )
    if seat.idle is Idle.NEW_SEASON and guilds.season_progress(tx.db, row.guild) is not None:
        # The reset is about to reach this account, so show what it will leave.
        account = account._replace(chips_tenths=in_tenths(settings.starting_chips))
        play = replace(play, players=(replace(play.players[0], chips_tenths=account.chips_tenths, score=(0, 0, 0)),))
    return SoloResultView(
        address=address,
        revision=account.revision,
        settings=settings,
        mode=row.mode,
        private=bool(seat.private),
        play=play,
        offer=offer or offers.offer(tx, row, account, preferences.next_bet(tx, account, seat.bet), live.lasting_limit),
        next_commitment=players.show_next_hash(tx, account) if play.seeded and not seat.idle else None,
    )
