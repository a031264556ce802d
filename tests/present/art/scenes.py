"""Pictures to test: the everyday ones and the worst cases."""

import gettext

from PIL import ImageChops

from bot import core
from bot.present.art.canvas.palette import BLUES, FELTS, GOLDS, GREENS, GREYS, REDS
from bot.present.art.parts.cards import SIZES, card_sprite
from bot.present.art.solo import solo_scene
from bot.present.art.table import table_scene
from bot.present.language import ENGLISH, Language
from tests.harness.support import played

RAMPS = (FELTS, GOLDS, REDS, GREYS, BLUES, GREENS)
NAMES = ("Ann", "Bartholomew the Magnificent", "李明", "Дмитрий", "", "W" * 32, "🎲")
SEVEN_BETS = (10, 250, 1_000, 50, 0, 10_000, 25)


class Listener(Language):
    """English that keeps every phrase which it is asked for."""

    def __init__(self):
        super().__init__("en", gettext.NullTranslations())
        self.said = []

    def say(self, sentence, /, **values):
        self.said.append(super().say(sentence, **values))
        return self.said[-1]

    def say_as(self, _meaning, sentence, /, **values):
        return self.say(sentence, **values)

    def plural(self, one, many, count, /, **values):
        self.said.append(super().plural(one, many, count, **values))
        return self.said[-1]


def view_and_story(cards, moves, bets, mode, rules):
    if not moves:
        state = played(cards, "", bets, mode, **rules)
        return state.view(), state.events
    *earlier, last = moves.split()
    state, story = core.step(played(cards, " ".join(earlier), bets, mode, **rules), last)
    return state.view(), story


def solo(cards, moves="", *, bet=10, mode="casino", name="Ann", balance=10_000, language=ENGLISH, shoe=None, **rules):
    view, story = view_and_story(cards, moves, (bet,), mode, rules)
    return solo_scene(view, name, balance, story, language, shoe=shoe)


def table(cards, moves="", *, bets=(10, 250), mode="casino", names=NAMES, language=ENGLISH, shoe=None, **rules):
    view, story = view_and_story(cards, moves, bets, mode, rules)
    return table_scene(view, names, story, language, shoe=shoe)


def words_in(draw, *args, **options):
    listener = Listener()
    draw(*args, language=listener, **options)
    return listener.said


def places_of(scene, card):
    """The left edge, top and width of each copy of a card in the picture."""
    sprites = [card_sprite(core.Card.parse(card), size) for size in SIZES]
    return [(x, y, sprite.width) for sprite, x, y in scene.placed if sprite in sprites]


def check_sound(scene):
    """No object leaves the picture, and nothing is blended into a colour of another ramp."""
    canvas = scene.background.fill.copy()
    shadows = {sprite.shadow for sprite, _, _ in scene.placed}
    for sprite, x, y in scene.placed:
        box = (x, y, x + sprite.width, y + sprite.height)
        if sprite not in shadows:
            assert x >= 0 and y >= 0 and box[2] <= canvas.width and box[3] <= canvas.height
        if isinstance(sprite.fill, int):
            ramp = next(ramp for ramp in RAMPS if ramp.darkest <= sprite.fill <= ramp.lightest)
            foreign = [0 if ramp.darkest <= index <= ramp.lightest else 255 for index in range(256)]
            assert ImageChops.darker(canvas.crop(box).point(foreign), sprite.mask).getbbox() is None
        canvas.paste(sprite.fill, (x, y), sprite.mask)


def seven_splits(hits, *, finished, **options):
    """Every seat splits twos to four hands, and each hand takes `hits` aces."""
    cards = "2S " * 7 + "6D " + "2H " * 7 + "10C " + ("2D 2C " + ("10S " + "AH " * hits) * 4) * 7 + "5S"
    moves = ("split " * 3 + ("hit " * hits + "stay ") * 4) * 7
    return table(cards, moves if finished else moves.removesuffix("stay "), **options)


SOLO = {
    "open": lambda: solo("AS QD 7H 5C"),
    "won": lambda: solo("KS QH JD 6C 10S", "stay"),
    "blackjack": lambda: solo("AS QH KD 9C", bet=999_999_999),
    "insured": lambda: solo("KS AD 9H KC", "insure", bet=999_999_999, balance=10**15),
    "numbers": lambda: solo("11 10 8 2 7", "stay", bet=0, mode="simple", balance=None),
    "four hands": lambda: solo("8S 6D 8H 10C 8D 8C 3S 10D 8S 10H", "split split split double stay"),
    "twelve cards": lambda: solo("AS 7D AH KC AD AC AS AH 6D AS AH AD AC 2S", "hit " * 10),
    "twenty-one cards": lambda: solo(
        "AS 2D AH 2C " + "AD " * 32, "hit " * 19, bet=10**9, mode="endless", name="W" * 32
    ),
    "four long hands": lambda: solo(
        "2S 6D 2H 10C 2D 2C " + ("10S " + "AH " * 8) * 4 + "5S", "split " * 3 + ("hit " * 8 + "stay ") * 4
    ),
}
TABLES = {
    "insurance": lambda: table("KS 5H AD 9D QH 6C", "insure"),
    "a winner with deep letters": lambda: table("KS 5H 9D KH 6D 8C", "stay stay", names=["علي Ễạ̧", "Ann"]),
    "one seat": lambda: table("AS QH KD 9C", bets=(10,), names=["W" * 32]),
    "four splitting": lambda: table(
        "2S " * 4 + "6D " + "2H " * 4 + "10C " + "2D " * 9, "split " * 3, bets=(10**9,) * 4
    ),
    "seven splitting": lambda: seven_splits(2, finished=False, bets=SEVEN_BETS),
    "seven finished": lambda: seven_splits(8, finished=True, bets=(10**9,) * 7, names=["W" * 32] * 7),
    "a long hand among seven": lambda: table("AS " * 40, "hit " * 18, bets=SEVEN_BETS, mode="endless"),
}
