"""A hint in words, for chat and the terminal alike."""

from bot.coach.advice import Advice
from bot.core import Move
from bot.core.chips import in_tenths
from bot.present import terms
from bot.present.language import Language
from bot.present.learning import lessons
from bot.present.page import Page
from bot.service.settings import Settings


def hint_lines(advice: Advice, bet: int, settings: Settings, language: Language) -> list[str]:
    """Plain lines, the first of which is the reason."""
    say, risk = language.say, language.percent(advice.risk)
    lines = [_reason(advice, language), *_teaching(advice, language), ""]
    if bet:
        lines.append(say("Average result on your bet of {bet}:", bet=terms.chips(in_tenths(bet), settings, language)))
    else:
        lines.append(say("Average result, per 100 bet:"))
    for move, value in advice.values.items():
        average = language.decimal(value * (bet or 100), signed=True)
        lines.append("- " + say("{setting}: {value}", setting=terms.move(move, language), value=average))
    if advice.position.insurance:
        lines += ["", say("Chance of a dealer blackjack: {chance}", chance=risk)]
    elif Move.HIT in advice.values:
        lines += ["", say("Chance of busting if you hit: {chance}", chance=risk)]
    if advice.limit:
        lines.append(say("Best limit: {limit}", limit=advice.limit))
    return lines


def hint_page(advice: Advice, bet: int, settings: Settings, language: Language) -> Page:
    title = language.say("Best move: {move}", move=terms.move(advice.best, language))
    footer = language.say("The coach sees only what you see. A hinted move earns no accuracy.")
    return Page(title, "\n".join(hint_lines(advice, bet, settings, language)), footer)


def _teaching(advice: Advice, language: Language) -> list[str]:
    lines = []
    if advice.rule and (advice.fine_point or advice.rule.move is advice.best):
        lines.append(lessons.rule_sentence(advice.rule, language))
    if advice.fine_point and advice.chart_move:
        lines.append(lessons.fine_point(advice.chart_move, advice.best, language))
    elif advice.chart_move and advice.chart_move is not advice.best and not advice.count_changed_it:
        lines.append(lessons.departure(advice.chart_move, advice.best, language))
    may_raise = Move.DOUBLE in advice.values or Move.SPLIT in advice.values
    if may_raise and not advice.position.rules.peek and advice.position.up.points in (1, 10):
        lines.append(language.say("The dealer has not peeked, and a blackjack would take a double or a split too."))
    if advice.count:
        lines.append(lessons.count_sentence(advice.count, advice.count_changed_it, language))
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
