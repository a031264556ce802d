"""What each setting is called, and how a change to it reads, in the panel and in the log."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.core import Mode, Rules
from bot.present import markup, terms
from bot.present.house_rules import rule_words
from bot.present.language import Language, language_for
from bot.service import languages
from bot.service.settings import ID_LISTS, Settings

_MOST_MENTIONS = 3


def setting_names(language: Language) -> dict[str, str]:
    say = language.say
    return {name: words.label for name, words in rule_words(Rules(), language).items()} | {
        "mode": say("Game"),
        "min_bet": say("Smallest bet"),
        "max_bet": say("Largest bet"),
        "starting_chips": say("Starting chips"),
        "daily_chips": say("Daily chips"),
        "chip_name": say("What chips are called"),
        "solo_seconds": say("Seconds for a solo hand"),
        "lobby_seconds": say("Seconds for a lobby"),
        "turn_seconds": say("Seconds for a turn at a table"),
        "rounds_per_day": say("Rounds a day (0 for no cap)"),
        "min_account_days": say("Least account age, in days"),
        "language": say("Language"),
        "hints": say("Hints"),
        "private_hands": say("Private solo hands"),
        "pictures": say("Pictures"),
        "quiet": say("Quiet"),
        "nudges": say("Nudges"),
        "lasting_shoe": say("Lasting shoe"),
        "channels": say("Allowed channels"),
        "roles": say("Allowed roles"),
        "casino_channel": say("Casino channel"),
        "game_night": say("Game night"),
        "night_hands": say("Game night's hands"),
        "night_buy_in": say("Game night's buy-in"),
        "night_role": say("Game night's role"),
    }


def language_name(code: str, language: Language) -> str:
    return language.say("Automatic") if code == languages.AUTO else language_for(code).name


def weekly_time(weekday: int, minute: int, zone: str, language: Language) -> str:
    return f"{language.weekday(weekday)} {minute // 60:02}:{minute % 60:02} ({zone.replace('_', ' ')})"


def change_lines(changes: Mapping[str, Sequence[Any]], language: Language) -> list[str]:
    """A line for each setting: its name, then before and after."""
    names = setting_names(language)
    return [
        f"**{names[key]}** {value_words(key, before, language)} → {value_words(key, after, language)}"
        for key, (before, after) in changes.items()
    ]


def value_words(key: str, value: Any, language: Language) -> str:
    """A setting's value, as `Settings` or the log's JSON holds it."""
    if value is None:
        return language.say_as("no channel, role or game night", "none")
    if key in ID_LISTS:
        mentions = (markup.channels if key == "channels" else markup.roles)(value[:_MOST_MENTIONS])
        more = len(value) - _MOST_MENTIONS
        return f"{mentions} +{more}" if more > 0 else mentions or language.say_as("every channel or role", "all")
    match key, value:
        case "mode", _:
            return terms.game(Mode(value), language)
        case "language", _:
            return language_name(value, language)
        case "game_night", [weekday, minute, zone, channel]:
            return f"{weekly_time(weekday, minute, zone, language)} {markup.channels([channel])}"
        case "casino_channel", _:
            return markup.channels([value])
        case "night_role", _:
            return markup.roles([value])
        case "double_on", "any":
            return language.say_as("the cards that may be doubled on", "any")
        case "chip_name", _:
            return terms.chip_name(Settings(chip_name=value), language)
        case _, bool():
            return terms.on_off(value, language)
        case _, int():
            return language.number(value)
    return str(value)
