"""The words for each house rule: its name on the panel, and the sentence that `rules` gives it."""

from typing import NamedTuple

from bot.coach.edge import house_edge
from bot.core import Mode, Rules
from bot.present.language import Language


class RuleWords(NamedTuple):
    label: str
    sentence: str


def rule_words(rules: Rules, language: Language) -> dict[str, RuleWords]:
    say = language.say
    return {
        "decks": RuleWords(say("Decks"), language.plural("{count} deck.", "{count} decks.", rules.decks)),
        "dealer_hits_soft_17": RuleWords(
            say("Hits soft 17"),
            say("The dealer hits soft 17.") if rules.dealer_hits_soft_17 else say("The dealer stays on soft 17."),
        ),
        "blackjack_pays": RuleWords(say("Blackjack pays"), say("Blackjack pays {odds}.", odds=rules.blackjack_pays)),
        "double_after_split": RuleWords(
            say("Double after split"),
            say("You may double after a split.") if rules.double_after_split else say("No double after a split."),
        ),
        "surrender": RuleWords(
            say("Surrender"), say("Surrender returns half the bet.") if rules.surrender else say("No surrender.")
        ),
    }


def edge_words(mode: Mode, rules: Rules, language: Language) -> str:
    edge = house_edge(mode, rules)
    percent = language.percent(edge, 2)
    return language.say("{percent} (favours the player)", percent=percent) if edge < 0 else percent
