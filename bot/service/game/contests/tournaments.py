"""What players do in a tournament: open it, sign up, and deal their own hands. Their moves are in `turns`."""

from typing import NamedTuple

from bot.core import tournament as rules
from bot.core.chips import MAX_CHIPS, BadBet, in_tenths, whole_chips
from bot.service import refusals
from bot.service.accounts import access, players
from bot.service.accounts.wallets import Wallet
from bot.service.context import Answer, Caller, Tx
from bot.service.game import clocks, messages
from bot.service.game.contests.live_tournament import CALLED_AT_ONCE, LiveTournament
from bot.service.news import Entered
from bot.service.refusals import Refusal
from bot.service.views import ENTRANTS_NAMED, Stage, TournamentView
from bot.store import accounts, sessions
from bot.store.sessions import TournamentSession
from bot.store.tournaments import Entrant, Tournament


class TournamentRequest(NamedTuple):
    """The options of the command, where they were given."""

    hands: int | None = None
    minutes: int | None = None
    buy_in: int | None = None


def open_tournament(tx: Tx, caller: Caller, terms: TournamentRequest) -> Answer:
    """Open the channel's tournament and enter it, or show the one that is open."""
    if not caller.guild:
        raise refusals.NeedsServer
    if session := sessions.tournament_in(tx.db, caller.guild, caller.channel):
        access.check_not_barred(tx, caller)
        return Answer(
            LiveTournament.of(tx, session).view(),
            None if terms == TournamentRequest() else refusals.TournamentAlreadyOpen(),
        )
    hands = rules.USUAL_HANDS if terms.hands is None else terms.hands
    minutes = rules.USUAL_MINUTES if terms.minutes is None else terms.minutes
    buy_in, settings = terms.buy_in or 0, tx.settings(caller.guild)
    if hands not in rules.HANDS or minutes not in rules.MINUTES or not 0 <= buy_in <= MAX_CHIPS:
        raise refusals.NotAChoice
    if buy_in and not caller.manages_guild:
        raise refusals.BuyInNeedsAdmin
    row = Tournament(
        id=caller.interaction,  # Never used twice, whatever becomes of the database.
        guild=caller.guild,
        hands=hands,
        minutes=minutes,
        buy_in=buy_in,
        mode=settings.mode,
        rules=settings.rules,
        reached_at=tx.now,
    )
    opener = players.caller_account(tx, caller).id
    session = TournamentSession(id=row.id, guild=caller.guild, channel=caller.channel, owner=opener, mode=row.mode)
    session.language = caller.guild_locale
    tournament = LiveTournament(tx, row, session)
    tournament.open_sign_up()
    _enter(tx, caller, tournament)
    return Answer(tournament.view())


def enter(tx: Tx, caller: Caller, tournament_id: int) -> Answer:
    """Sign up or, in the first half of the time, come in late."""
    tournament = _pressed(tx, caller, tournament_id)
    has_started = tournament.stage is not Stage.SIGN_UP
    entrant = tournament.entrant_of(caller.user)
    if entrant is None:
        if has_started and not _may_come_late(tx, caller, tournament):
            return Answer(tournament.view(), refusals.TooLateToEnter())
        _enter(tx, caller, tournament)
    elif entrant.done:
        return Answer(tournament.view(), refusals.NoHandsLeft())
    is_plain_to_see = not has_started and len(tournament.entrants) <= ENTRANTS_NAMED
    return Answer(tournament.view(), None if is_plain_to_see else Entered(has_started))


def withdraw(tx: Tx, caller: Caller, tournament_id: int) -> Answer:
    tournament = _pressed(tx, caller, tournament_id)
    note: Refusal | None = None
    if tournament.stage is not Stage.SIGN_UP:
        note = refusals.SignUpOver()
    elif entrant := tournament.entrant_of(caller.user):
        tournament.withdraw(entrant)
    else:
        note = refusals.NotEntered()
    return _answered_by_press(tx, tournament, note)


def start(tx: Tx, caller: Caller, tournament_id: int) -> Answer:
    """End the sign-up, for an admin, the opener or, once the opener has withdrawn, any entrant."""
    tournament = _pressed(tx, caller, tournament_id)
    if tournament.stage is Stage.SIGN_UP:
        access.check_no_break(tx, caller.user)
        if not caller.manages_guild:
            if tournament.awaits_game_night:
                raise refusals.GameNightStartsItself
            starter = tournament.opener or tournament.entrant_of(caller.user)
            if starter is None:
                raise refusals.NotEntered(may_enter=True)
            if starter.user != caller.user:
                raise refusals.NotTheOpener
            access.check(tx, caller, accounts.get(tx.db, starter.account))
        if len(tournament.entrants) not in rules.ENTRANTS:
            raise refusals.NeedsTwo
        tournament.start()
    return _answered_by_press(tx, tournament)


def play(tx: Tx, caller: Caller, tournament_id: int) -> Answer:
    """The entrant's own game, as it stands."""
    tournament, entrant = _own_game(tx, caller, tournament_id)
    return Answer(tournament.entrant_view(entrant))


def note_posted(tx: Tx, caller: Caller, tournament_id: int, message: int, revision: int) -> None:
    tournament = _load(tx, caller, tournament_id)
    if entrant := tournament.entrant_of(caller.user):
        tournament.note_play_seen()
        tournament.note_new_message(entrant, message, revision)


def deal(tx: Tx, caller: Caller, tournament_id: int, played: int, bet: int) -> Answer:
    """Deal the hand that follows `played` others. Each is dealt once."""
    tournament, entrant = _own_game(tx, caller, tournament_id)
    if refused := tournament.refuse_unless_next(caller, entrant, played, bet):
        return refused
    entrant.bet = _read_bet(tournament, entrant, str(bet))
    return Answer(tournament.deal(caller, entrant))


def choose_bet(tx: Tx, caller: Caller, tournament_id: int, played: int, bet: str) -> Answer:
    """Set what the next deal stakes."""
    tournament, entrant = _own_game(tx, caller, tournament_id)
    if refused := tournament.refuse_unless_next(caller, entrant, played, None):
        return refused
    entrant.bet = _read_bet(tournament, entrant, bet)
    tournament.note_presence()
    return Answer(tournament.redraw(entrant, caller.message))


def to_call(tx: Tx, tournament_id: int, part: int) -> tuple[int, ...]:
    """The users that one of the messages at the start mentions. Once it has ended, there are none."""
    entrants = LiveTournament.load(tx, tournament_id).entrants[part * CALLED_AT_ONCE :][:CALLED_AT_ONCE]
    return tuple(each.user for each in entrants if each.user and not each.done)


def public_view(tx: Tx, tournament_id: int) -> TournamentView:
    return LiveTournament.load(tx, tournament_id).view()


def _load(tx: Tx, caller: Caller, tournament_id: int) -> LiveTournament:
    tournament = LiveTournament.load(tx, tournament_id)
    if tournament.row.guild != caller.guild:
        raise refusals.OutdatedButton
    tournament.channel = caller.channel
    return tournament


def _pressed(tx: Tx, caller: Caller, tournament_id: int) -> LiveTournament:
    """The tournament behind a button of its public message."""
    tournament = _load(tx, caller, tournament_id)
    if tournament.session and messages.move_to_newer(tx, tournament.session, caller.message, caller.can_embed):
        clocks.save(tx, tournament.session)
    return tournament


def _answered_by_press(tx: Tx, tournament: LiveTournament, note: Refusal | None = None) -> Answer:
    tx.effects.redraws.clear()  # Before the start there is only the public message, and the press draws that.
    return Answer(tournament.view(), note)


def _own_game(tx: Tx, caller: Caller, tournament_id: int) -> tuple[LiveTournament, Entrant]:
    tournament = _load(tx, caller, tournament_id)
    if (entrant := tournament.entrant_of(caller.user)) is None:
        raise refusals.NotEntered(may_enter=tournament.takes_latecomers(tx.now))
    if tournament.stage is Stage.SIGN_UP:  # Only after a restore.
        raise refusals.OutdatedButton
    return tournament, entrant


def _enter(tx: Tx, caller: Caller, tournament: LiveTournament) -> None:
    account, buy_in = access.admitted(tx, caller), tournament.row.buy_in
    if len(tournament.entrants) >= rules.ENTRANTS[-1]:
        raise refusals.TournamentFull
    if in_tenths(buy_in) > account.chips_tenths:
        raise refusals.CannotAffordBuyIn(buy_in, account.chips_tenths)
    Wallet.of(account).stake(tx, in_tenths(buy_in))
    arrival = max((each.arrival for each in tournament.entrants), default=0) + 1
    entrant = Entrant(account.id, caller.user, account.name, arrival, in_tenths(rules.STARTING_STACK), rules.MIN_BET)
    tournament.add(entrant)


def _may_come_late(tx: Tx, caller: Caller, tournament: LiveTournament) -> bool:
    """Whether the caller may enter after the start.

    Someone who was forgotten since the start may have had their go already.
    """
    forgotten = players.forgotten_at(tx, caller.user)
    return tournament.takes_latecomers(tx.now) and not (forgotten and forgotten >= (tournament.row.started or 0))


def _read_bet(tournament: LiveTournament, entrant: Entrant, typed: str) -> int:
    try:
        bet = tournament.settings.read_bet(typed, entrant.stack_tenths)
    except BadBet:
        bet = 0
    if not bet:
        raise refusals.BadTournamentBet(min(rules.MAX_BET, whole_chips(entrant.stack_tenths)))
    return bet
