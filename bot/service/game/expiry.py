"""Finishing what nobody is playing: when a clock runs out, or a player is taken out of the game."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.core import Phase
from bot.service import announcements, languages
from bot.service.context import Nudge, Tx
from bot.service.game import clocks, table_session
from bot.service.game.live_round import LiveRound
from bot.service.game.live_tournament import LiveTournament
from bot.service.game.sessions import proceed, raise_revision, round_of, view
from bot.store import Lock, pending_deletions, places, rounds, sessions, tournaments
from bot.store.accounts import Account
from bot.store.rounds import Idle
from bot.store.sessions import Ending, Session, TableSession, TournamentSession

_MOST_AT_ONCE = 10  # So that presses get their turn in between.
_SLACK_SECONDS = 5
_POSTPONE_SECONDS = 60


@dataclass(frozen=True, slots=True)
class ReachableSince:
    """Since when players have been able to reach us without a gap: everywhere, and in channels that had their own."""

    since: float
    by_channel: Mapping[int, float]

    def since_in(self, channel: int) -> float:
        return max(self.since, self.by_channel.get(channel, self.since))


def recover(tx: Tx) -> list[tuple[Lock, int]]:
    """After a start or an outage, take up what was left undone. Gives the sessions to `wake_soon`."""
    tx.effects.deletions += pending_deletions.every(tx.db, tx.shards)
    announcements.take_up_waiting(tx)
    return sessions.unfinished(tx.db, tx.now, tx.shards)


def wake_soon(tx: Tx, session_ids: list[int]) -> None:
    for session_id in session_ids:
        sessions.set_wake(tx.db, session_id, tx.now)


def due(tx: Tx) -> list[tuple[Lock, int]]:
    """Some sessions to `wake`. With none, it asks to be called again when there will be."""
    found = sessions.due(tx.db, tx.now, _MOST_AT_ONCE, tx.shards)
    if not found:
        tx.effects.wake_by(sessions.next_wake(tx.db, tx.shards))
    return found


def wake(tx: Tx, session_id: int, reachable: ReachableSince) -> None:
    """Do what a session's clock calls for. The caller has just heard from Discord."""
    session = sessions.get(tx.db, session_id)
    if session is None or session.wake_at > tx.now:
        return
    if session.ended and session.deadline <= tx.now:
        sessions.delete(tx.db, session.id)
        return
    if isinstance(session, TournamentSession) and not session.ended:
        LiveTournament.of(tx, session).keep_time(reachable.since)
        return
    live, since = round_of(tx, session), reachable.since_in(session.channel)
    if not session.running:
        session.deadline = min(session.deadline, tx.now + clocks.LONGEST_WAIT_SECONDS)
    elif session.deadline > tx.now + session.seconds + _SLACK_SECONDS:
        _restart(tx, session, live, tx.now)  # A wrong clock set it.
    elif session.deadline < tx.run.began and session.message and not session.private:
        # It ran out while the bot was stopped. If that was for a restore, the message shows some other screen.
        raise_revision(tx, session, live)
        session.turn_revision = session.revision
        clocks.wait(tx, session, clocks.LONGEST_WAIT_SECONDS)
    elif session.deadline < since + session.seconds:
        _restart(tx, session, live, since)
    if session.deadline <= tx.now:
        _expire(tx, session, live)
        return
    if isinstance(session, TableSession) and live and clocks.next_wake(session) <= tx.now:
        _nudge(tx, session, live)
    session.wake_at = clocks.next_wake(session)
    clocks.save(tx, session)
    if session.shown_revision < session.revision or not session.running:
        tx.effects.redraws.append(view(tx, session, live))


def postpone(tx: Tx, session_id: int) -> None:
    sessions.set_wake(tx.db, session_id, tx.now + _POSTPONE_SECONDS)


def withdraw(tx: Tx, account: Account, *, disqualify: bool = False) -> None:
    """Take a player out of every lobby and tournament, and leave their open hands to the idle rule.

    With `disqualify`, they also lose their place in any tournament that has started.
    """
    for tournament in tournaments.open_ids_of(tx.db, account.id):
        LiveTournament.load(tx, tournament).take_out(account.id, disqualify=disqualify)
    for table in sessions.tables_with(tx.db, account.id):
        _leave_table(tx, table, places.of_account(tx.db, table.id, account))
    for round_id in rounds.open_ids(tx.db, account.id):
        live, session = LiveRound.load_stored(tx, round_id), sessions.of_round(tx.db, round_id)
        seat = live.seat_of(account.user)
        assert session is not None and seat is not None
        if seat in _yet_to_play(live):
            live.mark_idle(seat, Idle.WITHDRAWN)
            tx.effects.redraws.append(proceed(tx, session, live, table_session.turn_of(live)))


def return_undealt_stakes(tx: Tx, account: Account) -> None:
    """Take a player out of every lobby and sign-up in which they have chips. Games that have begun go on."""
    for tournament_id in tournaments.open_ids_of(tx.db, account.id):
        tournament = LiveTournament.load(tx, tournament_id)
        if tournament.row.started is None and tournament.row.buy_in:
            tournament.take_out(account.id, disqualify=False)
    for table in sessions.tables_with(tx.db, account.id):
        place = places.of_account(tx.db, table.id, account)
        if place.seed is not None and place.bet:
            _leave_table(tx, table, place)


def end_early(tx: Tx, session: Session, ending: Ending) -> None:
    """Settle what a session has open by the idle rule, and close it if it is shared."""
    if isinstance(session, TournamentSession):
        LiveTournament.of(tx, session).end(ending)
        return
    live = round_of(tx, session)
    if live and not live.state.finished:
        for seat in _yet_to_play(live):
            live.mark_idle(seat, Idle.NEW_SEASON if ending is Ending.NEW_SEASON else Idle.CLOSED)
        tx.effects.redraws.append(proceed(tx, session, live))
    if isinstance(session, TableSession):
        tx.effects.redraws.append(table_session.close(tx, session, live, ending))


def _leave_table(tx: Tx, table: TableSession, place: places.Place) -> None:
    was_seated = place.seed is not None
    table_session.stand_up(tx, table, place)
    if was_seated:
        table.revision += 1
        clocks.save(tx, table)
        tx.effects.redraws.append(view(tx, table, round_of(tx, table)))


def _yet_to_play(live: LiveRound) -> range:
    """During insurance, that includes the seats which have answered."""
    return range(live.state.waiting[0] if live.state.phase is Phase.PLAYING else 0, len(live.row.seats))


def _restart(tx: Tx, session: Session, live: LiveRound | None, since: float) -> None:
    raise_revision(tx, session, live)
    clocks.run(session, since)


def _nudge(tx: Tx, session: TableSession, live: LiveRound) -> None:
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


def _expire(tx: Tx, session: Session, live: LiveRound | None) -> None:
    if live and not live.state.finished:
        for seat in live.state.waiting:
            live.mark_idle(seat, Idle.TIMED_OUT)
        tx.effects.redraws.append(proceed(tx, session, live))
    elif not isinstance(session, TableSession):
        sessions.delete(tx.db, session.id)
    elif session.running and table_session.seated(table_session.lobby_places(tx, session)):
        tx.effects.redraws.append(table_session.deal(tx, session, live))
    else:  # Nobody is dealt into a lobby that was never shown.
        tx.effects.redraws.append(table_session.close(tx, session, live, Ending.PLAYED_OUT))
