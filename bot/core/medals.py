"""Who gets a medal. Every board, podium and picture asks here."""

MEDAL_PLACES = 3


def has_medal(place: int | None, figure: float | None = None) -> bool:
    """The first three places have one, and so does everyone who shares such a place.

    On a board that ranks whoever turns up, give the `figure` that it goes by: 0 or less has won nothing.
    """
    return place is not None and 1 <= place <= MEDAL_PLACES and (figure is None or figure > 0)
