"""Dealing a hand of one's own."""

from bot.core import Mode
from bot.core.rules import parse_limit, parse_name
from bot.service import players
from bot.service import sessions as stage
from bot.service.context import Caller, Refusal, Tx
from bot.service.live_round import Game
from bot.service.views import Screen
from bot.store import accounts, rounds, sessions
from bot.store.rounds import SeatRow
from bot.store.sessions import Session

NOT_YOURS = "This is someone else's hand. Deal your own with `/blackjack start`."


def start(tx: Tx, caller: Caller, bet: str | None = None, mode: str | None = None, limit: int | None = None) -> Screen:
    """Deal a hand, or show the one that is open in this channel."""
    settings, account = tx.settings(caller.guild), players.caller_account(tx, caller)
    if session := sessions.solo(tx.db, account.id, caller.channel):
        if caller.message:
            stage.follow_message(session, caller)
            sessions.save(tx.db, session)
        return stage.screen_of(tx, session, settings)

    players.admit(tx, caller, account, settings)
    chips = players.Wallet(settings, account.chips_tenths).bet(bet)
    game_mode = settings.mode if mode is None else parse_name(Mode, mode)
    # The promised secret deals this round, and a new one is promised for the next.
    seat = SeatRow(account._replace(secret=tx.new_secret()), chips, None if limit is None else parse_limit(limit))
    accounts.set_secret(tx.db, account.id, seat.account.secret)
    game = Game.deal(
        tx, caller.channel, None, game_mode, settings.rules, account.secret, [str(caller.interaction)], [seat]
    )
    game.stake(0, chips * 10)
    session = Session(0, caller.guild, caller.channel, False, account.id, game_mode, 0, 0, game.row.id, caller.message)
    return stage.proceed(tx, session, game, settings)


def deal_again(tx: Tx, caller: Caller, round_id: int) -> Screen:
    """Repeat a finished round's bet, game and limit. Each round can be repeated once."""
    game = Game.load(tx, round_id)
    row = game.row
    if game.seat_of(caller.user) is None or row.guild != caller.guild or row.table_id is not None:
        raise Refusal(NOT_YOURS)
    if row.followed_by or row.finished is None:
        return stage.present_screen(tx, game)
    screen = start(tx, caller, str(row.seats[0].bet), row.mode, row.seats[0].limit)
    if screen.play and screen.play.id > round_id:
        rounds.set_follower(tx.db, round_id, screen.play.id)
    return screen
