"""What players do in a tournament: open it, sign up, and deal their own hands. Their moves are in `turns`."""

from typing import NamedTuple

from bot.core import tournament as rules
from bot.core.chips import MAX_CHIPS, BadBet, in_tenths, whole_chips
from bot.core.shoe import ShoeSpec
from bot.service import refusals
from bot.service.accounts import access, players
from bot.service.accounts.wallets import Wallet
from bot.service.context import Answer, Caller, Tx
from bot.service.game import clocks, messages
from bot.service.game.live_round import LiveRound
from bot.service.game.live_tournament import LiveTournament
from bot.service.news import Entered
from bot.service.refusals import Refusal
from bot.service.views import ENTRANTS_NAMED, Stage
from bot.store import accounts, sessions, tournaments
from bot.store.rounds import RoundRow, SeatRow
from bot.store.sessions import TournamentSession
from bot.store.tournaments import Entrant, Tournament


class Terms(NamedTuple):
    hands: int | None = None
    minutes: int | None = None
    buy_in: int | None = None


def open_tournament(tx: Tx, caller: Caller, terms: Terms) -> Answer:
    """Open the channel's tournament and enter it, or show the one that is open."""
    if not caller.guild:
        raise refusals.TournamentNeedsServer
    if session := sessions.tournament_in(tx.db, caller.guild, caller.channel):
        access.check_not_barred(tx, caller)
        return Answer(
            LiveTournament.of(tx, session).view(), None if terms == Terms() else refusals.TournamentAlreadyOpen()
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
    tournament = LiveTournament(tx, row, session)
    tournament.open_sign_up()
    _enter(tx, caller, tournament)
    return Answer(tournament.view())


def enter(tx: Tx, caller: Caller, tournament_id: int) -> Answer:
    tournament = _pressed(tx, caller, tournament_id)
    if not tournament.entrant_of(caller.user):
        if tournament.stage is not Stage.SIGN_UP:
            return Answer(tournament.view(), refusals.SignUpOver())
        _enter(tx, caller, tournament)
    return Answer(tournament.view(), Entered() if len(tournament.entrants) > ENTRANTS_NAMED else None)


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
    tournament = _pressed(tx, caller, tournament_id)
    if tournament.stage is Stage.SIGN_UP and tournament.session:
        opener = accounts.get(tx.db, tournament.session.owner)
        access.check_no_break(tx, caller.user)
        if not caller.manages_guild:
            if opener.user != caller.user:
                raise refusals.NotTheOpener
            access.check(tx, caller, opener)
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
    if not _is_next(entrant, played):
        just_dealt = entrant.bet == bet and entrant.played + bool(entrant.staked_tenths) == played + 1
        return Answer(tournament.redraw(entrant, caller.message), None if just_dealt else _why_not(entrant))
    account = players.caller_account(tx, caller)
    access.check(tx, caller, account)
    tournament.note_play_seen()
    entrant.bet, row = _read_bet(tournament, entrant, str(bet)), tournament.row
    secret, account = players.take_secret(tx, account)
    seat = SeatRow(account, entrant.bet, tournament=row.id)
    hand = RoundRow(
        guild=caller.guild,
        channel=caller.channel,
        table_id=None,
        rules=row.rules,
        shoe=ShoeSpec(secret, (str(caller.interaction),), row.mode, row.rules.decks),
        started=tx.now,
        seats=[seat],
    )
    live = LiveRound.deal(tx, hand)
    live.wallets[0].stake(tx, in_tenths(entrant.bet))
    return Answer(tournament.proceed(live, caller.message))


def choose_bet(tx: Tx, caller: Caller, tournament_id: int, played: int, bet: str) -> Answer:
    """Set what the next deal stakes."""
    tournament, entrant = _own_game(tx, caller, tournament_id)
    if not _is_next(entrant, played):
        return Answer(tournament.redraw(entrant, caller.message), _why_not(entrant))
    entrant.bet = _read_bet(tournament, entrant, bet)
    return Answer(tournament.redraw(entrant, caller.message))


def _load(tx: Tx, caller: Caller, tournament_id: int) -> LiveTournament:
    tournament = LiveTournament.load(tx, tournament_id)
    if tournament.row.guild != caller.guild:
        raise refusals.OutdatedButton
    tournament.channel = caller.channel
    return tournament


def _pressed(tx: Tx, caller: Caller, tournament_id: int) -> LiveTournament:
    """For a button of the public message."""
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
        raise refusals.NotEntered
    if tournament.stage is Stage.SIGN_UP:  # Only after a restore.
        raise refusals.OutdatedButton
    return tournament, entrant


def _enter(tx: Tx, caller: Caller, tournament: LiveTournament) -> None:
    account, buy_in = players.caller_account(tx, caller), tournament.row.buy_in
    access.check(tx, caller, account)
    if len(tournament.entrants) >= rules.ENTRANTS[-1]:
        raise refusals.TournamentFull
    if in_tenths(buy_in) > account.chips_tenths:
        raise refusals.CannotAffordBuyIn(buy_in, account.chips_tenths)
    Wallet.of(account).stake(tx, in_tenths(buy_in))
    arrival = max((each.arrival for each in tournament.entrants), default=0) + 1
    entrant = Entrant(account.id, caller.user, account.name, arrival, in_tenths(rules.STARTING_STACK), rules.MIN_BET)
    tournament.entrants.append(entrant)
    tournaments.save_entrant(tx.db, tournament.row.id, entrant)
    tournament.note_change()


def _is_next(entrant: Entrant, played: int) -> bool:
    return not entrant.done and not entrant.staked_tenths and entrant.played == played


def _why_not(entrant: Entrant) -> Refusal:
    return refusals.NoHandsLeft() if entrant.done else refusals.MovedOn()


def _read_bet(tournament: LiveTournament, entrant: Entrant, typed: str) -> int:
    try:
        bet = tournament.settings.read_bet(typed, entrant.stack_tenths)
    except BadBet:
        bet = 0
    if not bet:
        raise refusals.BadTournamentBet(min(rules.MAX_BET, whole_chips(entrant.stack_tenths)))
    return bet
