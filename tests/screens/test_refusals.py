"""What the bot says when it cannot do something, and the ways out: a break, and being forgotten."""

import dataclasses
import re

from bot.core import Mode, Move
from bot.present.language import ENGLISH
from bot.present.refusals import refusal_text
from bot.service import refusals

EXAMPLES = {int: 12, float: 1e9, str: "Ann", bool: True, Mode: Mode.SIMPLE, Move: Move.SPLIT}


def example_of(kind):
    """A value for a refusal's field."""
    if origin := getattr(kind, "__origin__", None):
        return (example_of(kind.__args__[0]),) if origin is tuple else example_of(kind.__args__[0])
    return example_of(kind.__args__[0]) if hasattr(kind, "__args__") else EXAMPLES.get(kind, kind)


def test_every_refusal_is_short_and_plain():
    kinds = [each for each in vars(refusals).values() if isinstance(each, type) and issubclass(each, refusals.Refusal)]
    for kind in (each for each in kinds if each is not refusals.Refusal):
        fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
        text = refusal_text(kind(*(example_of(field.type) for field in fields)), ENGLISH)
        assert len(text.split()) <= 30 and not re.search("score alone|keyed hash|plays itself|database", text), text


async def test_some_refusals(club, look):
    await look("a bet that is too big", await club.ann.run("start", bet="50000"))
    await look("a bet that is no number", await club.ann.run("start", bet="lots"))
    await look("someone else's hand", await club.ann.press(await club.ben.deal("10S 10C 6H 9D"), "Hit"))
    await club.ann.run("daily")
    await look("daily chips, twice", await club.ann.run("daily"))


async def test_a_break_and_being_forgotten(club, look):
    asked = await club.ann.run("break")
    await look("a break", asked, most_words=10)
    await club.ann.press(asked, "A week")
    await look("a break: sure?", asked, most_words=30)
    await club.ann.press(asked, "Confirm")
    await look("a break: begun", asked, most_words=20)
    await look("on a break", await club.ann.run("start"), most_words=15)
    asked = await club.ann.run("forget")
    await look("forget: sure?", asked, most_words=50)
    await club.ann.press(asked, "Confirm")
    await look("forgotten", asked, most_words=20)
