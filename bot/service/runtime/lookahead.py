"""Has the coach judge every move of a practice decision while its player thinks, so the verdict needs no wait."""

from collections import OrderedDict
from dataclasses import replace

from bot.coach.odds import Position, move_values
from bot.coach.review import Verdict, judge
from bot.core import Move
from bot.core.decisions import Actor, Decision
from bot.service.runtime.worker import Worker

_MOST_DECISIONS = 1_024


def judge_every_move(position: Position, short: bool) -> dict[Move, Verdict]:
    """Slow, and needs no database. `short` says that the player cannot afford to raise the stake."""
    return {move: judge(position, Decision(0, move, Actor.PLAYER, short)) for move in move_values(position)}


class Lookahead:
    """The verdicts on the latest decisions. One that is lost is simply worked out again."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._judged: OrderedDict[tuple[Position, bool], dict[Move, Verdict]] = OrderedDict()

    def known(self, position: Position, decision: Decision) -> Verdict | None:
        """The verdict on a move, if it is ready. A transaction may ask, since this only reads."""
        verdict = self._judged.get((position, decision.short), {}).get(decision.move)
        return verdict and replace(verdict, decision=decision)

    async def prepare(self, position: Position, short: bool) -> None:
        if (position, short) not in self._judged:
            self._judged[position, short] = await self._worker.run(judge_every_move, position, short)
            if len(self._judged) > _MOST_DECISIONS:
                self._judged.popitem(last=False)
