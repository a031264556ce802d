"""What players do in a duel between their turns: challenging, answering, dealing the next hand and a rematch."""

from dataclasses import replace
from typing import NamedTuple

from bot.core import Mode
from bot.service import refusals
from bot.service.accounts import access
from bot.service.context import Answer, Caller, Tx
from bot.service.game import clocks, shared_turns
from bot.service.game.contests.live_duel import LiveDuel
from bot.service.outside import is_outside
from bot.service.refusals import Refusal
from bot.store import accounts, holds, sessions
from bot.store.holds import Hold
from bot.store.sessions import DuelSession, Ending

CHALLENGE_SECONDS = 120
QUIET_SECONDS = 900  # After a challenge that was not accepted, before the same player may ask the same rival again.


class Opponent(NamedTuple):
    """Whom a player challenges."""

    user: int
    name: str
    roles: tuple[int, ...] = ()


class Challenged(NamedTuple):
    """A duel for a new message, and the user whom that mentions, if it is a new challenge."""

    answer: Answer
    mention: int | None = None


def challenge(tx: Tx, caller: Caller, rival: Opponent) -> Challenged:
    """Challenge someone. If the two are duelling here already, show that."""
    if rival.user == caller.user:
        raise refusals.DuelNeedsTwo
    if not (caller.guild or is_outside(caller.channel)):
        raise refusals.DuelNeedsCompany
    account = access.admitted(tx, caller)
    for session in _open_duels_of(tx, caller.guild, caller.user):
        is_theirs = session.channel == caller.channel and rival.user in _users_of(tx, session)
        was_never_posted = session.owner == account.id and session.refused and session.message is None
        if is_theirs and (session.round or was_never_posted):
            duel = LiveDuel.of(tx, session)
            return Challenged(Answer(duel.view(duel.last_round())), None if session.round else rival.user)
        if session.round or session.owner == account.id:
            raise refusals.OneDuelAtATime
        if is_theirs:
            raise refusals.ChallengedAlready(rival.name)
    if quiet := holds.find(tx.db, _quiet_hash(tx, caller.user, rival.user), tx.now):
        raise refusals.ChallengedLately(rival.name, quiet.until)
    # One answer for every reason, so that it gives none away.
    as_rival = replace(caller, user=rival.user, name=rival.name, roles=rival.roles)
    if not access.may_play(tx, as_rival) or _open_duels_of(tx, caller.guild, rival.user):
        raise refusals.CannotBeChallenged(rival.name)
    session = DuelSession(
        id=caller.interaction,  # Never used twice, whatever becomes of the database.
        guild=caller.guild,
        channel=caller.channel,
        owner=account.id,
        mode=Mode.CASINO,
        revision=1,
        salt=tx.new_secret(),
        rival=rival.user,
        rival_name=rival.name,
    )
    shared_turns.start_pause(tx, session, CHALLENGE_SECONDS)
    clocks.save(tx, session)
    _keep_quiet(tx, caller.user, rival.user, CHALLENGE_SECONDS + QUIET_SECONDS)
    return Challenged(Answer(LiveDuel.of(tx, session).view(None)), rival.user)


def accept(tx: Tx, caller: Caller, duel_id: int) -> Answer:
    """Take up a challenge, which deals the first round."""
    duel = _pressed(tx, caller, duel_id)
    if (session := duel.open_session) is None or duel.row:
        return _moved_on(duel, repeated=any(each.user == caller.user for each in duel.entrants[1:]))
    if session.rival != caller.user:
        raise refusals.NotYourChallenge(session.rival_name)
    account = access.admitted(tx, caller)
    _keep_quiet(tx, _users_of(tx, session)[0], caller.user, 0)
    return Answer(duel.begin(account, caller.interaction))


def decline(tx: Tx, caller: Caller, duel_id: int) -> Answer:
    """Turn a challenge down or, for whoever made it, take it back."""
    duel = _pressed(tx, caller, duel_id)
    if (session := duel.open_session) is None or duel.row:
        return _moved_on(duel, repeated=duel.row is None)
    if caller.user not in _users_of(tx, session):
        raise refusals.NotYourChallenge(session.rival_name)
    return Answer(duel.call_off(Ending.DECLINED if caller.user == session.rival else Ending.CLOSED))


def next_hand(tx: Tx, caller: Caller, duel_id: int, played: int) -> Answer:
    """Deal the round that follows `played` others. Either player may, and each round is dealt once."""
    duel = _pressed(tx, caller, duel_id)
    if (last := duel.last_round()) is None:
        return _moved_on(duel)
    if last.seat_of(caller.user) is None:
        raise refusals.NotYourDuel
    dealt = duel.entrants[0].played + (not last.state.finished)
    if duel.open_session is None or dealt != played or not last.state.finished:
        return _moved_on(duel, repeated=dealt == played + 1)
    access.admitted(tx, caller)
    return Answer(duel.deal(last, caller.interaction))


def rematch(tx: Tx, caller: Caller, duel_id: int) -> Challenged:
    """Challenge the other player of a finished duel. If they have just asked for the same, accept."""
    entrants = _pressed(tx, caller, duel_id).entrants
    others = [each for each in entrants if each.user != caller.user]
    if len(others) != 1:
        raise refusals.NotYourDuel
    other = accounts.get(tx.db, others[0].account)
    if other.user is None:
        raise refusals.CannotBeChallenged("")
    for session in sessions.duels_in(tx.db, caller.guild, caller.channel):
        if (session.owner, session.rival, session.round) == (other.id, caller.user, None):
            return Challenged(accept(tx, caller, session.id))
    # A press does not say which roles the other has. Their Accept will.
    return challenge(tx, caller, Opponent(other.user, others[0].name, tx.settings(caller.guild).roles))


def _pressed(tx: Tx, caller: Caller, duel_id: int) -> LiveDuel:
    duel = LiveDuel.pressed(tx, caller, duel_id)
    if (duel.session and duel.session.channel != caller.channel) or (duel.row and duel.row.guild != caller.guild):
        raise refusals.OutdatedButton
    return duel


def _moved_on(duel: LiveDuel, *, repeated: bool = False) -> Answer:
    note: Refusal | None = None if repeated else refusals.MovedOn()
    return Answer(duel.view(duel.last_round()), note)


def _open_duels_of(tx: Tx, guild: int, user: int) -> list[DuelSession]:
    """A user's open duels: in any channel of this server, or outside the bot's servers in any chat."""
    return [each for each in sessions.duels_of(tx.db, user) if each.guild == guild]


def _users_of(tx: Tx, session: DuelSession) -> tuple[int, int]:
    """The challenger and their rival."""
    return accounts.get(tx.db, session.owner).user or 0, session.rival or 0


def _quiet_hash(tx: Tx, challenger: int, rival: int) -> bytes:
    """The key of a challenger's wait to ask this rival again. It names no server, so the wait holds in all."""
    return tx.hashed("duel", challenger, rival)


def _keep_quiet(tx: Tx, challenger: int, rival: int, seconds: int) -> None:
    holds.save(tx.db, _quiet_hash(tx, challenger, rival), Hold(tx.now + seconds, 0), tx.now)
    tx.effects.next_expiry = tx.now + seconds
