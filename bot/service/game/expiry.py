"""Waking sessions when their clocks call for it, and finishing what nobody is playing."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.service import announcements
from bot.service.context import Tx
from bot.service.game import clocks
from bot.service.game.kinds import AnyGame, game_of
from bot.service.game.live_round import LiveRound
from bot.store import Lock, pending_deletions, sessions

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
    """The next few sessions whose time has come. If there are none, it sets the timer for the first that will."""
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
    game = game_of(tx, session)
    if game.keep_own_time(reachable.since):
        return
    live, since = game.round(), reachable.since_in(session.channel)
    if not session.running:
        session.deadline = min(session.deadline, tx.now + clocks.LONGEST_WAIT_SECONDS)
    elif session.deadline > tx.now + session.seconds + _SLACK_SECONDS:
        _restart(game, live, tx.now)  # A wrong clock set it.
    elif session.deadline < tx.run.began and session.message and not session.private:
        # It ran out while the bot was stopped. If that was for a restore, the message shows some other screen.
        game.raise_revision(live)
        session.turn_revision = session.revision
        clocks.wait(tx, session, clocks.LONGEST_WAIT_SECONDS)
    elif session.deadline < since + session.seconds:
        _restart(game, live, since)
    if session.deadline <= tx.now:
        _expire(game, live)
        return
    if live and session.next_wake() <= tx.now:
        game.nudge(live)
    session.wake_at = session.next_wake()
    clocks.save(tx, session)
    if session.shown_revision < session.revision or not session.running:
        tx.effects.redraws.append(game.view(live))


def postpone(tx: Tx, session_id: int) -> None:
    sessions.set_wake(tx.db, session_id, tx.now + _POSTPONE_SECONDS)


def _expire(game: AnyGame, live: LiveRound | None) -> None:
    if live and not live.state.finished:
        game.time_out_turn(live)
    else:
        game.time_out_between_rounds(live)


def _restart(game: AnyGame, live: LiveRound | None, since: float) -> None:
    game.raise_revision(live)
    clocks.run(game.session, since)
