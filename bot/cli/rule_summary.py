"""The house rules in one line, so that the output says what a preset and its flags came to."""

from bot.core import Rules


def summary(rules: Rules) -> str:
    listed = ", ".join(
        (
            "1 deck" if rules.decks == 1 else f"{rules.decks} decks",
            "dealer hits soft 17" if rules.dealer_hits_soft_17 else "dealer stays on soft 17",
            f"blackjack pays {rules.blackjack_pays}",
            "double on any two cards" if rules.double_on == "any" else f"double on hard {rules.double_on}",
            "double after split" if rules.double_after_split else "no double after split",
            "resplit aces" if rules.resplit_aces else "no resplit of aces",
            "surrender" if rules.offers_surrender else "no surrender",
            "dealer peeks" if rules.peek else "no peek",
        )
    )
    return f"Rules: {listed}."
