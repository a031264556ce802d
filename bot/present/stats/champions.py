"""The page of champions: what was won, by whom, and with what."""

from bot.present import markup
from bot.present.language import Language
from bot.present.page import Page, Tone, paragraphs
from bot.present.podiums import podium_lines
from bot.present.stats.cup import sharpest_line
from bot.service.stats.champions import Champions
from bot.store.podiums import LISTED_FROM, Contest, Podium

_HALF_A_DAY = 43_200  # Before a week's end, it is Sunday nearly everywhere.


def champions_page(champions: Champions, language: Language) -> Page:
    say = language.say
    sections = []
    for each in champions.podiums:
        sections.append([*_heading(each, language), *podium_lines(each, language)])
        if each.contest is Contest.CUP and (sharpest := champions.sharpest.get(each.number)):
            sections[-1].append(sharpest_line(sharpest, language))
    body = paragraphs(*sections)
    empty = say(
        "Nobody yet. Win the weekly cup, a season, or a tournament of {least} or more players.", least=LISTED_FROM
    )
    footer = say("Page {page}", page=champions.page + 1) if champions.page or champions.more else ""
    return Page(say("Champions"), body or empty, footer, Tone.WIN)


def _heading(podium: Podium, language: Language) -> list[str]:
    say, date = language.say, markup.when(podium.at, "D")
    match podium.contest:
        case Contest.WEEK:
            what, date = say("The week"), markup.when(podium.at - _HALF_A_DAY, "D")
        case Contest.CUP:
            what, date = say("Weekly cup"), markup.when(podium.at - _HALF_A_DAY, "D")
        case Contest.SEASON:
            what = say("Season {season}", season=podium.number)
        case Contest.TOURNAMENT:
            what, date = say("Tournament of {players}", players=podium.players), markup.when(podium.at, "f")
    measure = say("by net winnings") if podium.is_by_winnings else say("by stack")
    return [f"**{what}** · {measure}", date]
