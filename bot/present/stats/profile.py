"""A player's profile, which `stats` opens on: chips, record and accuracy."""

from bot.present import markup, terms
from bot.present.language import Language
from bot.present.page import Page
from bot.service.stats.player_stats import Profile
from bot.store.scores import Standing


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
    if (share := accuracy_of(row)) is not None:
        moves, percent = row.decisions - row.hinted, language.percent(share)
        lines.append(
            language.plural(
                "{percent} accuracy over {count} move", "{percent} accuracy over {count} moves", moves, percent=percent
            )
        )
    return Page(title_name(row.name, language), "\n".join(lines))


def accuracy_of(row: Standing) -> float | None:
    """The share of moves without a hint that were right, if there have been any."""
    unaided = row.decisions - row.hinted
    return row.correct / unaided if unaided else None


def title_name(name: str, language: Language) -> str:
    """A player's name, for a title."""
    return markup.safe(name) or language.say("Someone")
