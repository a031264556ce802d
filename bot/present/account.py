"""The notices about a player's own account: the daily chips, a break, and being forgotten."""

from bot.core.chips import in_tenths
from bot.present import markup, terms
from bot.present.language import Language
from bot.present.page import Page, Tone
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
    return Page(language.say("Daily bonus"), body, tone=Tone.WIN)


def break_choice(language: Language) -> Page:
    return Page(language.say("Take a break"), language.say("How long for? You will be asked to confirm."))


def break_question(length: str, language: Language) -> Page:
    say = language.say
    titles = {
        "day": say("Take a break for a day?"),
        "week": say("Take a break for a week?"),
        "month": say("Take a break for a month?"),
    }
    body = say(
        "You will not be able to play or collect chips in any server, even for 0. Open hands first play themselves "
        "out. **Nobody can lift a break early:** not you, and not an admin."
    )
    return Page(titles[length], body, tone=Tone.LOSS)


def break_begun(until: float, language: Language) -> Page:
    body = language.say("It ends {until}. Your chips and scores will be waiting.", until=markup.when(until, "f"))
    return Page(language.say("Your break has begun"), body)


def forget_question(language: Language) -> Page:
    body = language.say(
        "This deletes your id, name, chips, scores and drills, in every server. Your past rounds stay in the books "
        "with nothing that names you. Open hands first play themselves out. **It cannot be undone.**\n\n"
        "For {days} days the bot keeps only a keyed hash of your id. In that time you get no new starting chips, "
        "and a break or the day's limits still hold.",
        days=REMEMBERED_DAYS,
    )
    return Page(language.say("Delete your data?"), body, tone=Tone.LOSS)


def forgotten(complete: bool, language: Language) -> Page:
    say = language.say
    if complete:
        return Page(
            say("Your data is deleted"),
            say("A keyed hash of your id is all that remains, for {days} days.", days=REMEMBERED_DAYS),
        )
    return Page(
        say("Nearly done"), say("You have a seat in a shared round. The rest of your data goes as soon as it ends.")
    )


def cancelled(language: Language) -> Page:
    return Page(language.say("Cancelled"), language.say("Nothing was changed."), tone=Tone.EVEN)
