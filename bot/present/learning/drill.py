"""A drill's message: the verdict on the last answer, and the next question."""

import math

from bot.coach.review import Verdict
from bot.core import Card
from bot.present import markup, terms
from bot.present.art.drill import running_count_png, true_count_png
from bot.present.badge_words import new_badge_lines, with_lines
from bot.present.house_rules import rules_in_brief
from bot.present.language import Language
from bot.present.learning import lessons
from bot.present.learning.questions import count_tags, move_question, question_picture
from bot.present.page import Page, Picture, Tone, paragraphs
from bot.service.learning.count_questions import CountQuestion
from bot.service.learning.drill_questions import DrillTopic, MoveQuestion
from bot.service.learning.drill_state import TEST, Drill
from bot.service.learning.drills import CountVerdict, DrillVerdict, DrillView, IndexVerdict
from bot.service.learning.index_questions import IndexQuestion

_STREAK_WORTH_SAYING = 3
_CARDS_A_LINE = 5


def topic_words(language: Language) -> dict[DrillTopic, str]:
    say = language.say
    return {
        DrillTopic.WEAK: say("Your weak spots"),
        DrillTopic.HARD: say("Hard totals"),
        DrillTopic.SOFT: say("Soft totals"),
        DrillTopic.PAIRS: say("Pairs"),
        DrillTopic.COUNTING: say("Counting"),
        DrillTopic.INDEXES: say("Indexes"),
        DrillTopic.TEST: say("Test"),
    }


def drill_page(view: DrillView, language: Language) -> Page:
    """The title is the verdict on the last answer, or for a first question the topic."""
    drill, verdict = view.drill, view.verdict
    if drill.topic is DrillTopic.TEST:
        page = _report_page(view, language) if drill.is_over else _test_page(view, language)
        return with_lines(page, new_badge_lines(view.badges, language))
    title, lesson, tone = topic_words(language)[drill.topic], list[str](), Tone.TABLE
    if verdict:
        title, *lesson = _verdict_lines(verdict, drill, language)
        tone = Tone.WIN if verdict.right else Tone.LOSS
    lesson += new_badge_lines(view.badges, language)
    footer = _tally(view, language)
    if not (verdict or isinstance(drill.question, CountQuestion)):
        footer.append(rules_in_brief(drill.rules, language))
    body = paragraphs(lesson, _weak_spot_news(view, language), _asking(drill, language))
    return Page(title, body, " · ".join(footer), tone)


def drill_picture(drill: Drill, language: Language) -> Picture | None:
    question = drill.question
    if question is None:
        return None
    if isinstance(question, IndexQuestion):
        return question_picture(question.hand, drill.rules, language, question.true_count)
    if isinstance(question, MoveQuestion):
        return question_picture(question, drill.rules, language)
    cards = ", ".join(terms.card_name(card, language) for card in question.cards)
    if question.cards:
        return Picture(running_count_png(question.cards, language.drawn), cards)
    return Picture(
        true_count_png(question.decks_left, language.drawn),
        language.say("Decks left: {decks}", decks=_decks_left(question, language)),
    )


def _test_page(view: DrillView, language: Language) -> Page:
    say, drill = language.say, view.drill
    intro = [] if drill.asked else [say("Your report comes at the end.")]
    return Page(
        say("Test · {number} of {questions}", number=drill.asked + 1, questions=len(TEST)),
        paragraphs(intro, _asking(drill, language)),
        "" if isinstance(drill.question, CountQuestion) else rules_in_brief(drill.rules, language),
    )


def _report_page(view: DrillView, language: Language) -> Page:
    say, drill, names = language.say, view.drill, topic_words(language)
    topics = [
        f"**{right}/{asked}** {names[topic]}{' ✓' if right == asked else ''}"
        for topic, (right, asked) in drill.test_report.items()
    ]
    best = say("Your best: **{best} of {questions}**", best=drill.best_test, questions=len(TEST))
    return Page(
        say("You got {right} of {questions}", right=drill.right, questions=len(TEST)),
        paragraphs(topics, [say("🎉 **That is your best yet!**") if view.beat_best else best]),
        tone=Tone.WIN if view.beat_best or drill.right == len(TEST) else Tone.TABLE,
    )


def _asking(drill: Drill, language: Language) -> list[str]:
    question = drill.question
    if isinstance(question, CountQuestion):
        return _count_question(question, language)
    if isinstance(question, IndexQuestion):
        true_count = language.say("True count: **{true}**", true=terms.signed_count(question.true_count))
        return [*move_question(question.hand, language), true_count]
    return move_question(question, language) if question else []


def _verdict_lines(verdict: DrillVerdict, drill: Drill, language: Language) -> list[str]:
    if isinstance(verdict, Verdict):
        return _move_verdict(verdict, language)
    if isinstance(verdict, IndexVerdict):
        return _index_verdict(verdict, language)
    goes_on_from_memory = isinstance(drill.question, CountQuestion) and drill.question.from_memory
    if not (verdict.right and goes_on_from_memory):
        return _count_verdict(verdict, language)
    if verdict.question.from_memory:
        return [language.say("✓ Right")]  # The number would give the count away.
    running = terms.signed_count(verdict.question.running)
    return [
        language.say("✓ Right"),
        language.say("Now keep the count in your head. It is **{running}**.", running=running),
    ]


def _move_verdict(verdict: Verdict, language: Language) -> list[str]:
    """A headline with no markup, and then what there is to learn from it."""
    say, position, move = language.say, verdict.position, terms.move(verdict.decision.move, language)
    right_move = verdict.chart_move or verdict.best
    if verdict.right:
        lines = [say("✓ {move} is right", move=move)]
        if verdict.decision.move is not right_move:
            lines.append(
                say("It beats the chart's {move} with these very cards.", move=terms.move(right_move, language))
            )
        return lines
    if position.insurance:
        return [say("✗ Skip the insurance"), f"> {lessons.insurance_rule(language)}"]
    missed = say("✗ {best}, not {move}", best=terms.move(right_move, language), move=move)
    rule = [lessons.rule_of_thumb(verdict.rule, language)] if verdict.rule else []
    return [missed, lessons.recap(lessons.situation(position, language), rule, language)]


def _index_verdict(verdict: IndexVerdict, language: Language) -> list[str]:
    """A headline with no markup, and then the index, which is worth seeing again after a right answer too."""
    question, move = verdict.question, terms.move(verdict.answer, language)
    if verdict.right:
        title = language.say("✓ {move} is right", move=move)
    else:
        title = language.say("✗ {best}, not {move}", best=terms.move(question.answer, language), move=move)
    where = lessons.cell_words(question.index.cell, language) if question.index.cell else ""
    return [title, lessons.recap(where, [lessons.index_sentence(question.index, language)], language)]


def _count_verdict(verdict: CountVerdict, language: Language) -> list[str]:
    """A headline with no markup, and for a miss how to get it right."""
    say, question, answer = language.say, verdict.question, terms.signed_count(verdict.answer)
    if verdict.right:
        return [say("✓ {answer} is right", answer=answer)]
    missed = say("✗ It was {right}, not {answer}", right=terms.signed_count(question.answer), answer=answer)
    if question.cards:
        return [missed, f"> {count_tags(language)}"]
    division = f"{terms.signed_count(question.running)} ÷ {_decks_left(question, language)}"
    return [missed, "> " + say("Divide the running count by the decks left: {sum}.", sum=division)]


def _tally(view: DrillView, language: Language) -> list[str]:
    drill, parts = view.drill, []
    if drill.asked:
        right, asked = language.number(drill.right), language.number(drill.asked)
        parts.append(language.say("Right: {right} of {asked}", right=right, asked=asked))
    if drill.streak >= _STREAK_WORTH_SAYING:
        parts.append(language.say("Streak: {streak}", streak=drill.streak))
    if drill.topic is DrillTopic.WEAK and view.weak_spots.to_learn:
        parts.append(language.say("To learn: {left}", left=view.weak_spots.to_learn))
    return parts


def _weak_spot_news(view: DrillView, language: Language) -> list[str]:
    if view.learned_the_last:
        return [language.say("🎉 **Every weak spot is learned!**")]
    if view.verdict or view.drill.topic is not DrillTopic.WEAK or view.weak_spots.to_learn:
        return []
    if view.weak_spots.all_learned:
        return [language.say("You have learned every weak spot, so here is a mix.")]
    return [language.say("No weak spots so far, so here is a mix.")]


def _decks_left(question: CountQuestion, language: Language) -> str:
    return language.decimal(question.decks_left, digits=1 if question.decks_left % 1 else 0)


def _count_question(question: CountQuestion, language: Language) -> list[str]:
    say, so_far = language.say, terms.signed_count(question.count_before)
    if not question.cards:
        running = [] if question.from_memory else [say("Running count: **{running}**", running=so_far)]
        decks = say("Decks left: {decks}", decks=f"**{_decks_left(question, language)}**")
        return [say("**What is the true count?**"), *running, decks]
    if not question.earlier:
        start = [say("A fresh shoe starts at 0."), *([] if question.from_memory else [count_tags(language)])]
    else:
        start = [] if question.from_memory else [say("The count was **{before}**. Then come:", before=so_far)]
    return [say("**What is the running count?**"), *start, *_card_rows(question.cards)]


def _card_rows(cards: tuple[Card, ...]) -> list[str]:
    """In two even lines if they would wrap on a phone."""
    half = math.ceil(len(cards) / 2)
    return [markup.cards(row) for row in ([cards] if len(cards) <= _CARDS_A_LINE else [cards[:half], cards[half:]])]
