"""Why something that was asked for was not done. `bot/present/refusals.py` has the sentence for each.

Raise one to undo the transaction. Return one in an `Answer` to send it after the redrawn game. Names are raw.
"""

from dataclasses import dataclass

from bot.core import Mode, Move
from bot.store.accounts import Pending


class Refusal(Exception):
    """Subclasses are not frozen, since Python writes an exception's traceback into it."""


# The bot itself


class Busy(Refusal): ...


class WorkerTimedOut(Refusal): ...


class TooFast(Refusal): ...


class Restarting(Refusal): ...


class CannotSave(Refusal): ...


class OutcomeUnknown(Refusal): ...


class NotShown(Refusal): ...


class Unexpected(Refusal): ...


class FormTooSlow(Refusal): ...


class OutdatedButton(Refusal): ...


class NotAChoice(Refusal): ...


@dataclass(eq=False)
class AmbiguousAmount(Refusal):
    typed: str


@dataclass(eq=False)
class RoundSetAside(Refusal):
    round_id: int


# The way to chips or cards


@dataclass(eq=False)
class OnBreak(Refusal):
    until: float


@dataclass(eq=False)
class AccountPending(Refusal):
    action: Pending


class Barred(Refusal): ...


@dataclass(eq=False)
class AccountTooNew(Refusal):
    least_days: int
    until: float


class SeasonStarting(Refusal): ...


class PlayClosed(Refusal): ...


@dataclass(eq=False)
class WrongChannel(Refusal):
    allowed: tuple[int, ...]


@dataclass(eq=False)
class MissingRole(Refusal):
    allowed: tuple[int, ...]


@dataclass(eq=False)
class CapReached(Refusal):
    rounds: int
    until: float


class DailyChipsWaiting(Refusal):
    """The player has run out, and has yet to collect today's chips."""


class NoDailyChips(Refusal): ...


@dataclass(eq=False)
class DailyCollected(Refusal):
    until: float


# A hand


@dataclass(eq=False)
class NotYourHand(Refusal):
    owner: str


class NoSeat(Refusal): ...


@dataclass(eq=False)
class NotYourTurn(Refusal):
    playing: str


@dataclass(eq=False)
class CannotAfford(Refusal):
    cost_tenths: int
    funds_tenths: int


@dataclass(eq=False)
class MoveNotAllowed(Refusal):
    move: Move


class MovedOn(Refusal): ...


class QuestionPassed(Refusal): ...


class TimeRanOut(Refusal): ...


@dataclass(eq=False)
class HashReplaced(Refusal):
    next_hash: str


class HandAlreadyOpen(Refusal): ...


class UnseenHandReturned(Refusal): ...


class LimitOnlyUpFront(Refusal): ...


class HintsOff(Refusal): ...


class NotYourRound(Refusal): ...


# A table


class NeedsServer(Refusal):
    """This works only in a server that has the bot. Its answer has the invite link."""


class TableNeedsServer(NeedsServer):
    """A table was asked for outside the bot's servers."""


class TableClosed(Refusal): ...


class TableFull(Refusal): ...


@dataclass(eq=False)
class OtherGame(Refusal):
    mode: Mode


class MissedTheDeal(Refusal): ...


class StillPlaying(Refusal): ...


class InsuranceMissed(Refusal): ...


class JoinToDeal(Refusal): ...


@dataclass(eq=False)
class AlreadyDealt(Refusal):
    bet: int


@dataclass(eq=False)
class BetChanged(Refusal):
    last: int
    bet: int


class NotSeated(Refusal): ...


class NobodySeated(Refusal): ...


@dataclass(eq=False)
class NotTheHost(Refusal):
    host: str


@dataclass(eq=False)
class SeatsHeld(Refusal):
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


class TournamentNeedsServer(NeedsServer):
    """A tournament was asked for outside the bot's servers."""


class BuyInNeedsAdmin(Refusal): ...


class TournamentAlreadyOpen(Refusal): ...


class TournamentFull(Refusal): ...


@dataclass(eq=False)
class CannotAffordBuyIn(Refusal):
    buy_in: int
    funds_tenths: int


class SignUpOver(Refusal): ...


class TooLateToEnter(Refusal): ...


class NeedsTwo(Refusal): ...


@dataclass(eq=False)
class NotEntered(Refusal):
    may_enter: bool = False


class GameNightStartsItself(Refusal):
    """Only an admin can start game night before its time."""


class NotTheOpener(Refusal): ...


class NoHandsLeft(Refusal): ...


class NoHintsInTournament(Refusal): ...


@dataclass(eq=False)
class BadTournamentBet(Refusal):
    most: int


# Looking up a hand


class UnreadableHand(Refusal): ...


class ImpossibleHand(Refusal): ...


# The weekly cup


class CupNeedsServer(Refusal): ...


class CupOver(Refusal): ...


@dataclass(eq=False)
class CupTryUsed(Refusal):
    until: float


@dataclass(eq=False)
class TooNewForCup(Refusal):
    until: float


# The daily challenge


@dataclass(eq=False)
class ChallengeTaken(Refusal):
    until: float


class YesterdaysTryFirst(Refusal): ...


class ChallengeOver(Refusal): ...


@dataclass(eq=False)
class SharedEnough(Refusal):
    """The player has shared the day's `most` hands."""

    most: int
    next_at: float


class AlreadyShared(Refusal): ...


# Accounts and admins


class NotYourQuestion(Refusal): ...


class OthersArePrivate(Refusal): ...


class StatementIsPrivate(Refusal):
    """Someone else's chips were asked for, and not by an admin."""


class NotAnAdmin(Refusal): ...


class BotsDoNotPlay(Refusal): ...


@dataclass(eq=False)
class BadGrant(Refusal):
    most_taken: int


@dataclass(eq=False)
class ReasonTooLong(Refusal):
    longest: int


@dataclass(eq=False)
class PlayerPending(Refusal):
    name: str


class AlreadyReset(Refusal): ...


class NeverPlayed(Refusal): ...


class AlreadyBarred(Refusal): ...


class NotBarred(Refusal): ...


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


class NothingToClose(Refusal): ...


class AlreadyClosed(Refusal): ...


class ChampionsNeedServer(Refusal): ...


class ImportUnderWay(Refusal): ...


class ImportExpired(Refusal): ...


class DownloadFailed(Refusal): ...
