"""What an admin is asked before something that cannot be undone, and told after each command."""

from bot.core.chips import in_tenths
from bot.present import markup, terms
from bot.present.language import Language
from bot.present.page import Page, Tone, paragraphs
from bot.service.management.admin import LONGEST_REASON, OpenGames
from bot.service.settings import Settings
from bot.store.accounts import Account
from bot.store.admin_log import AdminEntry


def chips_changed(entry: AdminEntry, settings: Settings, language: Language) -> Page:
    say, amount = language.say, language.chips(abs(entry.amount_tenths))
    balance = terms.chips(entry.balance_tenths, settings, language)
    deed = (
        say("You gave {amount}.", amount=amount)
        if entry.amount_tenths > 0
        else say("You took {amount}.", amount=amount)
    )
    title = say("{name} now has {chips}", name=terms.plain_name(entry.player_name, language), chips=balance)
    return Page(title, f"{deed}\n{_reason(entry, language)}".strip())


def barred(entry: AdminEntry, language: Language) -> Page:
    say = language.say
    effect = say("They keep their chips. `/blackjack-admin unbar` lets them back.")
    title = say("{name} is barred", name=terms.plain_name(entry.player_name, language))
    return Page(title, f"{effect}\n{_reason(entry, language)}".strip())


def unbarred(entry: AdminEntry, language: Language) -> Page:
    title = language.say("{player} may play again", player=terms.plain_name(entry.player_name, language))
    return Page(title, language.say("They are back on the boards too."))


def close_question(games: OpenGames, language: Language) -> Page:
    say, lines = language.say, []
    if games.table:
        lines.append(say("The table closes. Open hands play themselves, and bets not yet dealt go back."))
    if games.newest_duel:
        lines.append(say("Duels end with no result."))
    if tournament := games.tournament:
        lines.append(say("The tournament is called off, with no winner."))
        if tournament.buy_in:
            buy_in = terms.chips(in_tenths(tournament.buy_in), tournament.settings, language)
            lines.append(say("Every buy-in of {chips} goes back.", chips=buy_in))
    return question(say("End this channel's games?"), lines, language)


def closed(language: Language) -> Page:
    return Page(language.say("This channel's games are closed"), language.say("Anyone can open a new one."))


def reset_question(account: Account, settings: Settings, language: Language) -> Page:
    say = language.say
    before = language.chips(account.chips_tenths + account.staked_tenths)
    lines = [
        say("{before} → **{chips}**, and no score.", before=before, chips=_starting_chips(settings, language)),
        say("Their open hands play themselves, and they lose any place in a tournament or the cup."),
    ]
    return question(say("Start {name} afresh?", name=terms.plain_name(account.name, language)), lines, language)


def player_reset(account: Account, complete: bool, language: Language) -> Page:
    say, name = language.say, terms.plain_name(account.name, language)
    if complete:
        return Page(say("{player} started afresh", player=name), say("Their past rounds stay in the history."))
    return Page(say("{name} will start afresh", name=name), say("That happens as soon as their shared round ends."))


def season_question(settings: Settings, language: Language) -> Page:
    say = language.say
    lines = [
        say("Everyone goes back to **{chips}**, with no score.", chips=_starting_chips(settings, language)),
        say("Open hands play themselves, and tournaments are called off."),
    ]
    return question(say("Start season {season}?", season=settings.season + 1), lines, language)


def season_begun(settings: Settings, complete: bool, language: Language) -> Page:
    say, chips = language.say, _starting_chips(settings, language)
    if complete:
        body = say("Everyone starts with {chips}.", chips=chips)
    else:
        body = say(
            "Everyone is being set to {chips}. That takes a moment, and then play resumes by itself.", chips=chips
        )
    return Page(say("Season {season} has begun", season=settings.season), body)


def question(title: str, lines: list[str], language: Language) -> Page:
    """A question whose Confirm cannot be undone."""
    return Page(title, paragraphs(lines, [language.say("**It cannot be undone.**")]), tone=Tone.LOSS)


def _reason(entry: AdminEntry, language: Language) -> str:
    """The admin's reason, or nothing if they gave none."""
    reason = markup.safe(entry.reason, LONGEST_REASON)
    return reason and language.say("Reason: {reason}", reason=reason)


def _starting_chips(settings: Settings, language: Language) -> str:
    return terms.chips(in_tenths(settings.starting_chips), settings, language)
