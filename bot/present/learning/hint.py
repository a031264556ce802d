"""A hint: the best move with its rule, and the figures behind it. The terminal shows both at once."""

from bot.coach.advice import Advice
from bot.core import Move
from bot.core.chips import in_tenths
from bot.present import terms
from bot.present.house_rules import key_rules_line
from bot.present.language import Language
from bot.present.learning import lessons
from bot.present.page import Page, paragraphs
from bot.service.settings import Settings


def hint_page(advice: Advice, language: Language) -> Page:
    """A line or two, so that the hand's buttons stay in sight."""
    lines = _teaching(advice, language) or [_reason(advice, language)]
    return Page(_title(advice, language), paragraphs([*lines, *_limit_and_count(advice, language)]))


def figures_page(advice: Advice, bet: int, settings: Settings, language: Language) -> Page:
    """Why that move is best, with what each is worth."""
    body = paragraphs([_reason(advice, language)], _averages(advice, bet, settings, language), _risks(advice, language))
    footer = language.say("The coach sees only what you see. Following a hint does not raise your accuracy.")
    return Page(_title(advice, language), body, footer)


def lookup_page(advice: Advice, fallback: Move | None, settings: Settings, language: Language) -> Page:
    """The answer for a hand that was typed. `fallback` is the best move where the first is not offered."""
    say, best = language.say, terms.move(advice.best, language)
    if advice.position.total == 21:
        return Page(_title(advice, language), say("21 stays by itself. It cannot get better."))
    lines = [
        f"*{lessons.situation(advice.position, language)}*",
        *_teaching(advice, language),
        _reason(advice, language),
    ]
    if fallback:
        lines.append(say("If {best} is not offered: **{move}**.", best=best, move=terms.move(fallback, language)))
    body = paragraphs(lines, _averages(advice, 0, settings, language))
    return Page(_title(advice, language), body, key_rules_line(advice.position.rules, language))


def hint_lines(advice: Advice, bet: int, settings: Settings, language: Language) -> list[str]:
    """The whole hint in plain lines, the first of which is the reason."""
    return [
        _reason(advice, language),
        *_teaching(advice, language),
        *_averages(advice, bet, settings, language),
        *_risks(advice, language),
        *_limit_and_count(advice, language),
    ]


def _title(advice: Advice, language: Language) -> str:
    return language.say("Best move: {move}", move=terms.move(advice.best, language))


def _teaching(advice: Advice, language: Language) -> list[str]:
    """The chart's rule, or why it does not hold here, and on a lasting shoe the hand's index."""
    if advice.fine_point and advice.chart_move:
        lines = [lessons.fine_point(advice.chart_move, advice.best, language)]
    else:
        lines = lessons.reason_for(advice.best, advice, language)
    if advice.index and (index := lessons.index_sentence(advice.index, language)) not in lines:
        lines.append(index)
    return lines


def _limit_and_count(advice: Advice, language: Language) -> list[str]:
    if advice.limit:
        return [language.say("Best limit: {limit}", limit=advice.limit)]
    return [lessons.count_sentence(advice.count, language)] if advice.count else []


def _averages(advice: Advice, bet: int, settings: Settings, language: Language) -> list[str]:
    say = language.say
    if bet:
        lines = [say("Average result on your bet of {bet}:", bet=terms.chips(in_tenths(bet), settings, language))]
    else:
        lines = [say("Average result, per 100 bet:")]
    for move, value in advice.values.items():
        average = language.decimal(value * (bet or 100), signed=True)
        lines.append("- " + say("{setting}: {value}", setting=terms.move(move, language), value=average))
    return lines


def _risks(advice: Advice, language: Language) -> list[str]:
    say, position, chance = language.say, advice.position, language.percent(advice.risk)
    if position.insurance:
        return [say("Chance of a dealer blackjack: {chance}", chance=chance)]
    lines = [say("Chance of busting if you hit: {chance}", chance=chance)] if Move.HIT in advice.values else []
    may_raise = Move.DOUBLE in advice.values or Move.SPLIT in advice.values
    if may_raise and not position.rules.peek and position.up.points in (1, 10):
        lines.append(say("With no peek, a dealer blackjack takes doubles and splits too."))
    return lines


def _reason(advice: Advice, language: Language) -> str:
    say, total, ahead = language.say, advice.position.total, advice.values[advice.best] > 0
    match advice.best:
        case Move.DECLINE:
            return say("Insurance pays off only if the dealer has blackjack more than one time in three.")
        case Move.INSURE:
            return say("So many tens are left that insurance pays for itself.")
        case Move.DOUBLE:
            return say("One card is likely to be enough, so it pays to raise the stake.")
        case Move.SPLIT if ahead:
            return say("These cards win more as two hands than as one.")
        case Move.SPLIT:
            return say("These cards lose less as two hands than as one.")
        case Move.SURRENDER:
            return say("Played out, this hand loses more than half the bet on average.")
        case Move.HIT if not advice.risk:
            return say("No card can bust you, and this hand can still improve.")
        case Move.HIT:
            return say("A card is a risk, but on average it does better than staying on {total}.", total=total)
    if ahead:
        return say("On average, staying on {total} wins more than any other move.", total=total)
    return say("On average, staying on {total} loses less than any other move.", total=total)
