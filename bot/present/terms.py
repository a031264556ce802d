"""The game's terms, and the small phrases that many pages share."""

from functools import lru_cache

from bot.core import Card, Mode, Move, Outcome
from bot.core.chips import whole_chips
from bot.present import markup
from bot.present.language import Language
from bot.service.settings import USUAL_CHIP_NAME, Settings


def move(chosen: Move, language: Language) -> str:
    match chosen:
        case Move.HIT:
            return language.say("Hit")
        case Move.STAY:
            return language.say("Stay")
        case Move.DOUBLE:
            return language.say("Double")
        case Move.SPLIT:
            return language.say("Split")
        case Move.SURRENDER:
            return language.say("Surrender")
        case Move.INSURE:
            return language.say("Insurance")
        case Move.DECLINE:
            return language.say("No insurance")


def outcome(result: Outcome, language: Language) -> str:
    match result:
        case Outcome.BLACKJACK:
            return language.say("Blackjack")
        case Outcome.WIN:
            return language.say("Win")
        case Outcome.TIE:
            return language.say("Tie")
        case Outcome.LOSE:
            return language.say("Loss")
        case Outcome.BUST:
            return language.say("Bust")
        case Outcome.SURRENDER:
            return language.say("Surrendered")


def game(mode: Mode, language: Language) -> str:
    return {
        Mode.CASINO: language.say("Casino"),
        Mode.ENDLESS: language.say("Endless"),
        Mode.SIMPLE: language.say("Simple"),
    }[mode]


@lru_cache(maxsize=32)
def _rank_names(language: Language) -> dict[str, str]:
    say = language.say
    return {
        "A": say("Ace"),
        "2": say("Two"),
        "3": say("Three"),
        "4": say("Four"),
        "5": say("Five"),
        "6": say("Six"),
        "7": say("Seven"),
        "8": say("Eight"),
        "9": say("Nine"),
        "10": say("Ten"),
        "J": say("Jack"),
        "Q": say("Queen"),
        "K": say("King"),
    }


@lru_cache(maxsize=1_024)
def card_name(card: Card, language: Language) -> str:
    if not card.suit:
        return card.rank
    rank = _rank_names(language)[card.rank]
    match card.suit:
        case "S":
            return language.say("{rank} of Spades", rank=rank)
        case "H":
            return language.say("{rank} of Hearts", rank=rank)
        case "D":
            return language.say("{rank} of Diamonds", rank=rank)
    return language.say("{rank} of Clubs", rank=rank)


def total(points: int, soft: bool, language: Language) -> str:
    return language.say("soft {total}", total=points) if soft and points < 21 else str(points)


def name(raw: str, language: Language, longest: int = 32) -> str:
    return f"**{markup.safe(raw, longest) or language.say('Someone')}**"


def chips(tenths: int, settings: Settings, language: Language) -> str:
    if tenths % 10 or settings.chip_name != USUAL_CHIP_NAME:
        return with_unit(language.chips(tenths), settings, language)
    return language.plural("{count} chip", "{count} chips", whole_chips(tenths))


def with_unit(amount: str, settings: Settings, language: Language) -> str:
    """For an amount with decimals, or chips that have a name of their own."""
    if settings.chip_name != USUAL_CHIP_NAME:
        return f"{amount} {markup.safe(settings.chip_name)}"
    return language.say_as("after a number with decimals", "{amount} chips", amount=amount)


def record(wins: int, losses: int, ties: int, language: Language) -> str:
    number = language.number
    return language.say(
        "{wins} won, {losses} lost, {ties} tied", wins=number(wins), losses=number(losses), ties=number(ties)
    )


def duration(seconds: int, language: Language) -> str:
    if seconds % 60:
        return language.plural("{count} second", "{count} seconds", seconds)
    return language.plural("{count} minute", "{count} minutes", seconds // 60)


def on_off(value: bool, language: Language) -> str:
    return language.say("on") if value else language.say("off")
