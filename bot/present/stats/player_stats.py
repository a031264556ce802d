"""A player's statistics."""

from bot.present import markup, terms
from bot.present.art.chart import luck_chart
from bot.present.language import Language
from bot.present.learning import lessons
from bot.present.page import Page, Picture, paragraphs
from bot.service.learning.weak_spots import Spot
from bot.service.stats.player_stats import Stats
from bot.store.accounts import Record
from bot.store.habits import INSURANCE
from bot.store.scores import Standing


def stats_page(stats: Stats, language: Language) -> Page:
    say, row, record = language.say, stats.standing, stats.record
    name, chips = (
        terms.name(row.name, language),
        terms.chips(row.chips_tenths - stats.staked_tenths, stats.settings, language),
    )
    if stats.staked_tenths:
        head = say(
            "{name} has **{chips}**, and {staked} more staked.",
            name=name,
            chips=chips,
            staked=language.chips(stats.staked_tenths),
        )
    else:
        head = say("{name} has **{chips}**.", name=name, chips=chips)
    if not row.wins + row.losses + row.ties:
        return Page(say("Stats"), paragraphs([head], [say("No hands played yet. `/blackjack start` deals one.")]))
    play = [
        say("**Record:** {record}", record=terms.record(row.wins, row.losses, row.ties, language)),
        say("**Net winnings:** {net}", net=language.chips(row.net_tenths, signed=True)),
        say("**Biggest win:** {net}", net=language.chips(record.biggest_win_tenths, signed=True)),
        _streak(record, language),
        *_accuracy(row, language),
    ]
    expected = round(record.graded_expected_tenths)
    luck = [
        say("**Luck:** {luck}", luck=language.chips(record.graded_net_tenths - expected, signed=True)),
        markup.DETAIL
        + say("With average cards, the same bets and play net {net}.", net=language.chips(expected, signed=True)),
    ]
    return Page(say("Stats"), paragraphs([head], play, [*luck, *_rarity(stats, language)], _habits(stats, language)))


def _rarity(stats: Stats, language: Language) -> list[str]:
    record, say = stats.record, language.say
    if not record.luck_rounds:
        return []
    bets, players = (
        language.decimal(record.luck_bets, digits=1, signed=True),
        language.number(_roughly(stats.one_player_in)),
    )
    in_bets = language.plural(
        "With every bet counted as 1, luck is {bets} over {count} round.",
        "With every bet counted as 1, luck is {bets} over {count} rounds.",
        record.luck_rounds,
        bets=bets,
    )
    if stats.one_player_in <= 2:
        rarity = say("That is about average.")
    elif record.luck_bets > 0:
        rarity = say("About 1 player in {players} runs this well.", players=players)
    else:
        rarity = say("About 1 player in {players} runs this badly.", players=players)
    return [f"{markup.DETAIL}{in_bets} {rarity}"]


def _roughly(number: int) -> int:
    return round(number, 2 - len(str(number)))


def _habits(stats: Stats, language: Language) -> list[str]:
    if not stats.habits:
        return []
    lines = [language.say("**Costliest habits** (`/blackjack train` drills the hands)")]
    for habit in stats.habits:
        if habit.cell == INSURANCE:
            what = language.say("Insurance (the chart never takes it)")
        else:
            spot = Spot.parse(habit.cell)
            where = lessons.cell_words(spot.cell, language)
            what = language.say("{where}, after a hit", where=where) if spot.after_a_hit else where
        lines.append(
            language.plural(
                "- {what}: misplayed once, costing {cost} bets",
                "- {what}: misplayed {count} times, costing {cost} bets",
                habit.times,
                what=what,
                cost=language.decimal(habit.cost),
            )
        )
    return lines


def _streak(record: Record, language: Language) -> str:
    say, best, worst = language.say, record.best_streak, -record.worst_streak
    if record.streak < 0:
        return say(
            "**Streak:** {now} lost (best {best} won, worst {worst} lost)", now=-record.streak, best=best, worst=worst
        )
    return say("**Streak:** {now} won (best {best} won, worst {worst} lost)", now=record.streak, best=best, worst=worst)


def _accuracy(row: Standing, language: Language) -> list[str]:
    if unaided := row.decisions - row.hinted:
        percent = language.percent(row.correct / unaided)
        lines = [
            language.plural(
                "**Accuracy:** {percent} of {count} decision",
                "**Accuracy:** {percent} of {count} decisions",
                unaided,
                percent=percent,
            )
        ]
    else:
        lines = [language.say("**Accuracy:** no moves without help yet")]
    if row.hinted:
        lines.append(
            markup.DETAIL
            + language.plural(
                "{count} hinted move is counted apart.", "{count} hinted moves are counted apart.", row.hinted
            )
        )
    return lines


def stats_picture(stats: Stats, language: Language) -> Picture:
    won, worth = (language.chips(round(sum(column)), signed=True) for column in zip(*stats.recent, strict=True))
    alt = language.plural(
        "A chart of the last round: winnings {won}, against an average of {worth}.",
        "A chart of the last {count} rounds: winnings {won}, against an average of {worth}.",
        len(stats.recent),
        won=won,
        worth=worth,
    )
    return Picture(luck_chart(stats.recent, language.drawn), alt)
