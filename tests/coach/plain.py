"""The obvious memoised recursion, with a real hole card. It checks the coach, and is its benchmark's baseline."""

from functools import cache

ONE_DECK = (4, 4, 4, 4, 4, 4, 4, 4, 4, 16)


def total(hard, ace):
    return hard + 10 if ace and hard <= 11 else hard


def draws(shoe, without=None):
    size = sum(shoe) - (shoe[without - 1] if without else 0)
    if not size:
        shoe, size = ONE_DECK, 52
    for card, copies in enumerate(shoe, 1):
        if copies and card != without:
            yield card, copies / size, (*shoe[: card - 1], copies - 1, *shoe[card:])


def plain_values(hand, up, unseen, hits_soft_17, peek=True):
    """Stay, hit and double. With `peek`, they are given no dealer blackjack."""
    completing = 11 - up if up in (1, 10) else None
    barred = completing if peek else None

    @cache
    def dealer(shoe, hard, ace, mine):
        now = total(hard, ace)
        if now > 17 or (now == 17 and not (hits_soft_17 and now != hard)):
            return 1 if now > 21 else (mine > now) - (mine < now)
        return sum(p * dealer(rest, hard + card, ace or card == 1, mine) for card, p, rest in draws(shoe))

    def showdown(shoe, hole, hard, ace):
        return -1 if hard > 21 or hole == completing else dealer(shoe, up + hole, 1 in (up, hole), total(hard, ace))

    # `hole` is None while it is one of the shoe's cards. Once it is the last of them, the player knows it.
    @cache
    def stay(shoe, hole, hard, ace):
        if hole:
            return showdown(shoe, hole, hard, ace)
        return sum(p * showdown(rest, card, hard, ace) for card, p, rest in draws(shoe, barred))

    def after_card(shoe, hole, hard, ace, then):
        if not hole and sum(shoe) == 1:
            shoe, hole = ONE_DECK, shoe.index(1) + 1
        if hole:
            return sum(p * then(rest, hole, hard + card, ace or card == 1) for card, p, rest in draws(shoe))
        return sum(
            p * q * then((*shoe[: card - 1], shoe[card - 1] - 1, *shoe[card:]), None, hard + card, ace or card == 1)
            for _, p, rest in draws(shoe, barred)
            for card, q, _ in draws(rest)
        )

    @cache
    def best(shoe, hole, hard, ace):
        standing = stay(shoe, hole, hard, ace)
        return standing if total(hard, ace) >= 21 else max(standing, after_card(shoe, hole, hard, ace, best))

    start = tuple(unseen), None, sum(hand), 1 in hand
    return stay(*start), after_card(*start, best), 2 * after_card(*start, stay)
