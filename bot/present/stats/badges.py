"""Badges, under `stats`: those that a player has, and a page for each group that says how to get the rest."""

from bot.present import terms
from bot.present.art.profile_card import badge_sheet
from bot.present.badge_words import badge_words, titles
from bot.present.language import Language
from bot.present.page import Page, Picture, paragraphs
from bot.present.stats.profile import next_badges
from bot.present.stats.table_style import choice_names
from bot.service.badges.catalogue import BADGES, Group
from bot.service.stats.player_stats import Profile

_SUGGESTED = 2


def group_names(language: Language) -> dict[Group, str]:
    """Each group's name, for the buttons and the titles."""
    return {
        Group.CARDS: language.say_as("a group of badges", "Cards"),
        Group.SKILL: language.say_as("a group of badges", "Skill"),
        Group.STUDY: language.say_as("a group of badges", "Study"),
        Group.COMPANY: language.say_as("a group of badges", "Company"),
    }


def badges_page(profile: Profile, language: Language) -> Page:
    """Those earned, and the next to try."""
    say, words = language.say, badge_words(language)
    title = say("{earned} of {all} badges", earned=len(profile.badges), all=len(BADGES))
    if profile.standing.name:
        title = f"{terms.plain_name(profile.standing.name, language)} · {title}"
    earned = ["✓ " + ", ".join(titles(profile.badges, language))] if profile.badges else []
    suggested = [f"○ {words[name].how}" for name in next_badges(profile)[:_SUGGESTED]]
    closing = [say("**Next to try**"), *suggested] if suggested else [say("That is every one of them!")]
    return Page(title, paragraphs(earned, closing))


def group_page(profile: Profile, group: Group, language: Language) -> Page:
    """Each badge of a group, with how it is earned and what it unlocks."""
    members, words, lines = [each for each in BADGES if each.group is group], badge_words(language), []
    for badge in members:
        title, how = words[badge.name]
        gift = f" 🎁 {choice_names(language)[badge.unlocks]}" if badge.unlocks else ""
        lines += [f"{'✓' if badge.name in profile.badges else '○'} **{title}**{gift}", how]
    earned = sum(each.name in profile.badges for each in members)
    return Page(f"{group_names(language)[group]} · {earned}/{len(members)}", paragraphs(lines))


def badges_picture(profile: Profile, group: Group | None, language: Language) -> Picture:
    """One group with its titles, or else every badge. Slow: give it to a worker."""
    shown = [each.name for each in BADGES if group in (None, each.group)]
    scene = badge_sheet(shown, profile.badges, profile.style, titles(shown, language.drawn) if group else ())
    return Picture(scene.png(), language.say("Badges. Those that have been earned are in colour."))
