"""Style, under `stats`: picking a felt and a card back."""

from bot.core import Card, StackedShoe, deal
from bot.present.art.solo import solo_scene
from bot.present.badge_words import badge_words
from bot.present.language import Language
from bot.present.page import Page, Picture, paragraphs
from bot.service.badges.catalogue import UNLOCKED_BY
from bot.service.stats.player_stats import Profile
from bot.service.table_style import CardBack, Felt

_SAMPLE = tuple(map(Card.parse, ("KH", "7C", "QS", "9D")))


def choice_names(language: Language) -> dict[Felt | CardBack, str]:
    """What each felt and card back is called."""
    say = language.say
    return {
        Felt.GREEN: say("Green felt"),
        Felt.OCEAN: say("Ocean felt"),
        Felt.WINE: say("Wine felt"),
        Felt.VIOLET: say("Violet felt"),
        CardBack.RUBY: say("Ruby cards"),
        CardBack.SAPPHIRE: say("Sapphire cards"),
        CardBack.EMERALD: say("Emerald cards"),
        CardBack.ONYX: say("Onyx cards"),
    }


def style_page(own: Profile, language: Language) -> Page:
    """What is chosen, and the badge behind each choice that is still locked."""
    names, words = choice_names(language), badge_words(language)
    chosen = " · ".join(f"**{names[choice]}**" for choice in own.style)
    locked = [
        language.say("🔒 {choice}: earn {badge}", choice=name, badge=f"**{words[UNLOCKED_BY[choice]].title}**")
        for choice, name in names.items()
        if choice in UNLOCKED_BY and choice not in own.unlocked
    ]
    return Page(language.say("How your hands look"), paragraphs([chosen], locked))


def style_picture(own: Profile, language: Language) -> Picture:
    """A sample hand in the chosen style."""
    sample = deal([own.settings.min_bet], StackedShoe(_SAMPLE), rules=own.settings.rules)
    scene = solo_scene(sample.view(), own.standing.name, None, (), language.drawn, style=own.style)
    return Picture(scene.png(), language.say("A blackjack table."))
