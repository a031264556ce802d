"""A drill's message: the verdict on the last answer, and the next question."""

import math

from bot.coach.review import Verdict
from bot.core import Rules
from bot.core.cards import count
from bot.present import markup, terms
from bot.present.art.drill import counting_png, question_png
from bot.present.house_rules import preset_name, rule_words
from bot.present.language import Language
from bot.present.learning import lessons
from bot.present.learning.lessons import signed
from bot.present.page import Page, Picture, Tone, paragraphs
from bot.service.learning.drill_questions import COUNTING_DECKS, CountQuestion, Drill, MoveQuestion, Topic
from bot.service.learning.drills import CountVerdict, DrillView


def topic_words(language: Language) -> dict[Topic, str]:
    say = language.say
    return {
        Topic.WEAK: say("Your weak spots"),
        Topic.HARD: say("Hard totals"),
        Topic.SOFT: say("Soft totals"),
        Topic.PAIRS: say("Pairs"),
        Topic.COUNTING: say("Counting"),
    }


def drill_page(view: DrillView, language: Language) -> Page:
    say, drill, verdict = language.say, view.drill, view.verdict
    marked, tone = [], Tone.TABLE
    if verdict:
        marked = (
            _count_verdict(verdict, language) if isinstance(verdict, CountVerdict) else _move_verdict(verdict, language)
        )
        tone = Tone.WIN if verdict.right else Tone.LOSS
    elif drill.topic is Topic.WEAK and not view.unlearned:
        marked = [say("You have no weak spots on record, so here is a mix.")]
    question = drill.question
    asked = (
        _count_question(question, language)
        if isinstance(question, CountQuestion)
        else move_question(question, language)
    )
    tally = [
        say("Right: {right} of {asked}", right=language.number(drill.right), asked=language.number(drill.asked)),
        say("Streak: {streak}", streak=drill.streak),
    ]
    if drill.topic is Topic.WEAK:
        tally.append(say("To learn: {left}", left=view.unlearned))
    if isinstance(question, MoveQuestion):
        tally.append(rules_line(drill.rules, language))
    return Page(topic_words(language)[drill.topic], paragraphs(marked, asked), " · ".join(tally), tone)


def rules_line(rules: Rules, language: Language) -> str:
    if preset := preset_name(rules, language):
        return language.say("Rules: {preset}", preset=preset)
    return " ".join(words.sentence for words in rule_words(rules, language).values())


def drill_picture(drill: Drill, language: Language) -> Picture:
    question = drill.question
    if isinstance(question, MoveQuestion):
        return question_picture(question, drill.rules, language)
    cards = ", ".join(terms.card_name(card, language) for card in question.cards)
    if question.cards:
        return Picture(counting_png(question.cards, None, language.drawn), cards)
    return Picture(
        counting_png((), question.decks_left, language.drawn),
        language.say("Decks left: {decks}", decks=_decks_left(question, language)),
    )


def question_picture(question: MoveQuestion, rules: Rules, language: Language) -> Picture:
    cards = ", ".join(terms.card_name(card, language) for card in question.cards)
    alt = language.say("Dealer: {up}. Player: {cards}.", up=terms.card_name(question.up, language), cards=cards)
    return Picture(question_png(question.position(rules), language.drawn), alt)


def move_question(question: MoveQuestion, language: Language) -> list[str]:
    total = terms.total(*count(question.cards, soft_aces=True), language)
    return [
        language.say("**What is your move?**"),
        language.say("**Dealer** {cards}", cards=markup.cards([question.up], hidden=True)),
        language.say("**You** {cards} **{total}**", cards=markup.cards(question.cards), total=total),
    ]


def _move_verdict(verdict: Verdict, language: Language) -> list[str]:
    say, where = language.say, lessons.situation(verdict.position, language)
    move, right_move = verdict.decision.move, verdict.chart_move or verdict.best
    if verdict.right:
        lines = [say("✓ {where}: {move} is right.", where=where, move=terms.move(move, language))]
        if move is not right_move or verdict.fine_point:
            lines.append(lessons.fine_point(right_move, verdict.best, language))
        return lines
    lines = [
        say(
            "✗ {where}: not {move}, but **{best}**. That mistake costs {percent} of your bet on average.",
            where=where,
            move=terms.move(move, language),
            best=terms.move(right_move, language),
            percent=language.percent(verdict.cost),
        )
    ]
    return [*lines, lessons.rule_sentence(verdict.rule, language)] if verdict.rule else lines


def _decks_left(question: CountQuestion, language: Language) -> str:
    return language.decimal(question.decks_left, digits=1 if question.decks_left % 1 else 0)


def _count_question(question: CountQuestion, language: Language) -> list[str]:
    say = language.say
    if not question.cards:
        return [
            say(
                "The running count is **{running}**. Decks left: **{decks}**.",
                running=signed(question.running),
                decks=_decks_left(question, language),
            ),
            say("What is the true count, to the nearest whole number?"),
        ]
    if question.earlier:
        start = say("The count was **{before}**. Then come:", before=signed(question.count_before))
    else:
        start = say(
            "A fresh shoe of {decks} decks starts at 0. Count 2 to 6 as +1, and tens and aces as -1.",
            decks=COUNTING_DECKS,
        )
    return [start, markup.cards(question.cards), say("What is the running count now?")]


def _count_verdict(verdict: CountVerdict, language: Language) -> list[str]:
    say, question, answer = language.say, verdict.question, signed(verdict.answer)
    if verdict.right:
        return [say("✓ {answer} is right.", answer=answer)]
    if question.cards:
        return [
            say(
                "✗ Not {answer}, but **{right}**. Remember: 2 to 6 count +1, 7 to 9 count 0, and tens and aces -1.",
                answer=answer,
                right=signed(question.running),
            )
        ]
    return [
        say(
            "✗ Not {answer}, but **{right}**. Remember: divide the running count by the decks left: {sum}.",
            answer=answer,
            right=signed(math.floor(question.exact_answer + 0.5)),
            sum=f"{signed(question.running)} ÷ {_decks_left(question, language)}",
        )
    ]
