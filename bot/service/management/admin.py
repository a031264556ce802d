"""What members with Manage Server can do. Every function checks that permission again."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from bot.core.chips import MAX_CHIPS, in_tenths, whole_chips
from bot.service import refusals
from bot.service.accounts import access, champions, players
from bot.service.context import Caller, Tx
from bot.service.game import damage, kinds, withdrawal
from bot.service.game.contests.live_tournament import LiveTournament
from bot.service.management import seasons
from bot.service.settings import Change, Settings
from bot.service.views import TournamentView
from bot.store import accounts, admin_log, bars, ledger, sessions
from bot.store.accounts import Account
from bot.store.admin_log import AdminEntry, AdminKind
from bot.store.podiums import Podium
from bot.store.sessions import Ending

LOG_PAGE = 5
LONGEST_REASON = 100


@dataclass(frozen=True, slots=True)
class LogPage:
    """One page of the admin log, newest first."""

    entries: list[AdminEntry]
    page: int
    more: bool


@dataclass(frozen=True, slots=True)
class NewSeason:
    """A season that has just been started.

    Unless it is `complete`, it goes on in steps. `podium` is the last season's, if anyone played in it.
    """

    settings: Settings
    complete: bool
    podium: Podium | None


@dataclass(frozen=True, slots=True)
class OpenGames:
    """What `close` would end in a channel. `table` and `newest_duel` are ids."""

    table: int | None
    tournament: TournamentView | None
    newest_duel: int | None


def require_admin(tx: Tx, caller: Caller) -> Settings:
    """Refuse anyone without Manage Server. Returns the server's settings."""
    if not (caller.guild and caller.manages_guild):
        raise refusals.NotAnAdmin
    return tx.settings(caller.guild)


def change_settings(tx: Tx, caller: Caller, typed: Mapping[str, str]) -> Change:
    change = require_admin(tx, caller).changed(typed)
    tx.save_settings(caller.guild, change.settings)
    log_changes(tx, caller, change.saved)
    return change


def log_changes(tx: Tx, caller: Caller, changes: Mapping[str, tuple[object, object]]) -> None:
    """Put settings that have changed in the log, each with its value before and after."""
    if changes:
        entry = AdminEntry(tx.now, caller.name, "settings", None, 0, 0, "", changes=changes)
        admin_log.add(tx.db, caller.guild, caller.user, None, entry)


def give_chips(tx: Tx, caller: Caller, user: int, name: str, amount: int, reason: str) -> AdminEntry:
    """Give chips, or with a negative amount take them. Staked chips are out of reach."""
    require_admin(tx, caller)
    account = players.account_of(tx, caller.guild, user, name)
    access.check_no_season_starting(tx, caller.guild)
    access.check_no_import(tx, caller.guild)
    if account.pending:
        raise refusals.PlayerPending(account.name)
    most_taken = min(whole_chips(account.chips_tenths), MAX_CHIPS)
    if not amount or not -most_taken <= amount <= MAX_CHIPS:
        raise refusals.BadGrant(most_taken)
    _check_reason(reason)
    ledger.post(tx.db, tx.now, account.id, "admin", in_tenths(amount))
    return _log(tx, caller, "chips", account, in_tenths(amount), reason)


@damage.retry_without_damaged_rounds()
def bar(tx: Tx, caller: Caller, user: int, name: str, reason: str) -> AdminEntry:
    require_admin(tx, caller)
    _check_reason(reason)
    account = players.account_of(tx, caller.guild, user, name)
    if account.barred:
        raise refusals.AlreadyBarred
    bars.add(tx.db, caller.guild, tx.hashed("bar", user, caller.guild))
    accounts.set_barred(tx.db, account.id, barred=True)
    entry = _log(tx, caller, "bar", account, reason=reason)
    withdrawal.withdraw(tx, account, disqualify=True)
    return entry


def unbar(tx: Tx, caller: Caller, user: int, name: str) -> AdminEntry:
    require_admin(tx, caller)
    account = players.account_of(tx, caller.guild, user, name)
    if not account.barred:
        raise refusals.NotBarred
    bars.remove(tx.db, caller.guild, tx.hashed("bar", user, caller.guild))
    accounts.set_barred(tx.db, account.id, barred=False)
    return _log(tx, caller, "unbar", account)


def open_games(tx: Tx, caller: Caller) -> OpenGames:
    require_admin(tx, caller)
    table = sessions.table_in(tx.db, caller.guild, caller.channel)
    tournament = sessions.tournament_in(tx.db, caller.guild, caller.channel)
    found = OpenGames(
        table.id if table and not table.ended else None,
        LiveTournament.of(tx, tournament).view() if tournament else None,
        max((each.id for each in sessions.duels_in(tx.db, caller.guild, caller.channel)), default=None),
    )
    if not (found.table or found.tournament or found.newest_duel):
        raise refusals.NothingToClose
    return found


@damage.retry_without_damaged_rounds()
def close(tx: Tx, caller: Caller, session_ids: Collection[int], newest_duel: int = 0) -> AdminEntry:
    """End the games that the admin was asked about, and none that has opened since."""
    require_admin(tx, caller)
    here = (find(tx.db, caller.guild, caller.channel) for find in (sessions.table_in, sessions.tournament_in))
    still_open: list[sessions.Session] = [
        session for session in here if session and not session.ended and session.id in session_ids
    ]
    still_open += [each for each in sessions.duels_in(tx.db, caller.guild, caller.channel) if each.id <= newest_duel]
    if not still_open:
        raise refusals.AlreadyClosed
    for session in still_open:
        kinds.game_of(tx, session).end_early(Ending.CLOSED)
    return _log(tx, caller, "close", None)


def log(tx: Tx, caller: Caller, page: int) -> LogPage:
    require_admin(tx, caller)
    entries = admin_log.entries(tx.db, caller.guild, page * LOG_PAGE, LOG_PAGE + 1)
    return LogPage(entries[:LOG_PAGE], page, len(entries) > LOG_PAGE)


def reset_token(tx: Tx, caller: Caller, user: int | None) -> int:
    """A number for the button that confirms a reset. It changes with each one, so a repeated press does nothing."""
    settings = require_admin(tx, caller)
    return (
        settings.season if user is None else admin_log.resets_of(tx.db, caller.guild, known_player(tx, caller, user).id)
    )


@damage.retry_without_damaged_rounds()
def reset_player(tx: Tx, caller: Caller, user: int, token: int) -> bool:
    """Start a player afresh. False if that must wait for a shared round to settle."""
    _check_token(tx, caller, user, token)
    access.check_no_import(tx, caller.guild)
    account = known_player(tx, caller, user)
    _log(tx, caller, "reset", account)
    withdrawal.withdraw(tx, account, disqualify=True)
    return players.once_settled(tx, accounts.get(tx.db, account.id), "reset")


@damage.retry_without_damaged_rounds()
def new_season(tx: Tx, caller: Caller, token: int) -> NewSeason:
    _check_token(tx, caller, None, token)
    access.check_no_season_starting(tx, caller.guild)
    access.check_no_import(tx, caller.guild)
    podium = champions.close_season(tx, caller.guild)
    _log(tx, caller, "season", None)
    complete = seasons.begin(tx, caller.guild)
    return NewSeason(tx.settings(caller.guild), complete, podium)


def _check_reason(reason: str) -> None:
    if len(reason) > LONGEST_REASON:
        raise refusals.ReasonTooLong(LONGEST_REASON)


def _check_token(tx: Tx, caller: Caller, user: int | None, token: int) -> None:
    if token != reset_token(tx, caller, user):
        raise refusals.AlreadyReset


def known_player(tx: Tx, caller: Caller, user: int) -> Account:
    require_admin(tx, caller)
    if (account := accounts.find(tx.db, caller.guild, user)) is None:
        raise refusals.NeverPlayed
    return account


def _log(
    tx: Tx, caller: Caller, kind: AdminKind, account: Account | None, tenths: int = 0, reason: str = ""
) -> AdminEntry:
    name, balance = (account.name, account.chips_tenths + tenths) if account else (None, 0)
    entry = AdminEntry(tx.now, caller.name, kind, name, tenths, balance, reason)
    admin_log.add(tx.db, caller.guild, caller.user, account.id if account else None, entry)
    return entry
