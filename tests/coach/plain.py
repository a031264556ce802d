"""The obvious memoised recursion, with a real hole card. It checks the coach, and is its benchmark's baseline."""

from functools import cache


def plain_values(hand, up, decks, hits_soft_17):
    """Stay, hit and double, given no dealer blackjack."""
    barred = 11 - up if up in (1, 10) else None

    def total(hard, ace):
        return hard + 10 * (ace and hard <= 11)

    def draws(shoe, without=None):
        size = sum(shoe) - (shoe[without - 1] if without else 0)
        for card, copies in enumerate(shoe, 1):
            if copies and card != without:
                yield card, copies / size, (*shoe[: card - 1], copies - 1, *shoe[card:])

    @cache
    def dealer(shoe, hard, ace, mine):
        now = total(hard, ace)
        if now > 17 or (now == 17 and not (hits_soft_17 and now != hard)):
            return 1 if now > 21 else (mine > now) - (mine < now)
        return sum(p * dealer(rest, hard + card, ace or card == 1, mine) for card, p, rest in draws(shoe))

    @cache
    def stay(shoe, hard, ace):
        if hard > 21:
            return -1
        holes = draws(shoe, barred)
        return sum(p * dealer(rest, up + card, 1 in (up, card), total(hard, ace)) for card, p, rest in holes)

    def after_card(shoe, hard, ace, then):
        return sum(
            p * q * then((*shoe[: card - 1], shoe[card - 1] - 1, *shoe[card:]), hard + card, ace or card == 1)
            for _, p, rest in draws(shoe, barred)
            for card, q, _ in draws(rest)
        )

    @cache
    def best(shoe, hard, ace):
        standing = stay(shoe, hard, ace)
        return standing if total(hard, ace) >= 21 else max(standing, after_card(shoe, hard, ace, best))

    shoe = tuple(decks * (16 if card == 10 else 4) - [*hand, up].count(card) for card in range(1, 11))
    start = shoe, sum(hand), 1 in hand
    return stay(*start), after_card(*start, best), 2 * after_card(*start, stay)
