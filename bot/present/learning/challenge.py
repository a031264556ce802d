"""The daily challenge: a question, the result, and the line to share."""

from datetime import UTC, datetime

from bot.present import markup, terms
from bot.present.language import Language
from bot.present.learning import lessons
from bot.present.learning.drill import move_question, question_picture, rules_line
from bot.present.page import ROOM, Page, Picture, Tone, paragraphs
from bot.service.learning.challenge import ChallengeView
from bot.service.learning.challenge_questions import MILLIONTHS, QUESTIONS, Puzzle
from bot.store.scores import DAY_SECONDS

_RIGHT, _WRONG = "🟩", "🟥"


def asked(view: ChallengeView) -> Puzzle:
    return view.questions.puzzles[len(view.own.answers)]


def challenge_page(view: ChallengeView, language: Language) -> Page:
    if view.own.finished is not None:
        return _result_page(view, language)
    say, number = language.say, len(view.own.answers) + 1
    intro = [say("One try, from easy to hard. The answers come at the end.")] if number == 1 else []
    return Page(
        say("Daily challenge · {number} of {questions}", number=number, questions=QUESTIONS),
        paragraphs(intro, move_question(asked(view).question, language)),
        rules_line(view.questions.rules, language),
    )


def challenge_picture(view: ChallengeView, language: Language) -> Picture:
    return question_picture(asked(view).question, view.questions.rules, language)


def shared_page(view: ChallengeView, language: Language) -> Page:
    say, day = language.say, datetime.fromtimestamp(view.own.day * DAY_SECONDS, UTC).date()
    score = say(
        "{name} got **{right} of {questions}**.",
        name=terms.name(view.name, language),
        right=view.own.correct,
        questions=QUESTIONS,
    )
    return Page(
        say("Daily challenge · {date}", date=language.date(day)),
        paragraphs([_squares(view), score, _streak(view, language)], [say("Try it: `/blackjack challenge`")]),
        tone=Tone.WIN,
    )


def _result_page(view: ChallengeView, language: Language) -> Page:
    say, own = language.say, view.own
    summary = [_squares(view), _streak(view, language)]
    if view.place:
        summary.append(say("Your place: **#{place}**", place=language.number(view.place)))
    ending = [say("Next challenge: {when}", when=markup.when((own.day + 1) * DAY_SECONDS))]
    for with_rules, longest in ((True, 20), (True, 6), (False, 6)):
        body = paragraphs(
            summary, _misses(view, language, with_rules=with_rules), _top(view, longest, language), ending
        )
        if markup.length(body) <= ROOM:
            break
    return Page(
        say("Daily challenge · {right} of {questions} right", right=own.correct, questions=QUESTIONS),
        body,
        say("Percentages are what the misses cost, of one bet. They break ties.") if _anyone_missed(view) else "",
        Tone.WIN if own.correct == QUESTIONS else Tone.TABLE,
    )


def _anyone_missed(view: ChallengeView) -> bool:
    return bool(view.own.cost) or any(each.cost for each in view.top)


def _squares(view: ChallengeView) -> str:
    answered = zip(view.questions.puzzles, view.own.answers, strict=True)
    return "".join(_RIGHT if move is puzzle.best else _WRONG for puzzle, move in answered)


def _streak(view: ChallengeView, language: Language) -> str:
    return language.plural("Streak: **{count} day**", "Streak: **{count} days**", view.own.streak)


def _misses(view: ChallengeView, language: Language, *, with_rules: bool) -> list[str]:
    lines = []
    for puzzle, move in zip(view.questions.puzzles, view.own.answers, strict=True):
        if move is not puzzle.best:
            lines.append(
                language.say(
                    "✗ {where}: not {move}, but **{best}** ({percent}).",
                    where=lessons.situation(puzzle.question.position(view.questions.rules), language),
                    move=terms.move(move, language),
                    best=terms.move(puzzle.best, language),
                    percent=language.percent(puzzle.costs[move] / MILLIONTHS),
                )
            )
            if with_rules:
                lines.append(markup.DETAIL + lessons.rule_sentence(puzzle.rule, language))
    return lines


def _top(view: ChallengeView, longest: int, language: Language) -> list[str]:
    lines = [language.say("**The day's best**")] if view.top else []
    results = [(each.correct, each.cost) for each in view.top]
    for each in view.top:
        place, name = results.index((each.correct, each.cost)) + 1, terms.name(each.name, language, longest)
        line = f"`#{place}` {name} · {each.correct}/{QUESTIONS}"
        lines.append(f"{line} · {language.percent(each.cost / MILLIONTHS)}" if each.cost else line)
    return lines
