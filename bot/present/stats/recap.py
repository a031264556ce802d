"""The weekly recap: the cup's podium, the sharpest player, the rarest public hand, and how many played."""

from datetime import UTC, datetime, timedelta

from bot.core.medals import MEDAL_PLACES
from bot.core.rare_hands import Feat, RareHand
from bot.present import markup, terms
from bot.present.art.podium import Step
from bot.present.art.recap import Honour, recap_scene
from bot.present.language import Language
from bot.present.page import Page, Picture, Tone, paragraphs
from bot.present.podiums import NAME_LENGTH, more_tied, podium_lines
from bot.service.stats.recap import Recap
from bot.store.periods import week_began

_CARDS_BESIDE_WORDS = 3  # More would wrap on a phone.


def recap_page(recap: Recap, language: Language) -> Page:
    say, honours = language.say, []
    if recap.sharpest:
        honours.append("🎯 " + say("Sharpest: {name}", name=terms.name(recap.sharpest.name, language, NAME_LENGTH)))
    if recap.rarest:
        name, hand = recap.rarest
        honours.append("✨ " + say("Rarest hand: {name}", name=terms.name(name, language, NAME_LENGTH)))
        gap = " " if len(hand.cards) <= _CARDS_BESIDE_WORDS else "\n"
        honours.append(f"{markup.DETAIL}{_feat(hand, language)}{gap}{markup.cards(hand.cards)}")
    podium = podium_lines(recap.podium, language) if recap.podium else []
    body = paragraphs(podium, honours, [say("A new cup is open.")])
    return Page(_title(recap, language), body, _turnout(recap, language), Tone.WIN)


def recap_picture(recap: Recap, language: Language) -> Picture:
    drawn, podium, honours = language.drawn, recap.podium, []
    placed = podium.placed if podium else ()
    steps = [Step(each.place, each.name, drawn.chips(each.figure_tenths)) for each in placed[:MEDAL_PLACES]]
    if recap.sharpest:
        honours.append(Honour(drawn.say("SHARPEST PLAYER"), recap.sharpest.name))
    if recap.rarest:
        honours.append(Honour(drawn.say("RAREST HAND"), recap.rarest[0], recap.rarest[1].cards))
    left_out = len(placed) - len(steps) + (podium.left_out if podium else 0)
    subtitle = " · ".join([_turnout(recap, drawn), *more_tied(left_out, drawn)])
    if steps:
        title = drawn.say("Weekly cup")
    else:
        title = drawn.say("RAREST HAND") if recap.rarest else drawn.say("The week at the casino")
    picture = recap_scene(title, subtitle, steps, honours, drawn).png()
    return Picture(picture, language.say("A poster of the week's results, which the text gives in full."))


def _title(recap: Recap, language: Language) -> str:
    winners = [each.name for each in recap.podium.placed if each.place == 1] if recap.podium else []
    if len(winners) > 1:
        return language.say("The weekly cup ends in a tie!")
    if winners and (name := markup.safe(winners[0])):
        return language.say("{name} wins the weekly cup!", name=name)
    return language.say("The week at the casino")


def _turnout(recap: Recap, language: Language) -> str:
    monday = datetime.fromtimestamp(week_began(recap.week), UTC).date()
    players = language.plural("{count} player", "{count} players", recap.players)
    return f"{language.days(monday, monday + timedelta(days=6))} · {players}"


def _feat(hand: RareHand, language: Language) -> str:
    say, cards = language.say, len(hand.cards)
    match hand.feat:
        case Feat.TWENTY_ONE:
            return language.number(21)
        case Feat.BLACKJACK:
            return say("Blackjack")
        case Feat.SUITED_BLACKJACK:
            return say("Suited blackjack")
        case Feat.LONG:
            return language.plural("{count} card, no bust", "{count} cards, no bust", cards)
        case Feat.LONG_TWENTY_ONE:
            return language.plural("21 in {count} card", "21 in {count} cards", cards)
        case Feat.SIX_SEVEN_EIGHT:
            return "6-7-8"
        case Feat.THREE_SEVENS:
            return say("Three sevens")
