"""The time that a Discord id holds."""

_EPOCH = 1_420_070_400
_TIME_SHIFT = 22


def created_at(discord_id: int) -> float:
    """When Discord made the account, or whatever else has this id."""
    return _EPOCH + (discord_id >> _TIME_SHIFT) / 1000


def first_id_at(moment: float) -> int:
    """The lowest id that Discord could make in that second."""
    return int(moment - _EPOCH) * 1000 << _TIME_SHIFT
