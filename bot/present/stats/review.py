"""The review of a round: the hand, then each decision with its mark and its rule."""

from bot.coach.odds import EQUAL
from bot.coach.review import LimitVerdict, Verdict
from bot.core.decisions import Actor
from bot.present import hands, terms
from bot.present.language import Language
from bot.present.learning import lessons
from bot.present.page import Page, paragraphs
from bot.present.stats.fairness import failed_proof
from bot.present.stats.history import insurance_words, result_words
from bot.service.stats.history import PastRound, Review


def review_page(review: Review, language: Language) -> Page:
    say, past = language.say, review.past
    cards = [
        hands.dealer_line(past.view, language),
        *hands.player_lines(past.view, past.seat, say("**You**"), language),
        " · ".join([result_words(past, language), *insurance_words(past, language)]),
    ]
    mistakes = [each for each in review.verdicts if each.decision.actor.is_player and not each.right]
    luck = [say("You won by luck. In the long run, that play costs you.")] if _won_despite(mistakes, past) else []
    alarm = [] if review.proved else [failed_proof(language)]
    body = paragraphs(cards, *_decisions(review, language), luck, alarm)
    opening = next((each.count for each in review.verdicts), None)
    count = lessons.count_sentence(opening, language) if opening else ""
    return Page(_title(review, len(mistakes), language), body, "" if count in body else count)


def _title(review: Review, mistakes: int, language: Language) -> str:
    if mistakes:
        return language.plural("Review: {count} mistake", "Review: {count} mistakes", mistakes)
    if all(each.right for each in review.verdicts) and any(each.decision.actor.is_player for each in review.verdicts):
        return language.say("Review: well played")
    return language.say("Review")


def _won_despite(mistakes: list[Verdict], past: PastRound) -> bool:
    """Whether a mistake came off. Wrong insurance is judged by the insurance, and a wrong move by the hands."""
    seat = past.view.seats[past.seat]
    won, lost, _ = seat.score
    return any(seat.insurance_net_tenths > 0 if each.position.insurance else won > lost for each in mistakes)


def _decisions(review: Review, language: Language) -> list[list[str]]:
    """A paragraph for each. What one decision has taught is not said again under the next."""
    judged = []
    said: set[str] = set()
    for verdict in review.verdicts:
        better = [] if verdict.right else [_what_was_better(verdict, review.past, language)]
        teaching = [line for line in _teaching(verdict, language) if line not in said]
        said.update(teaching)
        played = f"{'✓' if verdict.right else '✗'} {_what_was_played(verdict, language)}"
        judged.append([played, *(f"> {line}" for line in (*better, *teaching))])
    return judged or [[language.say("There was nothing to decide.")]]


def _what_was_played(verdict: Verdict, language: Language) -> str:
    say, where = language.say, lessons.situation(verdict.position, language)
    if isinstance(verdict, LimitVerdict):
        move = say("Limit {limit}", limit=verdict.limit)
    else:
        move = terms.move(verdict.decision.move, language)
    match verdict.decision.actor:
        case Actor.LIMIT:
            return say("{where}: {move}, by the limit.", where=where, move=move)
        case Actor.CLOCK:
            return say("{where}: {move}, played for you.", where=where, move=move)
        case Actor.FUNDS:
            return say("{where}: {move}, as you could not afford it.", where=where, move=move)
        case Actor.HINTED if verdict.right:
            return say("{where}: {move}, as hinted.", where=where, move=move)
    if verdict.right_by_count:
        return say("{where}: {move}, right by the count.", where=where, move=move)
    return say("{where}: {move}.", where=where, move=move)


def _what_was_better(verdict: Verdict, past: PastRound, language: Language) -> str:
    say, bet = language.say, past.view.seats[past.seat].bet
    if isinstance(verdict, LimitVerdict):
        best = say("Limit {limit}", limit=verdict.best_limit)
    else:
        best = terms.move(verdict.best, language)
    if bet and not past.row.tournament:
        gain = terms.chips(max(1, round(verdict.cost * bet * 10)), past.settings, language)
    else:
        gain = say("{percent} of a bet", percent=language.percent(max(verdict.cost, 0.001)))
    return say("**{best}** was better, by {gain} on average.", best=best, gain=gain)


def _teaching(verdict: Verdict, language: Language) -> list[str]:
    played = verdict.decision.move
    if not verdict.right:
        return lessons.correction(verdict, language)
    if verdict.fine_point:
        return [lessons.fine_point(played, verdict.best, language)]
    lines = lessons.reason_for(played, verdict, language)
    if verdict.count and (verdict.right_by_count or played is not verdict.chart_move):
        lines.append(lessons.count_sentence(verdict.count, language))
    if verdict.right_by_count and verdict.cost > EQUAL:
        best = terms.move(verdict.best, language)
        lines.append(language.say("A fine point: these exact cards favour {best}.", best=best))
    return lines
