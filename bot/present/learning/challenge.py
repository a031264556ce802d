"""The daily challenge: a question, the result, its review, and the line to share."""

from datetime import UTC, datetime

from bot.core import Move
from bot.present import markup, terms
from bot.present.badge_words import new_badge_lines
from bot.present.house_rules import rules_in_brief
from bot.present.language import Language
from bot.present.learning import lessons
from bot.present.learning.questions import move_question, question_picture
from bot.present.page import Page, Picture, Tone, paragraphs
from bot.service.learning.challenge import ChallengeView
from bot.service.learning.challenge_questions import QUESTIONS, Puzzle
from bot.store.periods import DAY_SECONDS

_RIGHT, _WRONG = "✅", "❌"  # Two shapes, since not everyone can tell red from green.
_MISSES_A_PAGE = 5
_LONGEST_NAME = 16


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
        rules_in_brief(view.questions.rules, language),
    )


def challenge_picture(view: ChallengeView, language: Language) -> Picture:
    return question_picture(asked(view).question, view.questions.rules, language)


def shared_page(view: ChallengeView, language: Language) -> Page:
    """The result for the channel. It gives no answer away."""
    say, day = language.say, datetime.fromtimestamp(view.own.day * DAY_SECONDS, UTC).date()
    score = say(
        "{name} got **{right} of {questions}**.",
        name=terms.name(view.name, language),
        right=view.own.correct,
        questions=QUESTIONS,
    )
    return Page(
        say("Daily challenge"),
        paragraphs([score, _marks(view), *_streak(view, language)], [say("Try it: `/blackjack challenge`")]),
        language.date(day),
        Tone.WIN,
    )


def review_pages(view: ChallengeView, language: Language) -> list[Page]:
    """The misses, each with its rule. With none, the answers."""
    say, answered = language.say, list(zip(view.questions.puzzles, view.own.answers, strict=True))
    misses = [_miss(view, puzzle, move, language) for puzzle, move in answered if move is not puzzle.best]
    if not misses:
        lines = [f"✓ {_where(view, puzzle, language)}: {terms.move(move, language)}" for puzzle, move in answered]
        return [Page(say("No misses"), "\n".join(lines), tone=Tone.WIN)]
    title = language.plural("{count} miss", "{count} misses", len(misses))
    starts = range(0, len(misses), _MISSES_A_PAGE)
    return [Page(title, paragraphs(*misses[start : start + _MISSES_A_PAGE])) for start in starts]


def _result_page(view: ChallengeView, language: Language) -> Page:
    say, own, top = language.say, view.own, view.top
    next_at = markup.when((own.day + 1) * DAY_SECONDS)
    used, ending = [], [say("Next challenge: {when}", when=next_at)]
    if view.asked_again:
        used, ending = [say("You have used today's try. The next challenge comes {when}.", when=next_at)], []
    has_tie = len({(each.correct, each.cost) for each in top}) > len({each.correct for each in top})
    return Page(
        say("You got {right} of {questions}", right=own.correct, questions=QUESTIONS),
        paragraphs(
            used,
            [_marks(view), *_streak(view, language), *new_badge_lines(view.badges, language)],
            _board(view, language),
            ending,
        ),
        say("On equal scores, the smaller mistakes win.") if has_tie else "",
        Tone.WIN if own.correct == QUESTIONS else Tone.TABLE,
    )


def _marks(view: ChallengeView) -> str:
    answered = zip(view.questions.puzzles, view.own.answers, strict=True)
    return "".join(_RIGHT if move is puzzle.best else _WRONG for puzzle, move in answered)


def _streak(view: ChallengeView, language: Language) -> list[str]:
    days = view.own.streak
    return [language.plural("Streak: **{count} day**", "Streak: **{count} days**", days)] if days > 1 else []


def _where(view: ChallengeView, puzzle: Puzzle, language: Language) -> str:
    return lessons.situation(puzzle.question.position(view.questions.rules), language)


def _miss(view: ChallengeView, puzzle: Puzzle, move: Move, language: Language) -> list[str]:
    missed = language.say(
        "✗ {where}: {best}, not {move}",
        where=_where(view, puzzle, language),
        best=f"**{terms.move(puzzle.best, language)}**",
        move=terms.move(move, language),
    )
    return [missed, f"> {lessons.rule_of_thumb(puzzle.rule, language)}"]


def _board(view: ChallengeView, language: Language) -> list[str]:
    """The day's best, and the player's own row if it is further down."""
    if not view.top:
        return []
    results = [(each.correct, each.cost) for each in view.top]
    rows = [(results.index((each.correct, each.cost)) + 1, each.name, each.correct) for each in view.top]
    if view.place and all(each.account != view.own.account for each in view.top):
        rows.append((view.place, view.name, view.own.correct))
    return [
        language.say("**The day's best**"),
        *(
            f"`#{language.number(place)}` {terms.name(name, language, _LONGEST_NAME)} · {correct}/{QUESTIONS}"
            for place, name, correct in rows
        ),
    ]
