"""The terms that a tournament, the cup or a duel is played on, which need not be the server's present ones."""

from dataclasses import replace
from typing import NamedTuple

from bot.core import Mode, Rules, duel, tournament
from bot.service.context import Caller, Tx
from bot.service.refusals import OutdatedButton
from bot.service.settings import Settings
from bot.store import tournaments
from bot.store.tournaments import ContestKind

_BETS = {
    ContestKind.TOURNAMENT: (tournament.MIN_BET, tournament.MAX_BET),
    ContestKind.CUP: (tournament.MIN_BET, tournament.MIN_BET),
    ContestKind.DUEL: (duel.BET, duel.BET),
}


class ContestTerms(NamedTuple):
    """What kind of contest it is, and the server's settings as they hold in it."""

    kind: ContestKind
    settings: Settings


def terms_of(tx: Tx, caller: Caller, contest: int) -> ContestTerms:
    """A contest keeps the rules of its start. A duel that has yet to be accepted has no row, and gets today's."""
    server, row = tx.settings(caller.guild), tournaments.get(tx.db, contest)
    if row and row.guild != caller.guild:
        raise OutdatedButton
    kind, mode, rules = (row.kind, row.mode, row.rules) if row else (ContestKind.DUEL, Mode.CASINO, server.rules)
    return ContestTerms(kind, contest_settings(server, kind, mode, rules))


def contest_settings(server: Settings, kind: ContestKind, mode: Mode, rules: Rules) -> Settings:
    """A server's settings as they hold in a contest: its own game and bets, a fresh shoe each hand, and no hints."""
    low, high = _BETS[kind]
    return replace(server, mode=mode, rules=rules, lasting_shoe=False, min_bet=low, max_bet=high, hints=False)
