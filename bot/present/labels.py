"""The words on buttons and forms. Moves are in `terms`."""

from functools import lru_cache

from bot.core.rules import LIMITS
from bot.present.language import Language
from bot.service.settings import Settings


class Labels:
    """The label of every button and form, in one language."""

    def __init__(self, language: Language) -> None:
        self.hint = language.say("Hint")
        self.set_limit = language.say("Set limit")
        self.less = language.say("Less")
        self.more = language.say("More")
        self.bet = language.say("Bet…")
        self.rules = language.say("Rules")
        self.daily = language.say("Daily chips")
        self.review = language.say("Review")
        self.why = language.say("Why?")
        self.proof = language.say("Proof")
        self.badges = language.say("Badges")
        self.style = language.say("Style")
        self.details = language.say("Details")
        self.fairness = language.say("Fairness")
        self.check_it = language.say("Check it yourself")
        self.moves = language.say("Moves")
        self.commands = language.say("Commands")
        self.other_games = language.say("Other games")
        self.fine_print = language.say("Fine print")
        self.chips = language.say("Chips")
        self.history = language.say("History")
        self.indexes = language.say("Indexes")
        self.whole_chart = language.say("Whole chart")
        self.as_text = language.say("Show as text")
        self.as_picture = language.say("Show as picture")
        self.join = language.say("Join")
        self.leave = language.say("Leave")
        self.deal = language.say("Deal")
        self.accept = language.say("Accept")
        self.decline = language.say("Decline")
        self.next_hand = language.say("Next hand")
        self.rematch = language.say("Rematch")
        self.enter = language.say("Enter")
        self.withdraw = language.say("Withdraw")
        self.start = language.say("Start")
        self.play = language.say("Play")
        self.table = language.say("Table")
        self.challenge = language.say("Challenge")
        self.cup = language.say("Cup")
        self.standings = language.say("Standings")
        self.cup_standings = language.say("Cup standings")
        self.own_result = language.say("My result")
        self.test_again = language.say("New test")
        self.chart = language.say("Chart")
        self.refill = language.say("Refill")
        self.share = language.say("Share")
        self.back = language.say("Back")
        self.previous = language.say("Previous")
        self.next = language.say("Next")
        self.confirm = language.say("Confirm")
        self.cancel = language.say("Cancel")
        self.breaks = {"day": language.say("A day"), "week": language.say("A week"), "month": language.say("A month")}
        self.bet_field = language.say("Your bet")
        self.limit_title = language.say("Set a limit")
        self.limit_field = language.say("Hit while my total is this or under")
        self.limit_range = number_range(LIMITS[0], LIMITS[-1], language)
        self.optional_limit_field = language.say("Limit (empty to play it yourself)")


@lru_cache(maxsize=32)
def labels(language: Language) -> Labels:
    return Labels(language)


def deal_label(bet: int, language: Language) -> str:
    """Deal, with what it stakes."""
    return language.say("Deal {bet}", bet=language.number(bet)) if bet else labels(language).deal


def number_range(low: int, high: int, language: Language) -> str:
    return language.say("{low} to {high}", low=language.number(low), high=language.number(high))


def bet_range(settings: Settings, language: Language) -> str:
    low, high = language.number(settings.min_bet), language.number(settings.max_bet)
    return language.say("{low} to {high}, half, all or 0", low=low, high=high)


def bet_suggestion(typed: str, bet: int, language: Language) -> str:
    """A suggested bet's label. `parse_bet` reads a label too, so what it explains goes in brackets at the end."""
    if not bet:
        return f"{typed} ({language.say('just for fun')})"
    return f"{typed} ({language.number(bet)})" if typed in ("half", "all", "max", "min") else language.number(bet)
