"""The owner's report: how many are playing, and where the server's chips came from."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.core.chips import in_tenths
from bot.service.accounts import access
from bot.service.context import Caller, Tx
from bot.service.management import admin, casino_channel, game_night
from bot.service.management.casino_channel import ChannelStatus
from bot.service.management.game_night import NightStatus
from bot.service.settings import Settings
from bot.store import accounts, activity, chip_entries
from bot.store.activity import Day
from bot.store.periods import DAY_SECONDS, Span

CHARTED_DAYS = 14  # Always enough to hold this week and last.


class Turnout(NamedTuple):
    """How many were dealt a hand in some period, and how many of them had their first."""

    players: int
    newcomers: int

    @property
    def returning(self) -> int:
        return self.players - self.newcomers


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    """A server's figures, which name nobody. `days` end with today, and the `broke` cannot cover the smallest bet."""

    settings: Settings
    days: list[Day]
    today: Turnout
    this_week: Turnout
    last_week: Turnout
    broke: int
    tenths_by_source: dict[str, int]
    casino_channel: ChannelStatus | None
    game_night: NightStatus | None


def report(tx: Tx, caller: Caller) -> Report:
    """The report for the caller's server. It reads running counts, so a large server costs little more."""
    settings, week = admin.require_admin(tx, caller), Span.WEEK.period(tx.now)
    access.check_no_season_starting(tx, caller.guild)
    days = activity.days(tx.db, caller.guild, tx.day - CHARTED_DAYS + 1, tx.day)
    return Report(
        settings=settings,
        days=days,
        today=Turnout(days[-1].players, days[-1].newcomers),
        this_week=_turnout_in(week, days),
        last_week=_turnout_in(week - 1, days),
        broke=accounts.count_poorer(tx.db, caller.guild, in_tenths(settings.min_bet)),
        tenths_by_source=chip_entries.in_server_by_source(tx.db, caller.guild),
        casino_channel=casino_channel.status(tx, caller.guild),
        game_night=game_night.status(tx, caller.guild),
    )


def _turnout_in(week: int, days: list[Day]) -> Turnout:
    own = [each for each in days if Span.WEEK.period(each.day * DAY_SECONDS) == week]
    return Turnout(sum(each.first_this_week for each in own), sum(each.newcomers for each in own))
