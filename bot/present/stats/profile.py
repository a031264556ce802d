"""A player's profile, which `stats` opens on: chips, record, accuracy and trophies, in words and as a card."""

from itertools import zip_longest

from bot.present import terms
from bot.present.art.canvas.names import drawable
from bot.present.art.profile_card import CardFace, Figure, profile_scene
from bot.present.badge_words import titles
from bot.present.language import Language
from bot.present.page import Page, Picture, sentences
from bot.service.badges.catalogue import BADGES, Group
from bot.service.stats.player_stats import Profile
from bot.store.scores import Standing

_DASH = "\N{EN DASH}"


def profile_page(profile: Profile, language: Language) -> Page:
    """One fact to a line."""
    say, row = language.say, profile.standing
    chips = terms.chips(row.chips_tenths - profile.staked_tenths, profile.settings, language)
    if profile.staked_tenths:
        lines = [say("**{chips}**, and {staked} in play", chips=chips, staked=language.chips(profile.staked_tenths))]
    else:
        lines = [f"**{chips}**"]
    if row.wins + row.losses + row.ties:
        lines.append(terms.record(row.wins, row.losses, row.ties, language))
    else:
        lines.append(say("No hands played yet."))
    if (share := accuracy_of(row, digits=1)) is not None:
        moves, percent = row.decisions - row.hinted, language.percent(share)
        lines.append(
            language.plural(
                "{percent} accuracy over {count} move", "{percent} accuracy over {count} moves", moves, percent=percent
            )
        )
    trophies = [
        language.plural("{count} cup", "{count} cups", profile.cups) if profile.cups else "",
        language.plural("{count} podium", "{count} podiums", profile.podiums) if profile.podiums else "",
        language.plural("{count} badge", "{count} badges", len(profile.badges)) if profile.badges else "",
    ]
    lines.append(" · ".join(filter(None, trophies)))
    return Page(terms.plain_name(row.name, language), "\n".join(filter(None, lines)))


def profile_picture(profile: Profile, language: Language) -> Picture:
    """The card. Slow: give it to a worker."""
    alt = language.say("A player's card.")
    if profile.badges:
        alt = sentences(alt, language.say("Badges: {badges}", badges=", ".join(titles(profile.badges, language))))
    return Picture(profile_scene(card_face(profile, language.drawn), language.drawn).png(), alt)


def card_face(profile: Profile, language: Language) -> CardFace:
    """The card's words, in a language that can be drawn."""
    say, number, row = language.say, language.number, profile.standing
    chips_tenths, share = row.chips_tenths - profile.staked_tenths, accuracy_of(row, digits=0)
    chips = drawable(terms.plain_chips(chips_tenths, profile.settings, language))
    accuracy = _DASH if share is None else language.percent(share, 0)
    figures = (
        Figure(f"{number(row.wins)}{_DASH}{number(row.losses)}", say("WON{dash}LOST", dash=_DASH), 0.32),
        Figure(accuracy, say("ACCURACY"), 0.24),
        Figure(number(profile.cups), say("CUPS"), 0.21, "cup"),
        Figure(number(profile.podiums), say("PODIUMS"), 0.23, "podium"),
    )
    heading = say("BADGES {earned}/{all}", earned=len(profile.badges), all=len(BADGES))
    return CardFace(
        row.name, chips, chips_tenths, figures, heading, profile.badges, next_badges(profile), profile.style
    )


def next_badges(profile: Profile) -> list[str]:
    """Those yet to be earned, by turns from each group, since each begins with its easiest."""
    groups = [
        [each.name for each in BADGES if each.group is group and each.name not in profile.badges] for group in Group
    ]
    return [name for rank in zip_longest(*groups) for name in rank if name]


def accuracy_of(row: Standing, *, digits: int) -> float | None:
    """The share of moves without a hint that were right, if there have been any.

    It is rounded down to a percentage with so many `digits`, so that only a record with no miss says 100%.
    """
    unaided, steps = row.decisions - row.hinted, int(100 * 10**digits)
    return steps * row.correct // unaided / steps if unaided else None
