"""The owner's report: players, chips in circulation, and what is scheduled."""

from bot.present import markup, terms
from bot.present.art.turnout import turnout_chart
from bot.present.chip_sources import source_lines
from bot.present.language import Language
from bot.present.management.scheduled import channel_lines, night_lines
from bot.present.page import Page, Picture, paragraphs
from bot.service.management.report import Report, Turnout

_PHONE_COLUMNS = 37


def report_page(report: Report, language: Language) -> Page:
    say = language.say
    periods = (say("Today"), report.today), (say("This week"), report.this_week), (say("Last week"), report.last_week)
    players = [_turnout(period, turnout, " · ", language) for period, turnout in periods]
    if any(len(line.replace("**", "")) > _PHONE_COLUMNS for line in players):
        players = [_turnout(period, turnout, f"\n{markup.DETAIL}", language) for period, turnout in periods]
    players.append(say("Broke **{count}**", count=language.number(report.broke)))
    total = terms.chips(sum(report.tenths_by_source.values()), report.settings, language)
    chips = [say("**{chips} in circulation**", chips=total), *source_lines(report.tenths_by_source, language)]
    scheduled = [*channel_lines(report.casino_channel, language), *night_lines(report.game_night, language)]
    return Page(
        say("Who is playing"),
        paragraphs(players, chips, scheduled or [say("Nothing is scheduled.")]),
        say("Days and weeks turn at 00:00 UTC."),
    )


def report_picture(report: Report, language: Language) -> Picture:
    """The chart of each day's players."""
    counts = ", ".join(language.number(each.players) for each in report.days)
    alt = language.say("Players on each day, ending with today: {counts}", counts=counts)
    return Picture(turnout_chart(report.days, language.drawn), alt)


def _turnout(period: str, turnout: Turnout, separator: str, language: Language) -> str:
    number = language.number
    if not turnout.players:
        return f"{period} **0**"
    parts = language.say("{new} new, {old} returning", new=number(turnout.newcomers), old=number(turnout.returning))
    return f"{period} **{number(turnout.players)}**{separator}{parts}"
