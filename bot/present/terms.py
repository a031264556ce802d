"""The game's terms, and the small phrases that many pages share."""

from functools import lru_cache

from bot.core import Card, Mode, Move, Outcome
from bot.core.chips import whole_chips
from bot.present import markup
from bot.present.language import Language
from bot.service.chip_names import SERVER_EMOJI, USUAL_CHIP_NAME, ChipName
from bot.service.settings import Settings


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
def signed_count(count: int) -> str:
    """A running count, a true count or an index: +2, 0 or -1."""
    return f"{count:+}" if count else "0"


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
    """A player's name, made safe and in bold."""
    return f"**{plain_name(raw, language, longest)}**"


def plain_name(raw: str | None, language: Language, longest: int = 32) -> str:
    """The same without the bold, as for a title. A player who has been forgotten is "Someone"."""
    return markup.safe(raw or "", longest) or language.say("Someone")


def chips(tenths: int, settings: Settings, language: Language) -> str:
    """An amount with the server's name for chips. Not for a footer or a button, where no emoji of a server shows."""
    if tenths % 10 or settings.chip_name != USUAL_CHIP_NAME:
        return with_unit(language.chips(tenths), settings, language)
    return language.plural("{count} chip", "{count} chips", whole_chips(tenths))


def with_unit(amount: str, settings: Settings, language: Language) -> str:
    """For an amount with decimals, or chips that have a name of their own."""
    singular = language.takes_singular(amount)
    if settings.chip_name != USUAL_CHIP_NAME:
        own = ChipName.of(settings.chip_name)
        return f"{amount} {_with_emoji(own.singular if singular else own.plural)}"
    if singular:
        return language.say_as("after a number with decimals, where that is singular", "{amount} chip", amount=amount)
    return language.say_as("after a number with decimals", "{amount} chips", amount=amount)


def chip_name(settings: Settings, language: Language) -> str:
    """What the server calls its chips, for text."""
    if settings.chip_name == USUAL_CHIP_NAME:
        return language.say("chips")
    return _with_emoji(ChipName.of(settings.chip_name).plural)


def plain_chips(tenths: int, settings: Settings, language: Language) -> str:
    """The same as `chips` with no markup, for a picture."""
    if settings.chip_name == USUAL_CHIP_NAME:
        return chips(tenths, settings, language)
    amount, own = language.chips(tenths), ChipName.of(settings.chip_name)
    return f"{amount} {_without_emoji(own.singular if language.takes_singular(amount) else own.plural)}"


def plain_chip_name(settings: Settings, language: Language) -> str:
    """What the server calls its chips, with no markup, for a picture or a menu."""
    if settings.chip_name == USUAL_CHIP_NAME:
        return language.say("chips")
    return _without_emoji(ChipName.of(settings.chip_name).plural)


def _without_emoji(own_name: str) -> str:
    """An emoji that stands alone gives its own name."""
    return " ".join(SERVER_EMOJI.sub(" ", own_name).split()) or SERVER_EMOJI.sub(r"\1", own_name).replace("_", " ")


def _with_emoji(own_name: str) -> str:
    """An admin's text made safe, but for a server's emoji."""
    if emoji := SERVER_EMOJI.search(own_name):
        before, after = own_name[: emoji.start()], own_name[emoji.end() :]
        return f"{markup.safe(before)} {emoji[0]} {markup.safe(after)}".strip()
    return markup.safe(own_name)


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
