"""Accounts: opening one, the way into a round, and the daily chips."""

from dataclasses import dataclass

from bot.core.chips import parse_bet
from bot.service.context import Caller, Refusal, Tx
from bot.service.settings import Settings
from bot.store import accounts, config, ledger
from bot.store.accounts import Account


@dataclass(frozen=True, slots=True)
class Wallet:
    settings: Settings
    chips_tenths: int

    def bet(self, text: str | None) -> int:
        return parse_bet(
            text, funds_tenths=self.chips_tenths, minimum=self.settings.min_bet, maximum=self.settings.max_bet
        )


@dataclass(frozen=True, slots=True)
class Daily:
    wallet: Wallet
    next_at: int


def account_of(tx: Tx, guild: int, user: int, name: str) -> Account:
    """The player's account under their present name, opened if they are new."""
    account = accounts.find(tx.db, guild, user)
    if account is not None:
        return renamed(tx, account, name)
    opened = accounts.create(tx.db, guild, user, name, tx.new_secret())
    ledger.post(tx.db, tx.now, opened, "start", starting_tenths(tx, tx.settings(guild), user))
    if config.hold(tx.db, tx.hashed("daily", user, guild), tx.now):
        accounts.set_daily_day(tx.db, opened, tx.day)
    if played := config.hold(tx.db, tx.hashed("played", user, guild), tx.now):
        accounts.set_played(tx.db, opened, tx.day, played[1])
    return accounts.get(tx.db, opened)


def caller_account(tx: Tx, caller: Caller) -> Account:
    return account_of(tx, caller.guild, caller.user, caller.name)


def renamed(tx: Tx, account: Account, name: str) -> Account:
    if account.name == name:
        return account
    accounts.rename(tx.db, account.id, name)
    return account._replace(name=name)


def starting_tenths(tx: Tx, settings: Settings, user: int) -> int:
    return 0 if config.hold(tx.db, tx.hashed("forgotten", user), tx.now) else settings.starting_chips * 10


def wallet(tx: Tx, guild: int, user: int) -> Wallet:
    """What a player has, or would start with. Stores nothing."""
    settings, account = tx.settings(guild), accounts.find(tx.db, guild, user)
    return Wallet(settings, account.chips_tenths if account else starting_tenths(tx, settings, user))


def rounds_today(tx: Tx, account: Account) -> int:
    return account.played_rounds if account.played_day >= tx.day else 0


def count_round(tx: Tx, account: Account, change: int) -> None:
    accounts.set_played(tx.db, account.id, max(tx.day, account.played_day), max(0, rounds_today(tx, account) + change))


def admit(tx: Tx, caller: Caller, account: Account, settings: Settings) -> None:
    """The one way into a round, solo or shared: refuses, or counts the round towards the day's cap."""
    if pause := config.hold(tx.db, tx.hashed("break", caller.user), tx.now):
        raise Refusal(f"You are on a break until <t:{pause[0]:.0f}:f>. Nobody can lift it early. See you then.")
    _check_not_pending(account)
    if settings.channels and not {caller.channel, caller.parent_channel} & set(settings.channels):
        raise Refusal(f"Blackjack is played in {', '.join(f'<#{each}>' for each in settings.channels)} here.")
    # Everyone has the role whose id is the server's.
    if settings.roles and not {caller.guild, *caller.roles} & set(settings.roles):
        raise Refusal(f"You need one of these roles to play: {', '.join(f'<@&{each}>' for each in settings.roles)}.")
    if 0 < settings.rounds_per_day <= rounds_today(tx, account):
        raise Refusal(
            f"You have reached this server's cap on rounds a day ({settings.rounds_per_day:,}). "
            f"You can play again <t:{tx.midnight}:R>."
        )
    count_round(tx, account, 1)


def claim_daily(tx: Tx, caller: Caller) -> Daily:
    settings, account = tx.settings(caller.guild), caller_account(tx, caller)
    _check_not_pending(account)
    if not settings.daily_chips:
        raise Refusal("This server gives nothing daily. You can always play for 0: `/blackjack start bet:0`.")
    if account.daily_day >= tx.day:
        raise Refusal(f"You have already collected today. Come back <t:{tx.midnight}:R>, at 00:00 UTC.")
    accounts.set_daily_day(tx.db, account.id, tx.day)
    ledger.post(tx.db, tx.now, account.id, "daily", settings.daily_chips * 10)
    return Daily(Wallet(settings, account.chips_tenths + settings.daily_chips * 10), tx.midnight)


def complete_pending(tx: Tx, account: Account) -> None:
    """Carry out the account's `forget` or `reset`. It must have no stake and no open round."""
    if account.pending == "reset":
        chips_tenths = tx.settings(account.guild).starting_chips * 10
        accounts.start_afresh(tx.db, account.guild, account.id, chips_tenths, "reset", tx.now)
    else:
        accounts.start_afresh(tx.db, account.guild, account.id, 0, "forget", tx.now)
        accounts.unlink(tx.db, account)
        tx.erased = True


def _check_not_pending(account: Account) -> None:
    if account.pending:
        raise Refusal(f"Your {account.pending} completes when your shared round ends. Try again after that.")
