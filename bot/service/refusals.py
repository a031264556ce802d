"""Why something that was asked for was not done. `bot/present/refusals/` has the sentence for each.

Raise one to undo the transaction. Return one in an `Answer` to send it after the redrawn game. Names are raw.
"""

from dataclasses import dataclass

from bot.core import Mode, Move
from bot.store.accounts import Pending


class Refusal(Exception):
    """A reason why a request was not carried out.

    Subclasses are not frozen, since Python writes an exception's traceback into it.
    """


# The bot itself


class Busy(Refusal):
    """The bot has too much to do just now."""


class WorkerTimedOut(Refusal):
    """A worker hung on this request."""


class TooFast(Refusal):
    """The user is flooding the bot."""


class Restarting(Refusal):
    """The bot is stopping."""


class CannotSave(Refusal):
    """The database cannot be written, so nothing was changed."""


class OutcomeUnknown(Refusal):
    """The database was lost during the commit, so the change may have been made."""


class NotShown(Refusal):
    """The change was saved, but Discord would not show it."""


class Unexpected(Refusal):
    """A bug was met, and has been logged."""


class FormTooSlow(Refusal):
    """The press was already deferred, so it can no longer open a form."""


class OutdatedButton(Refusal):
    """The button names an action or a game that does not exist."""


class NotYourQuestion(Refusal):
    """The question was put to another player."""


class NotAChoice(Refusal):
    """An option has a value that the command does not offer."""


@dataclass(eq=False)
class AmbiguousAmount(Refusal):
    """What was typed could be either of two amounts."""

    typed: str


@dataclass(eq=False)
class RoundSetAside(Refusal):
    """The round is damaged, and waits for the host to refund it."""

    round_id: int


# Who may play


class NeedsServer(Refusal):
    """This works only in a server that has the bot. Its answer has the invite link."""


class OthersArePrivate(NeedsServer):
    """Another player's stats were asked for outside the bot's servers."""


@dataclass(eq=False)
class OnBreak(Refusal):
    """The player has locked themselves out for a while."""

    until: float


@dataclass(eq=False)
class AccountPending(Refusal):
    """The player's account is to be reset or deleted when their round ends."""

    action: Pending


class Barred(Refusal):
    """An admin has barred the player."""


@dataclass(eq=False)
class AccountTooNew(Refusal):
    """The player's Discord account is younger than the server allows."""

    least_days: int
    until: float


class SeasonStarting(Refusal):
    """The server's accounts are being reset for a new season."""


class PlayClosed(Refusal):
    """Every channel or role that was allowed to play has been deleted."""


@dataclass(eq=False)
class WrongChannel(Refusal):
    """Play is kept to other channels."""

    allowed: tuple[int, ...]


@dataclass(eq=False)
class MissingRole(Refusal):
    """Play is kept to roles that the player lacks."""

    allowed: tuple[int, ...]


@dataclass(eq=False)
class CapReached(Refusal):
    """The player has had the day's most rounds."""

    rounds: int
    until: float


class DailyChipsWaiting(Refusal):
    """The player has run out, and has yet to collect today's chips."""


class NoDailyChips(Refusal):
    """The server gives no daily chips."""


@dataclass(eq=False)
class DailyCollected(Refusal):
    """The player has had today's chips."""

    until: float


# A hand


@dataclass(eq=False)
class NotYourHand(Refusal):
    """The hand is another player's."""

    owner: str


class NoSeat(Refusal):
    """The player is not in this round."""


@dataclass(eq=False)
class NotYourTurn(Refusal):
    """Another seat is playing."""

    playing: str


@dataclass(eq=False)
class CannotAfford(Refusal):
    """The move costs more than the player has left."""

    cost_tenths: int
    funds_tenths: int


@dataclass(eq=False)
class MoveNotAllowed(Refusal):
    """The rules bar the move for this hand."""

    move: Move


class MovedOn(Refusal):
    """The button was for an earlier step of the game."""


class TimeRanOut(Refusal):
    """The clock had already played the hand."""


@dataclass(eq=False)
class HashReplaced(Refusal):
    """The player gave a seed for a hash that a restart has since replaced."""

    next_hash: str


class HandAlreadyOpen(Refusal):
    """The player asked for a deal while a hand was open."""


class UnseenHandReturned(Refusal):
    """The player asked for a deal, and has a hand that Discord never showed."""


class LimitOnlyUpFront(Refusal):
    """This game takes a limit only before the deal."""


class HintsOff(Refusal):
    """The server has turned hints off."""


# A table


class TableClosed(Refusal):
    """The table is no longer open."""


class TableFull(Refusal):
    """Every seat is taken."""


@dataclass(eq=False)
class OtherGame(Refusal):
    """The channel's table plays another game than the one asked for."""

    mode: Mode


class MissedTheDeal(Refusal):
    """The player joined just after the deal, and has a seat for the next round."""


class StillPlaying(Refusal):
    """The player asked to join while they are in the round."""


class InsuranceMissed(Refusal):
    """The clock had already declined insurance."""


class JoinToDeal(Refusal):
    """Only someone who plays the next round may deal it."""


@dataclass(eq=False)
class AlreadyDealt(Refusal):
    """The bet can no longer be changed or taken back."""

    bet: int


@dataclass(eq=False)
class BetChanged(Refusal):
    """The player's last bet is no longer possible, so they are in for another."""

    last: int
    bet: int


class NotSeated(Refusal):
    """The player asked to leave a table at which they have no seat."""


class NobodySeated(Refusal):
    """There is no bet to deal to."""


@dataclass(eq=False)
class NotTheHost(Refusal):
    """Only the table's host or an admin may deal early."""

    host: str


@dataclass(eq=False)
class SeatsHeld(Refusal):
    """The deal must wait a little for players who still have seats."""

    names: tuple[str, ...]
    until: float


# A duel


class DuelNeedsTwo(Refusal):
    """A player challenged themselves."""


class DuelNeedsCompany(Refusal):
    """A challenge was made in a direct message to the bot, where nobody else can see it."""


class OneDuelAtATime(Refusal):
    """The challenger has a challenge or a duel open."""


@dataclass(eq=False)
class ChallengedAlready(Refusal):
    """The rival got in first, and their challenge waits."""

    name: str


@dataclass(eq=False)
class ChallengedLately(Refusal):
    """The last challenge to this rival was not accepted."""

    name: str
    until: float


@dataclass(eq=False)
class CannotBeChallenged(Refusal):
    """The rival is busy or may not play. It never says which."""

    name: str


@dataclass(eq=False)
class NotYourChallenge(Refusal):
    """Someone answered a challenge that is for `rival`."""

    rival: str


class NotYourDuel(Refusal):
    """An onlooker pressed a duel's button."""


# A tournament


class BuyInNeedsAdmin(Refusal):
    """Only an admin may open a tournament with a buy-in."""


class TournamentAlreadyOpen(Refusal):
    """The channel has a tournament, so the options given were not used."""


class TournamentFull(Refusal):
    """The tournament has its most entrants."""


@dataclass(eq=False)
class CannotAffordBuyIn(Refusal):
    """The buy-in is more than the player has."""

    buy_in: int
    funds_tenths: int


class SignUpOver(Refusal):
    """The tournament has started, so nobody can withdraw."""


class TooLateToEnter(Refusal):
    """The tournament takes no more entrants."""


class NeedsTwo(Refusal):
    """A tournament cannot start with one entrant."""


@dataclass(eq=False)
class NotEntered(Refusal):
    """The player is not in this tournament."""

    may_enter: bool = False


class GameNightStartsItself(Refusal):
    """Only an admin can start game night before its time."""


class NotTheOpener(Refusal):
    """Only whoever opened the tournament, or an admin, may start it early."""


class NoHandsLeft(Refusal):
    """The entrant has no more hands to play."""


class NoHintsInTournament(Refusal):
    """Hints are not given in a contest."""


@dataclass(eq=False)
class BadTournamentBet(Refusal):
    """The bet is unreadable, or outside what the entrant may stake."""

    most: int


# The weekly cup


class CupOver(Refusal):
    """The button is for an earlier week's cup."""


@dataclass(eq=False)
class CupTryUsed(Refusal):
    """The player has had this week's try at the cup."""

    until: float


@dataclass(eq=False)
class TooNewForCup(Refusal):
    """The player's Discord account was made during this cup's week."""

    until: float


# Learning


class QuestionPassed(Refusal):
    """The answer was to an earlier question."""


class NewRulesWait(Refusal):
    """The player chose other practice rules while a hand was open."""


class UnreadableHand(Refusal):
    """The hand to look up, or its up card, cannot be read."""


class ImpossibleHand(Refusal):
    """The hand to look up has no move to make."""


@dataclass(eq=False)
class ChallengeTaken(Refusal):
    """The player has had today's try at the challenge."""

    until: float


class YesterdaysTryFirst(Refusal):
    """The player has yet to finish yesterday's challenge."""


class ChallengeOver(Refusal):
    """The button is for a challenge that has ended."""


# Stats and history


class NotYourRound(Refusal):
    """The round to review is unfinished, or another player's."""


class StatementIsPrivate(Refusal):
    """Someone else's chips were asked for, and not by an admin."""


@dataclass(eq=False)
class SharedEnough(Refusal):
    """The player has shared the day's `most` hands."""

    most: int
    next_at: float


class AlreadyShared(Refusal):
    """This result has been shared before."""


# Admins


class NotAnAdmin(Refusal):
    """The member lacks Manage Server."""


class BotsDoNotPlay(Refusal):
    """The member who was named is a bot."""


@dataclass(eq=False)
class BadGrant(Refusal):
    """The chips to give or take are out of range."""

    most_taken: int


@dataclass(eq=False)
class ReasonTooLong(Refusal):
    """The reason does not fit in the log."""

    longest: int


@dataclass(eq=False)
class PlayerPending(Refusal):
    """The member who was named is about to be reset or deleted."""

    name: str


class AlreadyReset(Refusal):
    """This reset has been confirmed before."""


class NeverPlayed(Refusal):
    """The member who was named has no account here."""


class AlreadyBarred(Refusal):
    """The member who was named is barred already."""


class NotBarred(Refusal):
    """The member who was named is not barred."""


@dataclass(eq=False)
class BadTime(Refusal):
    """A time of day that cannot be read."""

    typed: str


@dataclass(eq=False)
class BadZone(Refusal):
    """A time zone that is not known."""

    typed: str


class CannotMentionEveryone(Refusal):
    """Game night was given the role that everyone has."""


class NothingToClose(Refusal):
    """The channel has no open game to close."""


class AlreadyClosed(Refusal):
    """The games ended before the close was confirmed."""


class ImportUnderWay(Refusal):
    """An earlier import has yet to finish."""


class ImportExpired(Refusal):
    """The preview is too old to confirm."""


class DownloadFailed(Refusal):
    """The attached file could not be fetched."""
