"""What a hint, a review or a drill teaches: the rule to remember, fine points, and the count."""

import math

from bot.coach.cells import ACE, Cell, HandKind, rank_name
from bot.coach.chart import RuleOfThumb
from bot.coach.counting import Count
from bot.coach.indexes import Index
from bot.coach.lessons import Lesson
from bot.coach.odds import Position
from bot.coach.review import Verdict
from bot.core import Move
from bot.core.cards import count
from bot.present import terms
from bot.present.language import Language
from bot.present.page import sentences

_NEAR_AN_INDEX = 3  # Further off than this, a mistake is a plain one, and the chart's rule teaches it better.


def situation(position: Position, language: Language) -> str:
    cards, game = position.cards, position.mode.game
    points, soft = count(cards, soft_aces=game.soft_aces)
    if game.finite_shoe and len(cards) == 2 and cards[0].points == cards[1].points:
        return language.say(
            "{first}, {second} against {up}", first=cards[0].rank, second=cards[1].rank, up=position.up.rank
        )
    if soft and points < 21:
        return language.say("Soft {total} against {up}", total=points, up=position.up.rank)
    return language.say("{total} against {up}", total=points, up=position.up.rank)


def cell_words(cell: Cell, language: Language) -> str:
    return language.say(
        "{hands} against {up}", hands=_hands(cell.kind, cell.total, cell.total, language), up=rank_name(cell.up)
    )


def recap(where: str, lesson: list[str], language: Language) -> str:
    """A decision that is no longer on screen and what it teaches, set apart from what follows."""
    named = [language.say_as("a rule of thumb", "{advice}.", advice=where)] if where else []
    return "> " + sentences(*named, *lesson)


def rule_of_thumb(rule: RuleOfThumb, language: Language) -> str:
    """A rule by itself: "Stay on 13 to 16 against 2 to 6"."""
    advice = _advice(rule, language)
    if rule.instead_of:
        return language.say("Without {move}, {advice}.", move=terms.move(rule.instead_of, language), advice=advice)
    return language.say_as("a rule of thumb", "{advice}.", advice=advice[0].upper() + advice[1:])


def _advice(rule: RuleOfThumb, language: Language) -> str:
    say, hands = language.say, _hands(rule.kind, rule.low, rule.high, language)
    ups = _span(rank_name(rule.low_up), rank_name(rule.high_up), rule.high_up - rule.low_up, language)
    if rule.against_anything:
        ups = language.say_as("follows against", "anything")
    match rule.move:
        case Move.HIT:
            return say("hit {hands} against {ups}", hands=hands, ups=ups)
        case Move.DOUBLE:
            return say("double {hands} against {ups}", hands=hands, ups=ups)
        case Move.SPLIT:
            return say("split {hands} against {ups}", hands=hands, ups=ups)
        case Move.SURRENDER:
            return say("surrender {hands} against {ups}", hands=hands, ups=ups)
    return say("stay on {hands} against {ups}", hands=hands, ups=ups)


def insurance_rule(language: Language) -> str:
    return language.say("Insurance loses more than it wins.")


def fine_point(chart_move: Move, best: Move, language: Language) -> str:
    return language.say(
        "A fine point: the chart says {chart}, but these exact cards favour {best}. Both count as right.",
        chart=terms.move(chart_move, language),
        best=terms.move(best, language),
    )


def departure(chart_move: Move, best: Move, language: Language) -> str:
    return language.say(
        "The chart says {chart}, but these exact cards favour {best}.",
        chart=terms.move(chart_move, language),
        best=terms.move(best, language),
    )


def reason_for(move: Move, taught: Lesson, language: Language) -> list[str]:
    """Why a move is right: the chart's rule, an index, or else the exact cards. Nothing where there is no chart."""
    if taught.chart_move is None:
        return []
    if move is Move.DECLINE:
        return [insurance_rule(language)]
    if move is taught.chart_move:
        return [rule_of_thumb(taught.rule, language)] if taught.rule else []
    if taught.index and move in taught.by_the_count and move in (taught.index.at_or_above, taught.index.below):
        return [index_sentence(taught.index, language)]
    return [departure(taught.chart_move, move, language)]


def correction(verdict: Verdict, language: Language) -> list[str]:
    """What to learn from a mistake. Where the count had a part in it, the last line gives that."""
    lines, index = reason_for(verdict.best, verdict, language), verdict.index
    is_near = index and verdict.count and abs(verdict.count.true - index.count) <= _NEAR_AN_INDEX
    if index and is_near and verdict.decision.move is index.departure:  # The count did not quite call for it.
        lines = [index_sentence(index, language)]
    elif verdict.best is verdict.chart_move:
        return lines
    return [*lines, count_sentence(verdict.count, language)] if verdict.count else lines


def index_sentence(index: Index, language: Language) -> str:
    if index.cell is None:
        return language.say("Index: insure from a true count of {index}.", index=terms.signed_count(index.count))
    return language.say(
        "Index: {above} from a true count of {index}, {below} under it.",
        above=terms.move(index.at_or_above, language),
        below=terms.move(index.below, language),
        index=terms.signed_count(index.count),
    )


def count_sentence(seen: Count, language: Language) -> str:
    # Rounded down, as indexes take it, so that +2.96 does not read as an index of +3 reached.
    true = language.decimal(math.floor(seen.true * 10) / 10, digits=1, signed=True) if seen.running else "0"
    return language.say(
        "Running count {running}, true count {true}.", running=terms.signed_count(seen.running), true=true
    )


def _hands(kind: HandKind, low: int, high: int, language: Language) -> str:
    if kind is HandKind.PAIR:
        first, last = (
            language.say_as("a pair in a rule, like 8s", "aces")
            if each == ACE
            else language.say_as("a pair in a rule, like 8s", "{rank}s", rank=each)
            for each in (low, high)
        )
        return _span(first, last, high - low, language)
    totals = _span(str(low), str(high), high - low, language)
    return language.say("soft {total}", total=totals) if kind is HandKind.SOFT else totals


def _span(first: str, last: str, steps: int, language: Language) -> str:
    if steps == 1:
        return language.say("{low} or {high}", low=first, high=last)
    return (
        first
        if first == last
        else language.say_as("totals or cards in a rule", "{low} to {high}", low=first, high=last)
    )
