"""Play by a limit as arrays, against a plain Python loop."""

import random

from benchmarks.timing import milliseconds
from bot.coach.simulation import by_limit
from bot.core import Mode, Rules

LIMIT = 14


def plain_loop(mode: Mode, hands: int) -> float:
    dice, net, casino = random.Random(1), 0.0, mode is Mode.CASINO
    values = [card.points for card in mode.deck] * (6 if casino else 1)

    def play(shoe: list[int], limit: int) -> tuple[int, bool]:
        hard = total = cards = 0
        ace = False
        while cards < 2 or total <= limit:
            card = shoe.pop(dice.randrange(len(shoe))) if casino else dice.choice(shoe)
            hard, cards, ace = hard + card, cards + 1, ace or card == 1
            total = hard + 10 if casino and ace and hard <= 11 else hard
        return total, casino and cards == 2 and total == 21

    for _ in range(hands):
        shoe = values.copy() if casino else values
        (player, ours), (dealer, theirs) = play(shoe, LIMIT), play(shoe, 16)
        if ours or theirs:
            net += 1.5 * (not theirs) - (not ours)
        elif player <= 21 and (dealer > 21 or player > dealer):
            net += 1
        elif player > 21 or player < dealer or mode is Mode.SIMPLE:
            net -= 1
    return net


if __name__ == "__main__":
    for game in Mode:
        arrays = 20_000_000 / milliseconds(by_limit, game, Rules(), LIMIT, 20_000_000, 1) / 1000
        loop = 300_000 / milliseconds(plain_loop, game, 300_000) / 1000
        print(f"Simulate {game}: {arrays:.1f} million hands a second; plain loop {loop:.2f}; ratio {arrays / loop:.0f}")
