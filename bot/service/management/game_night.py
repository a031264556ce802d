"""Game night: a weekly tournament that opens, starts and ends with no admin there.

Opening its sign-up and moving the schedule on a week are one transaction, so each happens once. From there it is an
ordinary tournament, whose first message is an announcement.
"""

from typing import NamedTuple

from bot.core import tournament as rules
from bot.core.chips import MAX_CHIPS
from bot.service import announcements, local_time, refusals
from bot.service.context import Caller, Tx
from bot.service.discord_ids import first_id_at
from bot.service.game.contests.live_tournament import LiveTournament
from bot.service.management import admin
from bot.service.management.posting_trouble import Trouble, trouble_with
from bot.service.settings import Settings
from bot.service.views import Stage, TournamentView
from bot.store import accounts, game_nights, guilds, sessions
from bot.store.announcements import Announcement, Topic, dismiss_failures
from bot.store.game_nights import GameNight
from bot.store.sessions import Ending, TournamentSession
from bot.store.tournaments import Tournament

USUAL_TIME = "20:00"
_RETRY_SECONDS = 30


class NightRequest(NamedTuple):
    """The options of `schedule`, where they were given. Monday is 0."""

    weekday: int
    time: str | None = None
    zone: str | None = None
    hands: int | None = None
    buy_in: int | None = None
    role: int | None = None


class NightStatus(NamedTuple):
    """A server's game night as it stands. `starts_at` is the next start, even if its sign-up is open."""

    night: GameNight
    settings: Settings
    starts_at: float
    trouble: Trouble | None


def schedule(tx: Tx, caller: Caller, request: NightRequest) -> NightStatus:
    """Set game night, in the caller's channel. If that changes it, a sign-up that is open is called off."""
    admin.require_admin(tx, caller)
    night, old = _read(caller, request), game_nights.get(tx.db, caller.guild)
    dismiss_failures(tx.db, caller.guild, Topic.GAME_NIGHT)
    if old and _terms(old) == _terms(night):
        return _status(tx, old)
    if old:
        _call_off_sign_up(tx, old)
    _log(tx, caller, old, night)
    night = _moved_on(night._replace(host=accounts.create_nameless(tx.db, caller.guild)), tx.now)
    game_nights.save(tx.db, night)
    if night.due_at <= tx.now:
        night = _open(tx, night, closes_at=night.starts_at)
    tx.effects.timetable_changed = True
    return _status(tx, night)


def cancel(tx: Tx, caller: Caller) -> bool:
    """Stop game night, and call off a sign-up that is open. False if there was none."""
    admin.require_admin(tx, caller)
    if old := game_nights.get(tx.db, caller.guild):
        _call_off_sign_up(tx, old)
        game_nights.delete(tx.db, caller.guild)
        _log(tx, caller, old, None)
    return old is not None


def status(tx: Tx, guild: int) -> NightStatus | None:
    night = game_nights.get(tx.db, guild)
    return _status(tx, night) if night else None


def open_if_due(tx: Tx, guild: int) -> None:
    """Open the sign-up, or skip a night that is too late. The caller has just heard from Discord."""
    night = game_nights.get(tx.db, guild)
    if night is None or night.due_at > tx.now:
        return
    if (trouble := _trouble(tx, night)) and trouble.stops_posting:
        game_nights.save(tx.db, _moved_on(night, max(tx.now, night.starts_at)))
    elif tx.now > night.starts_at + rules.NIGHT_LATEST_SECONDS:
        while tx.now > night.starts_at + rules.NIGHT_LATEST_SECONDS:  # The report names the last that was missed.
            night = _moved_on(night._replace(skipped_at=night.starts_at), night.starts_at)
        game_nights.save(tx.db, night)
    else:
        _open(tx, night, closes_at=max(night.starts_at, tx.now + rules.NIGHT_SHORTEST_SIGN_UP_SECONDS))


def sign_up_to_post(tx: Tx, guild: int, tournament_id: int) -> tuple[TournamentView, int | None] | None:
    """A game night's sign-up and the role to mention, unless it has closed."""
    night = game_nights.get(tx.db, guild)
    tournament = night and _open_sign_up(tx, night)
    return (tournament.view(), night.role) if night and tournament and tournament.row.id == tournament_id else None


def note_deleted(tx: Tx, guild: int, channel_or_role: int) -> None:
    if (night := game_nights.get(tx.db, guild)) is None:
        return
    if night.role == channel_or_role:
        game_nights.save(tx.db, night._replace(role=None))
    elif night.channel == channel_or_role:
        _call_off_sign_up(tx, night)
        game_nights.save(tx.db, night._replace(channel_deleted=1))


def _read(caller: Caller, request: NightRequest) -> GameNight:
    hands, buy_in = rules.USUAL_HANDS if request.hands is None else request.hands, request.buy_in or 0
    if request.weekday not in range(7) or hands not in rules.HANDS or not 0 <= buy_in <= MAX_CHIPS:
        raise refusals.NotAChoice
    if request.role == caller.guild:  # The role that everyone has.
        raise refusals.CannotMentionEveryone
    return GameNight(
        guild=caller.guild,
        channel=caller.channel,
        locale=caller.guild_locale,
        weekday=request.weekday,
        minute=local_time.read_time(request.time or USUAL_TIME),
        zone=local_time.read_zone(request.zone or local_time.UTC),
        hands=hands,
        buy_in=buy_in,
        role=request.role,
    )


def _open(tx: Tx, night: GameNight, closes_at: float) -> GameNight:
    """Open the sign-up, or wait a little for whatever is in its way. Gives the schedule as it then stands."""
    if (
        sessions.tournament_in(tx.db, night.guild, night.channel)
        or guilds.season_progress(tx.db, night.guild) is not None
    ):
        night = night._replace(due_at=tx.now + _RETRY_SECONDS)
    else:
        settings = tx.settings(night.guild)
        row = Tournament(
            id=first_id_at(night.starts_at) + night.host,  # As if Discord had made it then.
            guild=night.guild,
            hands=night.hands,
            minutes=max(rules.USUAL_MINUTES, night.hands // 2),
            buy_in=night.buy_in,
            mode=settings.mode,
            rules=settings.rules,
            reached_at=tx.now,
        )
        session = TournamentSession(
            id=row.id, guild=row.guild, channel=night.channel, owner=night.host, mode=row.mode, language=night.locale
        )
        LiveTournament(tx, row, session).open_sign_up(closes_at - tx.now)
        expires = closes_at + rules.NIGHT_LATEST_SECONDS
        announcements.announce(
            tx, Announcement(row.guild, Topic.GAME_NIGHT, row.id, night.channel, expires, night.locale)
        )
        night = _moved_on(night._replace(skipped_at=None), night.starts_at)
    game_nights.save(tx.db, night)
    return night


def _moved_on(night: GameNight, after: float) -> GameNight:
    starts_at = local_time.next_weekly(night.weekday, night.minute, night.zone, after)
    return night._replace(starts_at=starts_at, due_at=starts_at - rules.NIGHT_SIGN_UP_SECONDS)


def _open_sign_up(tx: Tx, night: GameNight) -> LiveTournament | None:
    session = sessions.tournament_in(tx.db, night.guild, night.channel)
    tournament = LiveTournament.of(tx, session) if session and session.owner == night.host else None
    return tournament if tournament and tournament.stage is Stage.SIGN_UP else None


def _call_off_sign_up(tx: Tx, night: GameNight) -> None:
    if tournament := _open_sign_up(tx, night):
        tournament.end(Ending.CLOSED)


def _status(tx: Tx, night: GameNight) -> NightStatus:
    tournament = _open_sign_up(tx, night)
    starts_at = tournament.session.deadline if tournament and tournament.session else night.starts_at
    return NightStatus(night, tx.settings(night.guild), starts_at, _trouble(tx, night))


def _trouble(tx: Tx, night: GameNight) -> Trouble | None:
    return trouble_with(tx, night.guild, Topic.GAME_NIGHT, channel_deleted=bool(night.channel_deleted))


def _terms(night: GameNight | None) -> dict[str, object]:
    """What an admin chose, under the names that the log gives it."""
    return {
        "game_night": night and (night.weekday, night.minute, night.zone, night.channel),
        "night_hands": night.hands if night else rules.USUAL_HANDS,
        "night_buy_in": night.buy_in if night else 0,
        "night_role": night and night.role,
    }


def _log(tx: Tx, caller: Caller, old: GameNight | None, new: GameNight | None) -> None:
    before, after = _terms(old), _terms(new)
    changed = [key for key in before if before[key] != after[key]] if new else ["game_night"]
    admin.log_changes(tx, caller, {key: (before[key], after[key]) for key in changed})
