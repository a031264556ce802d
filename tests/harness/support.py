"""Builders that many tests share."""

import asyncio
import json
from pathlib import Path

import pytest

from bot import core
from bot.core import Rules, StackedShoe
from bot.service.management import audit, export
from bot.store import databases

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"


def data_lines(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def played(cards, moves="", bets=(10,), mode="casino", **rules):
    state = core.deal(list(bets), StackedShoe(cards), mode, Rules(**rules))
    for move in moves.split():
        state, _ = core.step(state, move)
    return state


class Stacker:
    """Makes shoes: each new secret gets the next stacked one, or a fair one if none is waiting."""

    def __init__(self):
        self.waiting, self._given = [], {}

    def __call__(self, spec):
        if spec.secret not in self._given:
            self._given[spec.secret] = StackedShoe(self.waiting.pop(0)) if self.waiting else spec.make()
        return self._given[spec.secret]


def exported(database, kind):
    with databases.at(database).snapshot() as db:
        return [
            record
            for record in export.export(db, int, with_tournaments=True)
            if isinstance(record, dict) and record["type"] == kind
        ]


def faults_in(database):
    with databases.at(database).snapshot() as db:
        return list(audit.audit(db))


def stored(database, query):
    with databases.at(database).snapshot() as db:
        return db.execute(query).fetchall()


async def until(condition):
    """Wait for something that another process does. The limit only stops a broken test from hanging."""
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.02)


def mostly_slow(cases, quick=1):
    """A test's cases, of which only the first few run in `make test`. `make soak` runs the rest."""
    marked = [pytest.param(*each if type(each) is tuple else [each], marks=pytest.mark.slow) for each in cases]
    return [*list(cases)[:quick], *marked[quick:]]
