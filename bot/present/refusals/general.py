"""The sentences for refusals that any command can meet: the bot's own troubles, and who may play."""

from bot.present import markup
from bot.present.language import Language
from bot.service import refusals as why


def of_bot(refusal: Exception, language: Language) -> str | None:
    say = language.say
    match refusal:
        case why.Busy():
            return say("The casino is very busy, so that did not go through. Try again in a moment.")
        case why.WorkerTimedOut():
            return say("Sorry, that took me too long. Try again in a moment.")
        case why.TooFast():
            return say("That was too fast for me! Wait a moment, then try again.")
        case why.Restarting():
            return say("I am restarting. Your game will wait, so try again in a moment.")
        case why.CannotSave():
            return say("I cannot save right now, so nothing was changed. Your chips are safe. Try again in a moment.")
        case why.OutcomeUnknown():
            return say("I am not sure that went through. Your chips are safe. Try again in a moment to see.")
        case why.NotShown():
            return say("Discord could not show that, but what you did is saved. Try again to see it.")
        case why.Unexpected():
            return say(
                "Something went wrong, sorry. Your chips are safe, and `/blackjack start` brings back an open hand."
            )
        case why.FormTooSlow():
            return say("That took too long to open. Press the button again.")
        case why.OutdatedButton():
            return say("That button no longer works. Type the command again, or `/blackjack start` for a hand.")
        case why.NotYourQuestion():
            return say("That question was for someone else. Type the command to get your own.")
        case why.NotAChoice():
            return say("I do not know that choice. Pick one from the list.")
        case why.AmbiguousAmount(typed):
            return say(
                "I can read “{typed}” in two ways. Use plain digits, like 1500.",
                typed=markup.safe(typed),
            )
        case why.RoundSetAside(round_id):
            return say(
                "Sorry, round {round} is damaged. Your bet is safe: ask whoever hosts the bot to return it. Play "
                "on with `/blackjack start`.",
                round=round_id,
            )
    return None


def of_access(refusal: Exception, language: Language) -> str | None:
    say = language.say
    match refusal:
        case why.OthersArePrivate():
            return say("Seeing others' stats needs a server that I am in. Here you can see only your own stats.")
        case why.NeedsServer():
            return say("That needs a server that I am in. Here, play a hand with `/blackjack start`.")
        case why.OnBreak(until):
            return say("You are on a break until {until}. Take care!", until=markup.when(until, "f"))
        case why.AccountPending("forget"):
            return say("Your data will be deleted when your round ends. Try again after that.")
        case why.AccountPending():
            return say("Your fresh start comes when your round ends. Try again after that.")
        case why.Barred():
            return say("An admin has barred you from blackjack here. Your chips are safe.")
        case why.AccountTooNew(days, until):
            return language.plural(
                "To play here, your Discord account must be {count} day old. You can play {when}.",
                "To play here, your Discord account must be {count} days old. You can play {when}.",
                days,
                when=markup.when(until),
            )
        case why.SeasonStarting():
            return say("A new season is being set up here. Try again in a moment.")
        case why.PlayClosed():
            return say("Blackjack is closed here for now. Ask an admin to look at `/blackjack-admin settings`.")
        case why.WrongChannel(allowed):
            return say("We play in {channels}. See you there!", channels=markup.channels(allowed))
        case why.MissingRole(allowed):
            return say("You need one of these roles to play: {roles}.", roles=markup.roles(allowed))
        case why.CapReached(rounds, until):
            return language.plural(
                "That is all for today: the cap here is {count} round. Play again {when}.",
                "That is all for today: the cap here is {count} rounds. Play again {when}.",
                rounds,
                when=markup.when(until),
            )
        case why.DailyChipsWaiting():
            return say("You have run out, but your **Daily chips** are waiting.")
        case why.NoDailyChips():
            return say("There are no daily chips here. You can always play for fun: `/blackjack start bet:0`.")
        case why.DailyCollected(until):
            return say("You have already collected today. There will be more {when}.", when=markup.when(until))
    return None
