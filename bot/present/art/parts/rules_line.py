"""The house rules that matter most to strategy, in one line."""

from bot.core import Rules
from bot.present.language import Language


def rules_line(rules: Rules, language: Language) -> str:
    say = language.say
    parts = (
        language.plural("{count} deck", "{count} decks", rules.decks),
        say("Dealer hits soft 17") if rules.dealer_hits_soft_17 else say("Dealer stays on soft 17"),
        say("Dealer peeks") if rules.peek else say("No peek"),
    )
    return " · ".join(parts)
