"""The list of champions: a server's podiums, newest first."""

from dataclasses import dataclass

from bot.service.accounts.champions import close_week
from bot.service.context import Caller, Tx
from bot.service.refusals import ChampionsNeedServer
from bot.service.settings import Settings
from bot.store import podiums
from bot.store.podiums import Podium

PAGE = 3


@dataclass(frozen=True, slots=True)
class Champions:
    """One page of podiums."""

    settings: Settings
    podiums: list[Podium]
    page: int
    more: bool


def latest(tx: Tx, caller: Caller, page: int) -> Champions:
    if not caller.guild:
        raise ChampionsNeedServer
    close_week(tx, caller.guild)
    found = podiums.latest(tx.db, caller.guild, page * PAGE, PAGE + 1)
    return Champions(tx.settings(caller.guild), found[:PAGE], page, len(found) > PAGE)
