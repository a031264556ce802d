"""What a hint, a review or a drill teaches: the rule to remember, fine points, and the count."""

from bot.coach.cells import ACE, Cell, Kind
from bot.coach.chart import Rule
from bot.coach.counting import Count
from bot.coach.odds import Position
from bot.core import Move
from bot.core.cards import count
from bot.present import terms
from bot.present.language import Language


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
        "{hands} against {up}", hands=_hands(cell.kind, cell.total, cell.total, language), up=_rank(cell.up)
    )


def rule_sentence(rule: Rule, language: Language) -> str:
    """A rule as a reminder, after a wrong answer."""
    advice = _advice(rule, language)
    if rule.instead_of:
        move = terms.move(rule.instead_of, language)
        return language.say("Remember: without {move}, {advice}.", move=move, advice=advice)
    return language.say("Remember: {advice}.", advice=advice)


def rule_of_thumb(rule: Rule, language: Language) -> str:
    """A rule by itself: "Stay on 13 to 16 against 2 to 6"."""
    advice = _advice(rule, language)
    if rule.instead_of:
        return language.say("Without {move}, {advice}.", move=terms.move(rule.instead_of, language), advice=advice)
    return language.say_as("a rule of thumb", "{advice}.", advice=advice[0].upper() + advice[1:])


def _advice(rule: Rule, language: Language) -> str:
    say, hands = language.say, _hands(rule.kind, rule.low, rule.high, language)
    ups = _span(_rank(rule.low_up), _rank(rule.high_up), rule.high_up - rule.low_up, language)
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


def count_sentence(seen: Count, changed_it: bool, language: Language) -> str:
    running = signed(seen.running)
    true = language.decimal(seen.true, digits=1, signed=True) if seen.running else "0"
    if changed_it:
        return language.say(
            "Running count {running}, true count {true}. The count changed the best move.", running=running, true=true
        )
    return language.say("Running count {running}, true count {true}.", running=running, true=true)


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def _hands(kind: Kind, low: int, high: int, language: Language) -> str:
    if kind is Kind.PAIR:
        first, last = (
            language.say_as("a pair in a rule, like 8s", "aces")
            if each == ACE
            else language.say_as("a pair in a rule, like 8s", "{rank}s", rank=each)
            for each in (low, high)
        )
        return _span(first, last, high - low, language)
    totals = _span(str(low), str(high), high - low, language)
    return language.say("soft {total}", total=totals) if kind is Kind.SOFT else totals


def _span(first: str, last: str, steps: int, language: Language) -> str:
    if steps == 1:
        return language.say("{low} or {high}", low=first, high=last)
    return (
        first
        if first == last
        else language.say_as("totals or cards in a rule", "{low} to {high}", low=first, high=last)
    )


def _rank(value: int) -> str:
    return "A" if value == ACE else str(value)
