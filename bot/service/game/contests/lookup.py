"""Finding the tournament or the cup that an id names."""

from bot.service.context import Tx
from bot.service.game.contests.live_contest import LiveContest
from bot.service.game.contests.live_cup import LiveCup
from bot.service.game.contests.live_tournament import LiveTournament
from bot.store import cups


def load_contest(tx: Tx, contest: int) -> LiveContest:
    cup = cups.get(tx.db, contest)
    return LiveCup(tx, cup) if cup else LiveTournament.load(tx, contest)
