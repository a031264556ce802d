"""Dealing a hand of one's own, and choosing the next bet."""

from typing import NamedTuple

from bot.core import Mode
from bot.core.chips import BadBet, in_tenths
from bot.core.rules import parse_limit
from bot.service import refusals
from bot.service.accounts import access, daily, players
from bot.service.context import Answer, Caller, Tx
from bot.service.game import clocks, offers, preferences, shoes, solo_session
from bot.service.game.live_round import LiveRound
from bot.service.settings import Settings
from bot.store import DamagedRound, rounds, sessions
from bot.store.accounts import Account
from bot.store.rounds import RoundRow, SeatRow
from bot.store.sessions import SoloSession

_UNSEEN_AFTER_SECONDS = 10


class DealRequest(NamedTuple):
    """What a player asked to be dealt. What is left out takes their last choice, or the server's default."""

    bet: str | None = None
    mode: Mode | None = None
    limit: int | None = None
    seed: int | None = None
    private: bool | None = None


def start(tx: Tx, caller: Caller, request: DealRequest) -> Answer | refusals.HashReplaced:
    """Deal a hand. Or else show the one that is open in this channel, or one that was never shown in another."""
    account = players.caller_account(tx, caller)
    private = preferences.remember_privacy(tx, account, request.private)
    own = sessions.solos_of(tx.db, account.id)
    here = next((each for each in own if each.channel == caller.channel), None)
    if here and not here.ended:
        asked_for_more = request != DealRequest(private=request.private)
        return Answer(_show_again(tx, caller, here, request), refusals.HandAlreadyOpen() if asked_for_more else None)
    if here and here.refused and here.message is None:  # It ended at once, and its result was lost on the way.
        return Answer(_show_again(tx, caller, here, request), refusals.UnseenHandReturned())
    if unseen := next((each for each in own if _is_unseen(tx, each)), None):
        if here:
            sessions.delete(tx.db, here.id)
        _bring_here(tx, caller, unseen)
        return Answer(_show_again(tx, caller, unseen, request), refusals.UnseenHandReturned())
    if request.seed is not None and account.hash_run != tx.run.id:
        # A seed proves something only if it was chosen after the hash. This is returned, so that the showing is saved.
        access.check(tx, caller, account)
        return refusals.HashReplaced(players.show_next_hash(tx, account))
    request = request._replace(bet=request.bet or preferences.opening_bet(tx, account), private=private)
    return Answer(_deal(tx, caller, account, here, request))


def deal_again(tx: Tx, caller: Caller, round_id: int, bet: int, limit: int | None) -> Answer:
    """Follow a finished round with the bet and limit that its button showed. Each round is followed once."""
    players.take_imported_balance(tx, caller.guild, caller.user)
    live = _own_round(tx, caller, round_id)
    row, seat = live.row, live.row.seats[0]
    if row.followed_by or not live.state.finished:
        shown = solo_session.redraw(tx, caller, live)
        repeated = shown.play.id == row.followed_by and shown.play.players[0].bet == bet
        return Answer(shown, None if repeated else refusals.MovedOn())
    here = solo_session.in_channel(tx, seat.account.id, caller.channel)
    if here and not here.ended:
        shown = solo_session.redraw(tx, caller, LiveRound.load_stored(tx, here.round or 0))
        if caller.message_is_private or not shown.private:  # The open hand takes this result's place.
            rounds.set_follower(tx.db, round_id, shown.play.id)
        return Answer(shown, refusals.HandAlreadyOpen())
    try:
        tx.settings(row.guild).read_bet(str(bet), seat.account.chips_tenths)
    except BadBet as error:
        access.check(tx, caller, seat.account)
        return Answer(_offering(tx, live, bet, limit), error)
    request = DealRequest(str(bet), row.mode, limit, private=caller.message_is_private or bool(seat.private))
    shown = _deal(tx, caller, players.renamed(tx, seat.account, caller.name), here, request, row)
    rounds.set_follower(tx.db, round_id, shown.play.id)
    return Answer(shown)


def choose_stake(tx: Tx, caller: Caller, round_id: int, bet: str, limit: str) -> Answer:
    """Redraw a result with another bet and limit on its Deal button. Nothing is staked."""
    live = _own_round(tx, caller, round_id)
    if live.row.followed_by or not live.state.finished:
        return Answer(solo_session.redraw(tx, caller, live), refusals.MovedOn())
    account = live.row.seats[0].account
    if not (chips := daily.read_bet(tx, account, bet)):
        preferences.remember_bet(tx, account, 0)
    return Answer(_offering(tx, live, chips, None if limit.strip() in ("", "0") else parse_limit(limit)))


def collect_daily(tx: Tx, caller: Caller, round_id: int) -> Answer:
    """Collect the daily chips from the button on a result, which is redrawn with the new balance."""
    account = _own_round(tx, caller, round_id).row.seats[0].account
    collected = None if daily.is_collected(tx, account) else daily.claim(tx, caller)
    live = LiveRound.load(tx, round_id)
    if not live.row.followed_by:  # Free chips are no reason to go back to the bet that lost the last ones.
        return Answer(_offering(tx, live, tx.settings(caller.guild).min_bet, live.lasting_limit), collected)
    solo_session.next_revision(tx, live)
    return Answer(solo_session.redraw(tx, caller, live), collected)


def terms_of(tx: Tx, caller: Caller, round_id: int) -> tuple[Settings, Mode]:
    """For opening the form of `choose_stake`."""
    return tx.settings(caller.guild), _own_round(tx, caller, round_id).row.mode


def _own_round(tx: Tx, caller: Caller, round_id: int) -> LiveRound:
    live = LiveRound.load(tx, round_id)
    row = live.row
    if (row.guild, row.channel) != (caller.guild, caller.channel) or row.table_id or row.tournament:
        raise refusals.OutdatedButton
    if live.seat_of(caller.user) is None:
        raise refusals.NotYourHand(row.seats[0].account.name)
    if not live.state.finished and sessions.of_round(tx.db, round_id) is None:
        raise DamagedRound(round_id, "is open with no clock")
    return live


def _offering(tx: Tx, live: LiveRound, bet: int, limit: int | None) -> solo_session.SoloView:
    solo_session.next_revision(tx, live)
    return solo_session.view(tx, live, None, offers.offer(tx, live.row, live.row.seats[0].account, bet, limit))


def _deal(
    tx: Tx,
    caller: Caller,
    account: Account,
    ended: SoloSession | None,
    request: DealRequest,
    last: RoundRow | None = None,
) -> solo_session.SoloView:
    settings = tx.settings(caller.guild)
    access.admit_to_round(tx, caller, account)
    bet, mode = daily.read_bet(tx, account, request.bet), request.mode or settings.mode
    if bet or last is None:  # A 0 from the Deal button may only mean that they had run out.
        account = preferences.remember_bet(tx, account, bet)
    secret, account = players.take_secret(tx, account)
    seat = SeatRow(
        account, bet, None if request.limit is None else parse_limit(request.limit), private=bool(request.private)
    )
    seed = caller.interaction if request.seed is None else request.seed
    if seed < 0:  # Discord checks the range, but a proof with such a seed would never verify.
        raise refusals.NotAChoice
    shoe, lasting = shoes.next_shoe(settings, mode, secret, [str(seed)], [seat], last)
    row = RoundRow(
        guild=caller.guild,
        channel=caller.channel,
        table_id=None,
        rules=settings.rules,
        shoe=shoe,
        lasting=lasting,
        started=tx.now,
        seats=[seat],
    )
    live = LiveRound.deal(tx, row)
    live.wallets[0].stake(tx, in_tenths(bet), row.id)
    session = SoloSession(
        id=ended.id if ended else caller.interaction,
        guild=caller.guild,
        channel=caller.channel,
        owner=account.id,
        mode=mode,
    )
    solo_session.point_at_pressed(session, caller, live)
    return solo_session.proceed(tx, session, live)


def _is_unseen(tx: Tx, session: SoloSession) -> bool:
    waited = tx.now - (session.deadline - clocks.LONGEST_WAIT_SECONDS)
    return not session.ended and not session.running and (session.refused or waited > _UNSEEN_AFTER_SECONDS)


def _show_again(tx: Tx, caller: Caller, session: SoloSession, request: DealRequest) -> solo_session.SoloView:
    live = LiveRound.load_stored(tx, session.round or 0)
    if request.private:
        solo_session.make_private(tx, session, caller, live)
    return solo_session.view(tx, live, session)


def _bring_here(tx: Tx, caller: Caller, session: SoloSession) -> None:
    live = LiveRound.load_stored(tx, session.round or 0)
    rounds.set_channel(tx.db, live.row.id, caller.channel)
    session.channel = caller.channel
    solo_session.point_at_pressed(session, caller, live)
    clocks.save(tx, session)
