"""Podiums in words and as a picture, and the page of champions."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.present import markup, terms
from bot.present.art.podium import Step, podium_png
from bot.present.language import Language
from bot.present.page import ROOM, Page, Picture, Tone, paragraphs
from bot.service.accounts.champions import PLACES, Champions
from bot.store.podiums import Contest, Placed, Podium

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_NAME_LENGTHS = (24, 8)


def podium_picture(title: str, subtitle: str, steps: Sequence[Step], language: Language, *, final: bool) -> Picture:
    """The words in the picture are the caller's, which are to be in `language.drawn`."""
    steps = steps[:PLACES]
    standing = "; ".join(f"{step.place}. {step.name or '…'}, {step.figure}" for step in steps)
    alt = language.say("A podium: {places}.", places=standing)
    return Picture(podium_png(title, subtitle, steps, language.drawn, celebrate=final), alt)


def prize_note(prize_tenths: int, language: Language) -> str:
    return language.say("Prize {prize}", prize=language.chips(prize_tenths)) if prize_tenths else ""


def champions_page(champions: Champions, language: Language) -> Page:
    say = language.say
    for longest in _NAME_LENGTHS:
        sections = [[f"**{_heading(each, language)}**", *_lines(each, longest, language)] for each in champions.podiums]
        if markup.length(body := paragraphs(*sections)) <= ROOM:
            break
    empty = say("Nobody yet. The top three of each week, season and `/blackjack tournament` will be kept here.")
    footer = say("Page {page}", page=champions.page + 1) if champions.page or champions.more else ""
    return Page(say("Champions"), body or empty, footer, Tone.WIN)


def season_page(podium: Podium, language: Language) -> Page:
    say = language.say
    closing = say("Season {season} has begun, and everyone starts afresh.", season=podium.number + 1)
    body = paragraphs(_lines(podium, _NAME_LENGTHS[0], language), [closing])
    return Page(say("The champions of season {season}", season=podium.number), body, tone=Tone.WIN)


def picture_of(podium: Podium, language: Language) -> Picture:
    drawn, ended = language.drawn, datetime.fromtimestamp(podium.at - 1, UTC).date()
    title = {
        Contest.WEEK: drawn.say("Champions of the week"),
        Contest.SEASON: drawn.say("Season {season}", season=podium.number),
        Contest.TOURNAMENT: drawn.say("Tournament"),
    }[podium.contest]
    steps = [
        Step(each.place, each.name, _figure(podium, each, drawn), prize_note(each.prize_tenths, drawn))
        for each in podium.placed
    ]
    return podium_picture(title, drawn.date(ended), steps, language, final=True)


def _heading(podium: Podium, language: Language) -> str:
    ended = markup.when(podium.at, "d")
    match podium.contest:
        case Contest.WEEK:
            return language.say("The week to {date}", date=markup.when(podium.at - 43_200, "d"))  # Its Sunday.
        case Contest.SEASON:
            return language.say("Season {season} · {date}", season=podium.number, date=ended)
        case Contest.TOURNAMENT:
            return language.say("Tournament · {date}", date=ended)


def _lines(podium: Podium, longest: int, language: Language) -> list[str]:
    shown = podium.placed if longest == _NAME_LENGTHS[0] else podium.placed[:PLACES]
    lines = []
    for each in shown:
        parts = [f"{MEDALS[each.place]} {terms.name(each.name, language, longest)}", _figure(podium, each, language)]
        lines.append(" · ".join(filter(None, [*parts, prize_note(each.prize_tenths, language)])))
    return lines


def _figure(podium: Podium, placed: Placed, language: Language) -> str:
    return language.chips(placed.figure_tenths, signed=podium.contest is not Contest.TOURNAMENT)
