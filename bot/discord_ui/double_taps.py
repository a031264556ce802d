"""Telling a double tap from two decisions.

The second tap of a pair can land on the screen that the first has drawn, where it would be a valid move. So the two
are told apart by their interactions' own times, and nothing has to wait.
"""

from collections import OrderedDict

DOUBLE_TAP_SECONDS = 0.5
_REMEMBERED_SECONDS = 10  # Longer than an interaction can take to reach us and still be answered.


class DoubleTaps:
    """When each player last acted on each message."""

    def __init__(self) -> None:
        self._acted: OrderedDict[tuple[int, int], float] = OrderedDict()

    def count(self, user: int, message: int, moment: float) -> bool:
        """Note a tap. False if it is the second of a pair, and must change nothing."""
        while self._acted and abs(moment - next(iter(self._acted.values()))) > _REMEMBERED_SECONDS:
            self._acted.popitem(last=False)
        last = self._acted.get((user, message))
        if last is not None and abs(moment - last) < DOUBLE_TAP_SECONDS:
            return False
        self._acted[user, message] = moment
        self._acted.move_to_end((user, message))
        return True

    def forget(self, user: int, message: int) -> None:
        """The last tap was refused, so the next is a first."""
        self._acted.pop((user, message), None)
