"""The sentences for refusals in a duel, a tournament and the weekly cup."""

from bot.core import tournament
from bot.present import markup, terms
from bot.present.language import Language
from bot.service import refusals as why


def of_duel(refusal: Exception, language: Language) -> str | None:
    say = language.say
    match refusal:
        case why.DuelNeedsTwo():
            return say("A duel takes two. Choose a friend, or play the dealer with `/blackjack start`.")
        case why.DuelNeedsCompany():
            return say("Only you and I are here. Challenge your friend in a channel or a chat that you share.")
        case why.OneDuelAtATime():
            return say("One duel at a time: finish yours, or wait for the answer to your challenge.")
        case why.ChallengedAlready(name):
            return say("{name} has just challenged you. Press **Accept** to play.", name=terms.name(name, language))
        case why.ChallengedLately(name, until):
            return say(
                "{name} did not take up your last challenge. You can ask again {when}.",
                name=terms.name(name, language),
                when=markup.when(until),
            )
        case why.CannotBeChallenged(name):
            return say("{name} cannot take a challenge right now. Try someone else.", name=terms.name(name, language))
        case why.NotYourChallenge(rival):
            return say("Only {name} can answer this challenge.", name=terms.name(rival, language))
        case why.NotYourDuel():
            return say("This duel is not yours. Start your own with `/blackjack duel`.")
    return None


def of_tournament(refusal: Exception, language: Language) -> str | None:
    say = language.say
    match refusal:
        case why.BuyInNeedsAdmin():
            return say("A buy-in needs the Manage Server permission. Leave it out for a free tournament.")
        case why.TournamentAlreadyOpen():
            return say("This channel already has a tournament, so your options were not used.")
        case why.TournamentFull():
            return say("This tournament is full, at {most} entrants.", most=tournament.ENTRANTS[-1])
        case why.CannotAffordBuyIn(buy_in, funds):
            return say(
                "The buy-in is {buy_in}, and you have {funds}, so you were not entered.",
                buy_in=language.number(buy_in),
                funds=language.chips(funds),
            )
        case why.SignUpOver():
            return say("The sign-up is over, so nobody can withdraw.")
        case why.TooLateToEnter():
            return say("It is too late to enter this one. `/blackjack start` deals you a hand of your own.")
        case why.NeedsTwo():
            return say("It needs two to start. Ask a friend to press **Enter**.")
        case why.NotEntered(may_enter=True):
            return say("You are not in this tournament yet. Press **Enter** first.")
        case why.NotEntered():
            return say("You are not in this tournament. Play your own hand with `/blackjack start`.")
        case why.GameNightStartsItself():
            return say("Game night starts by itself, on time. Only an admin can start it early.")
        case why.NotTheOpener():
            return say("Only whoever opened the tournament, or an admin, can start it early.")
        case why.NoHandsLeft():
            return say("You have no hands left to play here.")
        case why.NoHintsInTournament():
            return say("No hints in this game! Press **Review** after the hand to see how you did.")
        case why.BadTournamentBet(most):
            return say("Bet a whole number from {low} to {high}.", low=tournament.MIN_BET, high=most)
    return None


def of_cup(refusal: Exception, language: Language) -> str | None:
    say = language.say
    match refusal:
        case why.CupOver():
            return say("That week's cup is over. `/blackjack cup` has this week's.")
        case why.CupTryUsed(until):
            return say("You have had this week's try. The next cup begins {when}.", when=markup.when(until))
        case why.TooNewForCup(until):
            return say(
                "Your Discord account was made this week, so your first cup is the next one. It begins {when}.",
                when=markup.when(until),
            )
    return None
