"""The options of the house rules' menus, each with the house edge that it would give."""

from dataclasses import replace

from bot.core import Mode, Rules
from bot.core.house_rules import HOUSE_RULES, PRESETS
from bot.present.house_rules import edge_words, preset_names
from bot.present.language import Language
from bot.present.page import Choice
from bot.service.settings import spelled

# A message has five rows and a menu fills one, so the rules take two pages.
DEALER_RULES = ("decks", "dealer_hits_soft_17", "blackjack_pays", "peek")
MOVE_RULES = tuple(name for name in HOUSE_RULES if name not in DEALER_RULES)


def edge_line(mode: Mode, rules: Rules, language: Language) -> str:
    return language.say("House edge: {edge}", edge=edge_words(mode, rules, language))


def custom_rules(language: Language) -> str:
    """What stands in for a preset's name when the rules match none."""
    return language.say("Custom rules")


def preset_choices(rules: Rules, language: Language) -> list[Choice]:
    """The presets. None is chosen if these rules match none."""
    return [
        Choice(key, name, edge_line(Mode.CASINO, PRESETS[key], language), PRESETS[key] == rules)
        for key, name in preset_names(language).items()
    ]


def rule_choices(name: str, rules: Rules, language: Language) -> list[Choice]:
    """One rule's values, with the other rules as they are."""
    variants = {spelled(value): replace(rules, **{name: value}) for value in HOUSE_RULES[name].values}
    return [
        Choice(value, _labels(variant, language)[name], edge_line(Mode.CASINO, variant, language), variant == rules)
        for value, variant in variants.items()
    ]


def _labels(rules: Rules, language: Language) -> dict[str, str]:
    """A closed menu shows only its chosen option, so each label names its rule."""
    say, totals = language.say, rules.doubling_totals
    return {
        "decks": language.plural("{count} deck", "{count} decks", rules.decks),
        "dealer_hits_soft_17": say("Dealer hits soft 17")
        if rules.dealer_hits_soft_17
        else say("Dealer stays on soft 17"),
        "blackjack_pays": say("Blackjack pays {odds}", odds=rules.blackjack_pays),
        "peek": say("Dealer peeks for blackjack") if rules.peek else say("No peek, and no surrender"),
        "double_after_split": say("Double after split") if rules.double_after_split else say("No double after split"),
        "surrender": say("Surrender allowed") if rules.surrender else say("No surrender"),
        "double_on": say("Double on any two cards")
        if rules.double_on == "any"
        else say("Double on {low} to {high} only", low=totals[0], high=totals[-1]),
        "resplit_aces": say("Aces split again") if rules.resplit_aces else say("Aces split only once"),
    }
