from bot.coach.odds import Position
from bot.core import Card, Mode, Rules


def cards(text):
    return tuple(map(Card.parse, text.split()))


def position(hand, up, mode=Mode.CASINO, **more):
    return Position(mode, more.pop("rules", Rules()), cards(hand), Card.parse(up), **more)
