"""A finished week in one server, as its recap tells it."""

from dataclasses import dataclass

from bot.core.rare_hands import RareHand
from bot.service import refusals
from bot.service.context import Tx
from bot.service.stats import cup
from bot.store import activity, casino_channels, rare_hands
from bot.store.announcements import Announcement
from bot.store.cups import CupTry
from bot.store.podiums import Podium


@dataclass(frozen=True, slots=True, kw_only=True)
class Recap:
    """A week's news. It has a `podium` only if somebody finished the cup."""

    week: int
    players: int
    podium: Podium | None
    sharpest: CupTry | None
    rarest: tuple[str, RareHand] | None  # With its player's name.


def recap_to_post(tx: Tx, announcement: Announcement) -> Recap | None:
    """A week's recap.

    None if its channel is no longer the casino's. Raises Busy while that week's cup is being closed.
    """
    guild, week = announcement.guild, announcement.number
    chosen = casino_channels.get(tx.db, guild)
    if chosen is None or chosen.channel != announcement.channel:
        return None
    if cup.is_open(tx, guild, week):
        raise refusals.Busy
    result = cup.result(tx, guild, week)
    return Recap(
        week=week,
        players=activity.players_in_week(tx.db, guild, week),
        podium=result.podium if result else None,
        sharpest=result.sharpest if result and result.sharpest and result.sharpest.name else None,
        rarest=rare_hands.rarest(tx.db, guild, week),
    )
