"""The words for each house rule: its name on the panel, and the sentence that `rules` gives it."""

from typing import NamedTuple

from bot.coach.edge import house_edge
from bot.core import Mode, Rules
from bot.core.house_rules import PRESETS
from bot.present.language import Language
from bot.present.page import sentences


class RuleWords(NamedTuple):
    """A house rule's label, and its sentence."""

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
            language.say_as("house rule", "Surrender"),
            say("Surrender returns half the bet.") if rules.offers_surrender else say("No surrender."),
        ),
        "double_on": RuleWords(
            say("Double on"),
            say("Double on any two cards.")
            if rules.double_on == "any"
            else say(
                "Double only on hard {low} to {high}.", low=rules.doubling_totals[0], high=rules.doubling_totals[-1]
            ),
        ),
        "resplit_aces": RuleWords(
            say("Resplit aces"),
            say("Aces may be split again.") if rules.resplit_aces else say("Aces are split only once."),
        ),
        "peek": RuleWords(
            say("Dealer peeks"),
            say("The dealer peeks for blackjack.")
            if rules.peek
            else say("The dealer does not peek, so a dealer blackjack takes doubles and splits too."),
        ),
    }


def preset_names(language: Language) -> dict[str, str]:
    say = language.say
    return {
        "strip": say("Vegas Strip"),
        "atlantic": say("Atlantic City"),
        "downtown": say("Downtown"),
        "single": say("Single deck"),
        "common": language.say_as("a casino's rules", "Common"),
        "european": say("European"),
    }


def edge_words(mode: Mode, rules: Rules, language: Language) -> str:
    edge = house_edge(mode, rules)
    percent = language.percent(edge, 2)
    return language.say("{percent} (favours the player)", percent=percent) if edge < 0 else percent


def preset_name(rules: Rules, language: Language) -> str | None:
    """The name of the preset that has exactly these rules."""
    return next((name for key, name in preset_names(language).items() if PRESETS[key] == rules), None)


def rules_in_brief(rules: Rules, language: Language) -> str:
    """A preset's name, or else the decks and whatever is unusual."""
    if preset := preset_name(rules, language):
        return language.say("Rules: {preset}", preset=preset)
    usual = rule_words(Rules(), language)
    words = rule_words(rules, language).items()
    return sentences(*(each.sentence for key, each in words if key == "decks" or each != usual[key]))


def key_rules_line(rules: Rules, language: Language) -> str:
    """The house rules that matter most to strategy, in one line."""
    say = language.say
    parts = (
        language.plural("{count} deck", "{count} decks", rules.decks),
        say("Dealer hits soft 17") if rules.dealer_hits_soft_17 else say("Dealer stays on soft 17"),
        say("Dealer peeks") if rules.peek else say("No peek"),
    )
    return " · ".join(parts)
