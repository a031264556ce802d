"""The sentence for each refusal: what was not done, why, and what to do instead."""

from bot.core import InputError, tournament
from bot.core.chips import MAX_CHIPS, BadBet, BetProblem, in_tenths
from bot.core.rules import LIMITS, MAX_SEATS, BadLimit
from bot.present import markup, terms
from bot.present.language import Language
from bot.present.management.balance_import import bad_file_text
from bot.service import refusals as why
from bot.service.management.balance_file import BadFile
from bot.service.refusals import Refusal


def refusal_text(refusal: Refusal | InputError, language: Language) -> str:
    for words in (_of_bot, _of_access, _of_hand, _of_table, _of_duel, _of_tournament, _of_account):
        if text := words(refusal, language):
            return text
    raise LookupError(f"no sentence for {type(refusal).__name__}")


def invitation(link: str, language: Language) -> str:
    """The line under a refusal that needs a server."""
    return f"[{language.say('Add me to a server')}](<{link}>)"


def _of_bot(refusal: Exception, language: Language) -> str | None:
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


def _of_access(refusal: Exception, language: Language) -> str | None:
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


def _of_hand(refusal: Exception, language: Language) -> str | None:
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
        case why.QuestionPassed():
            return say("That question had passed, so it did not count. Try the one that is there now.")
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
        case why.NewRulesWait():
            return say("Finish this hand first. Your new rules begin with the next.")
        case why.UnseenHandReturned():
            return say("Here is your earlier hand: Discord could not show it then. There is no new bet.")
        case why.LimitOnlyUpFront():
            return say("In this game, set a limit before the deal: `/blackjack start limit:16`.")
        case why.HintsOff():
            return say("Hints are off here. Press **Review** after the hand to see how you did.")
        case why.UnreadableHand():
            return say(
                "Give me your hand and the dealer's card, like `/blackjack chart hand:A7 up:9`. "
                "A hand can also be `8 8`, `K,6`, `soft 18` or `16`."
            )
        case why.ImpossibleHand():
            return say("No hand like that has a move to make. Try one like `/blackjack chart hand:A7 up:9`.")
        case why.NotYourRound():
            return say("You can review only your own finished rounds. They are in `/blackjack history`.")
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


def _of_table(refusal: Exception, language: Language) -> str | None:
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


def _of_duel(refusal: Exception, language: Language) -> str | None:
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


def _of_tournament(refusal: Exception, language: Language) -> str | None:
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
        case why.CupOver():
            return say("That week's cup is over. `/blackjack cup` has this week's.")
        case why.CupTryUsed(until):
            return say("You have had this week's try. The next cup begins {when}.", when=markup.when(until))
        case why.TooNewForCup(until):
            return say(
                "Your Discord account was made this week, so your first cup is the next one. It begins {when}.",
                when=markup.when(until),
            )
        case why.NoHintsInTournament():
            return say("No hints in this game! Press **Review** after the hand to see how you did.")
        case why.BadTournamentBet(most):
            return say("Bet a whole number from {low} to {high}.", low=tournament.MIN_BET, high=most)
        case why.ChallengeTaken(until):
            return say("You have used today's try. The next challenge comes {when}.", when=markup.when(until))
        case why.YesterdaysTryFirst():
            return say("This is yesterday's challenge. Finish it, and then `/blackjack challenge` has today's.")
        case why.ChallengeOver():
            return say("That challenge is over. `/blackjack challenge` has today's.")
        case why.SharedEnough(most, next_at):
            return say("You can share {most} hands a day. The next is {when}.", most=most, when=markup.when(next_at))
        case why.AlreadyShared():
            return say("You have already shared this result.")
    return None


def _of_account(refusal: Exception, language: Language) -> str | None:
    say, most = language.say, language.number(MAX_CHIPS)
    match refusal:
        case why.NotYourQuestion():
            return say("That question was for someone else. Type the command to get your own.")
        case why.StatementIsPrivate():
            return say("Only that player and admins can see this. Yours is under `/blackjack stats`.")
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
