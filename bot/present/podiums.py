"""Podiums in words and as a picture. `core/medals.py` says who has a medal."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.core.medals import MEDAL_PLACES, has_medal
from bot.present import terms
from bot.present.art.podium import Step, podium_png
from bot.present.language import Language
from bot.present.page import Page, Picture, Tone, paragraphs
from bot.store.podiums import Contest, Placed, Podium

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_MOST_LINES = 5
NAME_LENGTH = 12  # So that a line with a figure and a prize fits a phone.


def place_mark(place: int | None, figure: float | None = None) -> str:
    """A medal, or else the place's number. The arguments are those of `has_medal`."""
    if place is None:
        return ""
    return _MEDALS[place] if has_medal(place, figure) else f"`#{place}`"


def podium_picture(
    title: str, subtitle: str, steps: Sequence[Step], language: Language, *, final: bool, left_out: int = 0
) -> Picture:
    """`steps` has everyone with a medal, but for any `left_out`. The words are to be in `language.drawn`."""
    shown, more = steps[:MEDAL_PLACES], len(steps[MEDAL_PLACES:]) + left_out
    standing = [f"{step.place}. {step.name or '…'}, {step.figure}" for step in shown]
    alt = language.say("A podium: {places}.", places="; ".join([*standing, *more_tied(more, language)]))
    subtitle = " · ".join([subtitle, *more_tied(more, language.drawn)])
    return Picture(podium_png(title, subtitle, shown, language.drawn, celebrate=final), alt)


def more_tied(count: int, language: Language) -> list[str]:
    """The words, if any, for those who share a medal but find no room."""
    return [language.plural("{count} more tied", "{count} more tied", count)] if count else []


def prize_note(prize_tenths: int, language: Language) -> str:
    return language.say("Prize {prize}", prize=language.chips(prize_tenths)) if prize_tenths else ""


def podium_lines(podium: Podium, language: Language) -> list[str]:
    """A line for each player, with the figure that they are ranked by."""
    shown, lines = podium.placed[:_MOST_LINES], []
    for each in shown:
        who = f"{place_mark(each.place, podium.merit_of(each))} {terms.name(each.name, language, NAME_LENGTH)}"
        parts = [who, _figure(podium, each, language), prize_note(each.prize_tenths, language)]
        lines.append(" · ".join(filter(None, parts)))
    more = more_tied(len(podium.placed) - len(shown) + podium.left_out, language)
    return [*lines, *(f"…{words}" for words in more)]


def picture_of(podium: Podium, language: Language) -> Picture | None:
    """A podium's picture, or None if nobody has a medal."""
    drawn, ended = language.drawn, datetime.fromtimestamp(podium.at - 1, UTC).date()
    title = {
        Contest.WEEK: drawn.say("Champions of the week"),
        Contest.CUP: drawn.say("Weekly cup"),
        Contest.SEASON: drawn.say("Season {season}", season=podium.number),
        Contest.TOURNAMENT: drawn.say("Tournament"),
    }[podium.contest]
    steps = [
        Step(each.place, each.name, _figure(podium, each, drawn), prize_note(each.prize_tenths, drawn))
        for each in podium.placed
        if has_medal(each.place, podium.merit_of(each))
    ]
    if not steps:
        return None
    left_out = podium.left_out if len(steps) == len(podium.placed) else 0
    return podium_picture(title, drawn.date(ended), steps, language, final=True, left_out=left_out)


def season_page(podium: Podium, language: Language) -> Page:
    say = language.say
    closing = say("Season {season} has begun, and everyone starts afresh.", season=podium.number + 1)
    body = paragraphs(podium_lines(podium, language), [closing])
    return Page(say("The champions of season {season}", season=podium.number), body, tone=Tone.WIN)


def _figure(podium: Podium, placed: Placed, language: Language) -> str:
    return language.chips(placed.figure_tenths, signed=podium.is_by_winnings)
