"""The list of champions: a server's podiums, newest first."""

from dataclasses import dataclass, field

from bot.service.context import Caller, Tx
from bot.service.refusals import NeedsServer
from bot.service.settings import Settings
from bot.service.stats import cup
from bot.store import podiums
from bot.store.cups import CupTry
from bot.store.podiums import Contest, Podium

PAGE = 3


@dataclass(frozen=True, slots=True)
class Champions:
    """One page of podiums."""

    settings: Settings
    podiums: list[Podium]
    page: int
    more: bool
    sharpest: dict[int, CupTry] = field(default_factory=dict)  # Of each cup, by its week.


def latest(tx: Tx, caller: Caller, page: int) -> Champions:
    if not caller.guild:
        raise NeedsServer
    found = podiums.latest(tx.db, caller.guild, page * PAGE, PAGE + 1)
    results = (cup.result(tx, caller.guild, each.number) for each in found[:PAGE] if each.contest is Contest.CUP)
    sharpest = {each.week: each.sharpest for each in results if each and each.sharpest}
    return Champions(tx.settings(caller.guild), found[:PAGE], page, len(found) > PAGE, sharpest)
