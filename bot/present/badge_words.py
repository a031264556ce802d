"""Each badge's name and how it is earned, and the one line that announces a new one."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bot.present import terms
from bot.present.language import Language
from bot.present.page import Page
from bot.service.badges.catalogue import COUNTING_RUN, DRILL_RUN, RIGHT_RUN

_ROSETTE = "🏅"
_LONGEST_NAME = 12
_MOST_NAMED = 3
_MOST_TITLED = 2  # More badges than this in one round would take over the screen.


class BadgeWords(NamedTuple):
    """What a badge is called, and how to earn it."""

    title: str
    how: str


@lru_cache(maxsize=32)
def badge_words(language: Language) -> dict[str, BadgeWords]:
    """Each badge's words, by its name in the catalogue."""
    say, say_as = language.say, language.say_as
    words = {
        "natural": (say_as("badge", "Natural"), say("Be dealt a blackjack.")),
        "endless": (say_as("badge", "To Infinity"), say("Win a hand of `endless`.")),
        "simple": (say_as("badge", "Plain Sailing"), say("Win a hand of `simple`.")),
        "photo-finish": (say_as("badge", "Photo Finish"), say("Draw to 21 and beat a 20.")),
        "high-five": (say_as("badge", "High Five"), say("Make 21 with five or more cards.")),
        "sevens": (say_as("badge", "Lucky Sevens"), say("Make 21 with three sevens.")),
        "double-down": (say_as("badge", "Double Down"), say("Double, and win.")),
        "nerves": (say_as("badge", "Steady Nerves"), say("Win on 12 to 16 against 2 to 6.")),
        "clean-sweep": (say_as("badge", "Clean Sweep"), say("Win every hand of a split.")),
        "wise-retreat": (say_as("badge", "Wise Retreat"), say("Surrender when that is right.")),
        "soft-touch": (say_as("badge", "Soft Touch"), say("Double a soft hand when right.")),
        "by-the-book": (
            say_as("badge", "By the Book"),
            say("Make {run} right moves in a row.", run=RIGHT_RUN),
        ),
        "challenger": (say_as("badge", "Challenger"), say("Finish a daily challenge.")),
        "graduate": (say_as("badge", "Graduate"), say("Learn every weak spot in a drill.")),
        "quick-study": (say_as("badge", "Quick Study"), say("Get {run} in a row in a drill.", run=DRILL_RUN)),
        "counter": (
            say_as("badge", "Card Counter"),
            say("Get {run} in a row when counting.", run=COUNTING_RUN),
        ),
        "perfect-ten": (say_as("badge", "Perfect Ten"), say("Get a whole challenge right.")),
        "sharpest": (say_as("badge", "Sharpest"), say("Be a cup's sharpest player.")),
        "good-company": (say_as("badge", "Good Company"), say("Play at a table with a friend.")),
        "full-table": (say_as("badge", "Full Table"), say("Play at a table of seven.")),
        "duelist": (say_as("badge", "Duelist"), say("Win a duel.")),
        "podium": (say_as("badge", "On the Podium"), say("Win a medal in any contest.")),
        "champion": (say_as("badge", "Champion"), say("Win a tournament.")),
        "cup": (say_as("badge", "Cup Winner"), say("Win a weekly cup.")),
    }
    return {name: BadgeWords(*each) for name, each in words.items()}


def titles(badges: Collection[str], language: Language) -> list[str]:
    """These badges' titles, in the catalogue's order."""
    return [words.title for name, words in badge_words(language).items() if name in badges]


def new_badge_lines(badges: Collection[str], language: Language) -> list[str]:
    """The line for what one player has just earned, if anything."""
    if not badges:
        return []
    listed = ", ".join(f"**{title}**" for title in titles(badges, language))
    line = (
        language.say("New badges: {badges}", badges=listed)
        if len(badges) > 1
        else language.say("New badge: {badge}", badge=listed)
    )
    return [f"{_ROSETTE} {line}"]


def shared_badge_lines(badges: Mapping[int, Collection[str]], names: Sequence[str], language: Language) -> list[str]:
    """The same for a game of several. `badges` is by the players' places in `names`."""
    earners = [place for place in sorted(badges) if badges[place]]
    if len(names) == 1 or not earners:
        return new_badge_lines(badges.get(0, ()), language)
    awards = [
        (words.title, holders)
        for name, words in badge_words(language).items()
        if (holders := [names[place] for place in earners if name in badges[place]])
    ]
    if len(awards) > _MOST_TITLED:
        awards = [(language.say("New badges"), [names[place] for place in earners])]
    return [f"{_ROSETTE} {' · '.join(_award(title, holders, len(names), language) for title, holders in awards)}"]


def _award(title: str, holders: Sequence[str], players: int, language: Language) -> str:
    if len(holders) == players:
        return language.say("**{badge}** for everyone", badge=title)
    if len(holders) > _MOST_NAMED:
        return language.say("**{badge}** for {players} of you", badge=title, players=len(holders))
    listed = ", ".join(terms.plain_name(each, language, _LONGEST_NAME) for each in holders)
    return language.say("**{badge}** for {names}", badge=title, names=listed)


def with_lines(page: Page, lines: list[str]) -> Page:
    """The page with these at the end of its body."""
    return replace(page, body="\n".join([page.body, *lines])) if lines else page
