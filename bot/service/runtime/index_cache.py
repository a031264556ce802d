"""Calculates a set of rules' Hi-Lo indexes in the background, and remembers the latest."""

from collections import OrderedDict

from bot.coach.cells import UP_CARDS
from bot.coach.indexes import Indexes, indexes_against
from bot.core import Rules
from bot.service.runtime.worker import Worker

_MOST_RULE_SETS = 64


class IndexCache:
    """The indexes of the latest rule sets. Give it the background worker, so that no hint waits for it."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._known: OrderedDict[Rules, Indexes] = OrderedDict()

    async def of(self, rules: Rules) -> Indexes:
        """A few seconds the first time. It asks for one up card at a time, so that grading gets its turns."""
        if rules in self._known:
            self._known.move_to_end(rules)
            return self._known[rules]
        plays = [index for up in UP_CARDS for index in await self._worker.run(indexes_against, rules, up)]
        self._known[rules] = found = await self._worker.run(Indexes.of, rules, plays)
        if len(self._known) > _MOST_RULE_SETS:
            self._known.popitem(last=False)
        return found
