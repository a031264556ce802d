"""The list of a player's past rounds, with a line for each."""

from collections.abc import Sequence

from bot.core import Outcome
from bot.present import terms
from bot.present.language import Language
from bot.present.page import Page, sentences
from bot.service.stats.history import History, PastRound

_COMPARED = (Outcome.WIN, Outcome.TIE, Outcome.LOSE)


def history_page(history: History, mistakes: Sequence[int], language: Language) -> Page:
    say = language.say
    if not history.rounds:
        return Page(say("Your recent rounds"), say("None yet. `/blackjack start` deals you a hand."))
    lines = [
        " · ".join([f"`{number}` {result_words(past, language)}", *_setting(past, language), *["✗"] * bool(wrong)])
        for number, (past, wrong) in enumerate(zip(history.rounds, mistakes, strict=True), 1)
    ]
    footer = [say("Tap a number to review."), *([say("✗ = a mistake")] if any(mistakes) else [])]
    return Page(say("Your recent rounds"), "\n".join(lines), sentences(*footer))


def result_words(past: PastRound, language: Language) -> str:
    """How the round ended for the player, and what it paid: "**Win** +100"."""
    seat = past.view.seats[past.seat]
    outcome = seat.hands[0].outcome
    if outcome and len(seat.hands) == 1:
        ending = terms.outcome(outcome, language)
    else:
        ending = language.plural("{count} hand", "{count} hands", len(seat.hands))
    return f"**{ending}** {language.chips(seat.net_tenths, signed=True)}" if seat.net_tenths else f"**{ending}**"


def insurance_words(past: PastRound, language: Language) -> list[str]:
    """What explains an amount that the hands alone do not."""
    net = past.view.seats[past.seat].insurance_net_tenths
    if not net:
        return []
    return [language.say("insurance paid") if net > 0 else language.say("insurance lost")]


def _setting(past: PastRound, language: Language) -> list[str]:
    """The totals that decided it. A contest's hand says that instead, since what it paid was not chips."""
    if past.is_cup:
        return [language.say("weekly cup")]
    if past.row.tournament:
        return [language.say("duel") if past.row.is_duel else language.say("tournament")]
    if insurance := insurance_words(past, language):
        return insurance
    hand, *others = past.view.seats[past.seat].hands
    if others or hand.outcome not in _COMPARED:
        return []
    return [language.say("{total} vs {dealer}", total=hand.total, dealer=past.view.dealer_total)]
