"""The practice table's message: a solo hand with the coach's word on it, and the pages of its rules."""

from dataclasses import replace

from bot.coach.review import Verdict
from bot.core import Mode, Move
from bot.core.chips import in_tenths
from bot.present import hands, terms
from bot.present.game import solo_page, story
from bot.present.headline import lead_of
from bot.present.house_rules import rules_in_brief
from bot.present.language import Language
from bot.present.learning import lessons
from bot.present.learning.questions import count_tags
from bot.present.page import Choice, Page, Tone, paragraphs
from bot.present.rule_choices import edge_line
from bot.service.learning.practice_round import DEPTHS, cards_behind_cut
from bot.service.views import PracticeView


def practice_page(view: PracticeView, language: Language) -> Page:
    say, play = language.say, view.play
    stack = say("Stack {stack}", stack=language.chips(view.stack_tenths))
    if play is None:
        welcome = say("Nothing is at stake, and I will point out any mistake.")
        return Page(
            say("Practice table"), paragraphs([welcome], [rules_in_brief(view.settings.rules, language), stack])
        )
    seat, tone = play.round.seats[0], Tone.TABLE
    if view.offer is None:
        title, asked = solo_page.question(play, language)
        ending = [f"{solo_page.stake_words(seat, language)} · {stack}"]
    else:
        title, asked, tone = story.verdict(play.round, language), [], Tone.of(lead_of(seat))
        ending = [stack, *hands.coming_shuffle_lines(view.offer.shuffle, language)]
        ending += [say("**What is the running count?**")] if view.count_choices else []
    body = solo_page.body(play, asked, ending, language)
    if coaching := _coaching(view, language):  # It takes the title's place, since that is what practice is for.
        body = paragraphs([coaching.body] if coaching.body else [], [f"**{title}**", body])
        title, tone = coaching.title, coaching.tone
    footer = [say("Practice")]
    if view.decisions:
        right, decisions = language.number(view.right), language.number(view.decisions)
        footer.append(say("Right: {right} of {asked}", right=right, asked=decisions))
    return Page(title, body, " · ".join(footer), tone)


def is_out_of_chips(view: PracticeView) -> bool:
    return view.stack_tenths < in_tenths(view.settings.min_bet)


def mistake_page(verdict: Verdict, language: Language) -> Page:
    """What should have been played, and what to remember."""
    verdict = replace(verdict, best=_findable_move(verdict))
    best, move = terms.move(verdict.best, language), terms.move(verdict.decision.move, language)
    lesson = lessons.recap(
        lessons.situation(verdict.position, language), lessons.correction(verdict, language), language
    )
    return Page(language.say("✗ Mistake: {best}, not {move}", best=best, move=move), lesson, tone=Tone.LOSS)


def rules_page(title: str, view: PracticeView, language: Language) -> Page:
    """The words above the menus, which show the rules themselves."""
    edge = edge_line(Mode.CASINO, view.settings.rules, language)
    return Page(title, f"**{edge}**", language.say("Your practice rules follow you to every server."))


def depth_choices(view: PracticeView, language: Language) -> list[Choice]:
    """The menu for how deep the shoe is dealt."""
    say, decks, choices = language.say, view.settings.rules.decks, []
    for depth in DEPTHS:
        if depth:
            label = say("Deal {share} of the shoe", share=language.percent(depth / 100, 0))
            left = cards_behind_cut(decks, depth)
            effect = language.plural("Shuffle with {count} card left", "Shuffle with {count} cards left", left)
        else:
            label, effect = say("Shuffle every hand"), say("Basic strategy, with no counting")
        choices.append(Choice(str(depth), label, effect, depth == view.depth))
    return choices


def _findable_move(verdict: Verdict) -> Move:
    """The right move that the chart or the count gives, since nobody can track the exact cards."""
    findable = verdict.by_the_count or {verdict.chart_move}
    return next((move for move in (verdict.best, verdict.chart_move, *Move) if move and move in findable), verdict.best)


def _coaching(view: PracticeView, language: Language) -> Page | None:
    """The coach's word on the last press. A move that follows the chart goes without saying."""
    say, verdict, check = language.say, view.verdict, view.count_check
    if verdict and not verdict.right:
        return mistake_page(verdict, language)
    if verdict and verdict.right_by_count and verdict.decision.move is not verdict.chart_move:
        return Page(say("✓ Right by the count"), "", tone=Tone.WIN)
    if check is None:
        return None
    if check.given == check.running:
        return Page(say("✓ {answer} is right", answer=terms.signed_count(check.given)), "", tone=Tone.WIN)
    missed = say(
        "✗ It was {right}, not {answer}",
        right=terms.signed_count(check.running),
        answer=terms.signed_count(check.given),
    )
    return Page(missed, f"> {count_tags(language)}", tone=Tone.LOSS)
