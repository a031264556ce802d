"""The weekly cup's invitation: its terms, before a player's first hand."""

from bot.core import tournament as rules
from bot.present import markup, terms
from bot.present.art.banner import trophy_scene
from bot.present.badge_words import new_badge_lines
from bot.present.language import Language
from bot.present.page import Page, Picture, paragraphs
from bot.present.podiums import NAME_LENGTH
from bot.service.game.contests.cup import Invitation


def invitation_page(invitation: Invitation, language: Language) -> Page:
    say, leader = language.say, invitation.leader
    offer = [
        say(
            "One free try: {hands} hands for {bet} each, from a stack of {stack}. The biggest stack wins the week.",
            hands=rules.CUP_HANDS,
            bet=rules.MIN_BET,
            stack=language.number(rules.CUP_STACK),
        ),
        say("No hints. It ends {when}.", when=markup.when(invitation.ends)),
    ]
    news = [to_beat(leader.name, leader.total_tenths, language)] if leader else []
    if invitation.last_week:
        place, players = map(language.number, invitation.last_week)
        news.append(say("Last week you were **#{place}** of {entrants}.", place=place, entrants=players))
        news += new_badge_lines(invitation.badges, language)
    return Page(say("This week's cup"), paragraphs(offer, news), medal_terms(language))


def invitation_picture(language: Language) -> Picture:
    drawn = language.drawn
    subtitle = f"{drawn.plural('{count} hand', '{count} hands', rules.CUP_HANDS)} · {drawn.say('one try')}"
    scene = trophy_scene(drawn.say("Weekly cup"), subtitle, 1, drawn, won=False)
    return Picture(scene.png(), language.say("A golden cup."))


def medal_terms(language: Language) -> str:
    """What a medal needs, however few have finished."""
    return language.say("Only a finished try wins a medal.")


def to_beat(name: str, stack_tenths: int, language: Language) -> str:
    """The best finished try."""
    shown = terms.name(name, language, NAME_LENGTH)
    return language.say("{name} leads with {stack}", name=shown, stack=language.chips(max(stack_tenths, 0)))
