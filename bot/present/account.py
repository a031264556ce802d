"""The notices about a player's own account: the daily chips, a break, and being forgotten."""

from bot.core.chips import in_tenths
from bot.present import markup, terms
from bot.present.language import Language
from bot.present.page import Page, Tone, paragraphs
from bot.service.accounts.players import REMEMBERED_DAYS
from bot.service.news import Daily


def daily_page(daily: Daily, language: Language) -> Page:
    """What was collected, the new balance, and when there is more."""
    settings = daily.settings
    body = language.say(
        "You collected **{bonus}**.\nYou now have **{balance}**.\nMore comes {when}.",
        bonus=terms.chips(in_tenths(settings.daily_chips), settings, language),
        balance=terms.chips(daily.chips_tenths, settings, language),
        when=markup.when(daily.next_at),
    )
    return Page(language.say("Daily chips"), body, tone=Tone.WIN)


def break_choice(language: Language) -> Page:
    return Page(language.say("Take a break"), language.say("How long would you like?"))


def break_question(length: str, language: Language) -> Page:
    say = language.say
    titles = {
        "day": say("Take a break for a day?"),
        "week": say("Take a break for a week?"),
        "month": say("Take a break for a month?"),
    }
    body = say("No games and no daily chips, in any server. Open hands are finished for you.")
    warning = say("**Nobody can end it early,** not even an admin.")
    return Page(titles[length], paragraphs([body], [warning]), tone=Tone.LOSS)


def break_begun(until: float, language: Language) -> Page:
    body = language.say("It ends {until}. Your chips will be waiting. Take care!", until=markup.when(until, "f"))
    return Page(language.say("Your break has begun"), body)


def forget_question(language: Language) -> Page:
    say = language.say
    deleted = say("Your name, chips, scores and progress go, in every server. Past rounds stay, with no name on them.")
    kept = say(
        "For {days} days we keep a scrambled form of your id, so that breaks, limits and starting chips do not reset.",
        days=REMEMBERED_DAYS,
    )
    body = paragraphs([deleted], [kept], [say("**This cannot be undone.**")])
    return Page(say("Delete your data?"), body, tone=Tone.LOSS)


def forgotten(complete: bool, language: Language) -> Page:
    say = language.say
    if not complete:
        return Page(say("Nearly done"), say("You are still in a round with others. The rest goes when it ends."))
    body = say("The scrambled form of your id goes in {days} days. Thanks for playing!", days=REMEMBERED_DAYS)
    return Page(say("Your data is deleted"), body)


def cancelled(language: Language) -> Page:
    return Page(language.say("Cancelled"), language.say("Nothing was changed."), tone=Tone.EVEN)
