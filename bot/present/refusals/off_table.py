"""The sentences for refusals away from the table: in learning, in stats, and to admins."""

from bot.core.chips import MAX_CHIPS
from bot.present import markup, terms
from bot.present.language import Language
from bot.present.refusals.balance_file import bad_file_text
from bot.service import refusals as why
from bot.service.management.balance_file import BadFile


def of_learning(refusal: Exception, language: Language) -> str | None:
    say = language.say
    match refusal:
        case why.QuestionPassed():
            return say("That question had passed, so it did not count. Try the one that is there now.")
        case why.NewRulesWait():
            return say("Finish this hand first. Your new rules begin with the next.")
        case why.UnreadableHand():
            return say(
                "Give me your hand and the dealer's card, like `/blackjack chart hand:A7 up:9`. "
                "A hand can also be `8 8`, `K,6`, `soft 18` or `16`."
            )
        case why.ImpossibleHand():
            return say("No hand like that has a move to make. Try one like `/blackjack chart hand:A7 up:9`.")
        case why.ChallengeTaken(until):
            return say("You have used today's try. The next challenge comes {when}.", when=markup.when(until))
        case why.YesterdaysTryFirst():
            return say("This is yesterday's challenge. Finish it, and then `/blackjack challenge` has today's.")
        case why.ChallengeOver():
            return say("That challenge is over. `/blackjack challenge` has today's.")
    return None


def of_stats(refusal: Exception, language: Language) -> str | None:
    say = language.say
    match refusal:
        case why.NotYourRound():
            return say("You can review only your own finished rounds. They are in `/blackjack history`.")
        case why.StatementIsPrivate():
            return say("Only that player and admins can see this. Yours is under `/blackjack stats`.")
        case why.SharedEnough(most, next_at):
            return say("You can share {most} hands a day. The next is {when}.", most=most, when=markup.when(next_at))
        case why.AlreadyShared():
            return say("You have already shared this result.")
    return None


def of_admin(refusal: Exception, language: Language) -> str | None:
    say, most = language.say, language.number(MAX_CHIPS)
    match refusal:
        case why.NotAnAdmin():
            return say("You need the Manage Server permission for that.")
        case why.BotsDoNotPlay():
            return say("Bots do not play. Choose a member.")
        case why.BadGrant(0):
            return say("Give from 1 to {most}. They have none to take, apart from bets in play.", most=most)
        case why.BadGrant(most_taken):
            return say(
                "Give from 1 to {most}, or take from -1 to -{taken}. Bets in play stay put.",
                most=most,
                taken=language.number(most_taken),
            )
        case why.ReasonTooLong(longest):
            return say("Keep the reason to {longest} characters.", longest=longest)
        case why.PlayerPending(name):
            return say(
                "Not yet: {name}'s chips are about to be reset or deleted. Try again when their round ends.",
                name=terms.name(name, language),
            )
        case why.AlreadyReset():
            return say("That reset has already been done. Use `/blackjack-admin reset` for another.")
        case why.NeverPlayed():
            return say("That member has not played here, so there is nothing to reset.")
        case why.AlreadyBarred():
            return say("That member is barred already. `/blackjack-admin unbar` lets them back.")
        case why.NotBarred():
            return say("That member is not barred, so nothing was changed.")
        case why.AlreadyClosed():
            return say("Those games have already ended, so nothing was changed.")
        case why.BadTime(typed):
            return say("I cannot read “{typed}” as a time. Write it like `20:00` or `8pm`.", typed=markup.safe(typed))
        case why.BadZone(typed):
            return say(
                "I do not know the time zone “{typed}”. Type a city and pick from the list, like `Europe/Berlin`.",
                typed=markup.safe(typed),
            )
        case why.CannotMentionEveryone():
            return say("I do not ping a whole server. Choose a role for those who want the call, or leave it out.")
        case why.NothingToClose():
            return say("This channel has no open table, duel or tournament.")
        case why.ImportUnderWay():
            return say("Balances are still being imported here. Try again in a minute.")
        case why.ImportExpired():
            return say("That preview has expired. Run `/blackjack-admin import` again.")
        case why.DownloadFailed():
            return say("I could not fetch the file, so nothing was imported. Attach it again.")
        case BadFile():
            return bad_file_text(refusal, language)
    return None
