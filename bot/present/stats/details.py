"""Details, under `stats`: winnings, streaks, luck with its chart, and the player's own weak spots."""

from bot.present import terms
from bot.present.art.luck import luck_chart
from bot.present.language import Language
from bot.present.learning import lessons
from bot.present.page import Page, Picture, paragraphs
from bot.service.learning.weak_spots import Spot
from bot.service.stats.player_stats import Details
from bot.store.habits import INSURANCE, Habit


def details_page(details: Details, language: Language) -> Page:
    """One fact to a line."""
    say, row, record = language.say, details.standing, details.record
    title = say("{name} in detail", name=terms.plain_name(row.name, language)) if row.name else say("Details")
    if not row.wins + row.losses + row.ties:
        return Page(title, paragraphs([say("No hands played yet.")], _weak_spots(details, language)))
    play = [
        say("**Net winnings:** {net}", net=language.chips(row.net_tenths, signed=True)),
        say("**Biggest win:** {net}", net=language.chips(record.biggest_win_tenths, signed=True)),
        say("**Best run:** {best} won in a row", best=record.best_streak),
        say("**Worst run:** {worst} lost in a row", worst=-record.worst_streak),
    ]
    if record.streak > 1:
        play.append(say("**Now:** {now} won in a row", now=record.streak))
    elif record.streak < -1:
        play.append(say("**Now:** {now} lost in a row", now=-record.streak))
    if row.hinted:
        play.append(say("**Moves with a hint:** {moves}", moves=language.number(row.hinted)))
    return Page(title, paragraphs([*play, *_luck(details, language)], _weak_spots(details, language)))


def details_picture(details: Details, language: Language) -> Picture:
    """The chart of recent winnings against what the play was worth. Slow: give it to a worker."""
    won, worth = (language.chips(round(sum(column)), signed=True) for column in zip(*details.recent, strict=True))
    alt = language.plural(
        "A chart of the last round: winnings {won}, against an average of {worth}.",
        "A chart of the last {count} rounds: winnings {won}, against an average of {worth}.",
        len(details.recent),
        won=won,
        worth=worth,
    )
    return Picture(luck_chart(details.recent, language.drawn), alt)


def _luck(details: Details, language: Language) -> list[str]:
    record, say = details.record, language.say
    if not record.luck_rounds:
        return []
    players = language.number(_roughly(details.one_player_in))
    if details.one_player_in <= 2:
        lines = [say("**Luck:** about average")]
    elif record.luck_bets > 0:
        lines = [say("**Luck:** 1 player in {players} runs this well", players=players)]
    else:
        lines = [say("**Luck:** 1 player in {players} runs this badly", players=players)]
    if expected := round(record.graded_expected_tenths):
        net = language.chips(expected, signed=True)
        lines.append(say("**Expected winnings:** {net}", net=net))
    return lines


def _roughly(number: int) -> int:
    return round(number, 2 - len(str(number)))


def _weak_spots(details: Details, language: Language) -> list[str]:
    lines = [language.say("Every weak spot is learned. Well done!")] if details.all_learned else []
    if details.habits:
        lines += [language.say("**To work on**"), *(_habit(each, language) for each in details.habits)]
    return lines


def _habit(habit: Habit, language: Language) -> str:
    if habit.cell == INSURANCE:
        what = language.say("Taking insurance")
    else:
        spot = Spot.parse(habit.cell)
        where = lessons.cell_words(spot.cell, language)
        what = language.say("{where}, after a hit", where=where) if spot.after_a_hit else where
    return language.plural("- {what}: {count} slip", "- {what}: {count} slips", habit.times, what=what)
