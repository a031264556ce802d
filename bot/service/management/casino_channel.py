"""The casino's channel: choosing it, and having each week's recap posted there, once."""

from typing import NamedTuple

from bot.service import announcements
from bot.service.context import Caller, Tx
from bot.service.management import admin
from bot.service.management.posting_trouble import Trouble, trouble_with
from bot.service.settings import Settings
from bot.store import activity, casino_channels
from bot.store.announcements import Announcement, Topic, dismiss_failures
from bot.store.casino_channels import CasinoChannel
from bot.store.periods import DAY_SECONDS, Span

# How long a recap waits for Discord to take it.
_PATIENCE_SECONDS = 28 * DAY_SECONDS


class ChannelStatus(NamedTuple):
    """A server's casino channel as it stands."""

    chosen: CasinoChannel
    settings: Settings
    trouble: Trouble | None


def choose(tx: Tx, caller: Caller) -> ChannelStatus:
    """Make the caller's channel the casino's. The first recap is of this week."""
    settings, old = admin.require_admin(tx, caller), casino_channels.get(tx.db, caller.guild)
    week = old.week if old else Span.WEEK.period(tx.now)
    chosen = CasinoChannel(caller.guild, caller.channel, caller.guild_locale, week)
    casino_channels.save(tx.db, chosen)
    dismiss_failures(tx.db, caller.guild, Topic.RECAP)
    if not old or old.channel != chosen.channel:
        admin.log_changes(tx, caller, {"casino_channel": (old and old.channel, chosen.channel)})
    tx.effects.timetable_changed = True
    return ChannelStatus(chosen, settings, None)


def turn_off(tx: Tx, caller: Caller) -> bool:
    """Stop the recaps. False if there was no channel."""
    admin.require_admin(tx, caller)
    if old := casino_channels.get(tx.db, caller.guild):
        casino_channels.delete(tx.db, caller.guild)
        admin.log_changes(tx, caller, {"casino_channel": (old.channel, None)})
    return old is not None


def status(tx: Tx, guild: int) -> ChannelStatus | None:
    chosen = casino_channels.get(tx.db, guild)
    return ChannelStatus(chosen, tx.settings(guild), _trouble(tx, chosen)) if chosen else None


def announce_if_due(tx: Tx, guild: int) -> None:
    """Have a week that has ended recapped, however late, unless nobody played in it."""
    chosen = casino_channels.get(tx.db, guild)
    if chosen is None or chosen.due_at > tx.now:
        return
    trouble = _trouble(tx, chosen)
    if activity.players_in_week(tx.db, guild, chosen.week) and not (trouble and trouble.stops_posting):
        where = chosen.channel, tx.now + _PATIENCE_SECONDS, chosen.locale
        announcements.announce(tx, Announcement(guild, Topic.RECAP, chosen.week, *where))
    casino_channels.save(tx.db, chosen._replace(week=chosen.week + 1))


def note_deleted(tx: Tx, guild: int, channel: int) -> None:
    if (chosen := casino_channels.get(tx.db, guild)) and chosen.channel == channel:
        casino_channels.save(tx.db, chosen._replace(channel_deleted=1))


def _trouble(tx: Tx, chosen: CasinoChannel) -> Trouble | None:
    return trouble_with(tx, chosen.guild, Topic.RECAP, channel_deleted=bool(chosen.channel_deleted))
