"""Calculates a set of rules' Hi-Lo indexes a little at a time, and remembers the latest."""

from collections import OrderedDict

from bot.coach.indexes import IN_ORDER, Indexes, indexes_of
from bot.core import Rules
from bot.service.runtime.worker import Worker

_MOST_RULE_SETS = 64


class IndexCache:
    """The indexes of the latest rule sets.

    Give it the hints' worker: a player is waiting, and the background one gives way to everything else.
    """

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._known: OrderedDict[Rules, Indexes] = OrderedDict()

    async def of(self, rules: Rules) -> Indexes:
        """A few seconds the first time. It asks for one cell at a time, so that a hint never queues behind it all."""
        if rules in self._known:
            self._known.move_to_end(rules)
            return self._known[rules]
        plays = [index for cell in IN_ORDER for index in await self._worker.run(indexes_of, rules, cell)]
        self._known[rules] = found = await self._worker.run(Indexes.of, rules, plays)
        if len(self._known) > _MOST_RULE_SETS:
            self._known.popitem(last=False)
        return found
