"""The sentences for refusals in a hand and at a table."""

from bot.core.chips import BadBet, BetProblem, in_tenths
from bot.core.rules import LIMITS, MAX_SEATS, BadLimit
from bot.present import markup, terms
from bot.present.language import Language
from bot.service import refusals as why


def of_hand(refusal: Exception, language: Language) -> str | None:
    say = language.say
    match refusal:
        case BadBet():
            return _bad_bet(refusal, language)
        case BadLimit():
            return say(
                "Pick a limit from {low} to {high}. You hit until your total is over it.",
                low=LIMITS[0],
                high=LIMITS[-1],
            )
        case why.NotYourHand(owner):
            return say(
                "This is {name}'s hand. Deal your own with `/blackjack start`.", name=terms.name(owner, language)
            )
        case why.NoSeat():
            return say("You have no seat in this round. Press **Join** to play the next.")
        case why.NotYourTurn(playing):
            return say("It is not your turn: {name} is playing.", name=terms.name(playing, language))
        case why.CannotAfford(cost, funds):
            return say(
                "That move costs {cost}, and you have {funds} left.",
                cost=language.chips(cost),
                funds=language.chips(funds),
            )
        case why.MoveNotAllowed(move):
            return say("**{move}** is not possible on this hand.", move=terms.move(move, language))
        case why.MovedOn():
            return say("The game had moved on, so that tap did nothing. It is up to date now.")
        case why.TimeRanOut():
            return say("Your time had run out, so I played that hand for you.")
        case why.HashReplaced(next_hash):
            return say(
                "Nothing was dealt: I have restarted, so your next hand has a new hash. Here it is, so pick a new "
                "seed. `{hash}`",
                hash=next_hash,
            )
        case why.HandAlreadyOpen():
            return say("You already had a hand open, so there is no new bet. Finish this one first.")
        case why.UnseenHandReturned():
            return say("Here is your earlier hand: Discord could not show it then. There is no new bet.")
        case why.LimitOnlyUpFront():
            return say("In this game, set a limit before the deal: `/blackjack start limit:16`.")
        case why.HintsOff():
            return say("Hints are off here. Press **Review** after the hand to see how you did.")
    return None


def _bad_bet(error: BadBet, language: Language) -> str:
    say = language.say
    low, high, funds = (
        language.number(error.minimum),
        language.number(error.maximum),
        language.chips(error.funds_tenths),
    )
    if error.funds_tenths < in_tenths(error.minimum):
        return say(
            "You have {funds}, and bets run from {low} to {high}. Bet 0 to play for fun.",
            funds=funds,
            low=low,
            high=high,
        )
    match error.problem:
        case BetProblem.UNREADABLE:
            return say(
                "Bet a whole number from {low} to {high}, or 0 for fun. `2.5k`, `half` and `all` work too.",
                low=low,
                high=high,
            )
        case BetProblem.TOO_SMALL:
            return say(
                "That bet is too small. You have {funds}. Bet from {low} to {high}, or 0 for fun.",
                funds=funds,
                low=low,
                high=high,
            )
        case BetProblem.TOO_BIG:
            return say("That bet is too big. Bet from {low} to {high}, or 0 for fun.", low=low, high=high)
        case BetProblem.TOO_FEW_CHIPS:
            return say(
                "You have {funds}, so try a smaller bet. Bets run from {low} to {high}.",
                funds=funds,
                low=low,
                high=high,
            )


def of_table(refusal: Exception, language: Language) -> str | None:
    say = language.say
    match refusal:
        case why.TableClosed():
            return say("That table has closed. Open another with `/blackjack table`.")
        case why.TableFull():
            return say(
                "The table is full: all {seats} seats are taken. Play your own hand with `/blackjack start`, "
                "or open a `/blackjack table` in another channel.",
                seats=MAX_SEATS,
            )
        case why.OtherGame(mode):
            return say(
                "This channel's table plays `{game}`, so nothing was staked. Press **Join** to play that, "
                "or open a table in another channel.",
                game=mode.value,
            )
        case why.MissedTheDeal():
            return say("You just missed that deal, but you have a seat. Press **Join** to play the next round.")
        case why.StillPlaying():
            return say("You are in this round. Press **Join** again once it is over.")
        case why.InsuranceMissed():
            return say("Time ran out, so insurance was declined. The hand is still yours.")
        case why.JoinToDeal():
            return say("Press **Join** first. Only those who play the next round can call for its cards.")
        case why.AlreadyDealt(bet):
            return say("The cards had already been dealt, so your bet of {bet} stands.", bet=language.number(bet))
        case why.BetChanged(last, bet):
            return say(
                "Your last bet of {last} is no longer possible, so you are in for {bet}.",
                last=language.number(last),
                bet=language.number(bet),
            )
        case why.NotSeated():
            return say("You are not seated at this table, so there is nothing to leave.")
        case why.NobodySeated():
            return say("Nobody has a bet down. Press **Join** first.")
        case why.NotTheHost(host):
            return say(
                "Only {name} or an admin can deal early. Otherwise the cards come by themselves.",
                name=terms.name(host, language),
            )
        case why.SeatsHeld(names, until):
            return language.plural(
                "Last call for {names}, who still has a seat. Cards come {when}.",
                "Last call for {names}, who still have seats. Cards come {when}.",
                len(names),
                names=", ".join(terms.name(each, language) for each in names),
                when=markup.when(until),
            )
    return None
