"""The words of the settings panel and its forms."""

from dataclasses import replace
from enum import StrEnum, auto
from typing import Any

from bot.coach.edge import house_edge
from bot.core import Mode
from bot.core.chips import in_tenths
from bot.core.house_rules import HOUSE_RULES, HouseRule
from bot.present import markup, terms
from bot.present.house_rules import edge_words, preset_name, rule_words
from bot.present.labels import number_range
from bot.present.language import Language, language_for
from bot.present.page import Page, paragraphs
from bot.service import languages
from bot.service.chip_names import LONGEST_CHIP_NAME
from bot.service.settings import NUMBERS, Change, Range, Settings

_MOST_LISTED = 8


class Panel(StrEnum):
    TABLE = auto()
    RULES = auto()
    DEALER = auto()
    MOVES = auto()
    ACCESS = auto()
    MESSAGES = auto()


_DEALER_RULES = ("decks", "dealer_hits_soft_17", "blackjack_pays", "peek")
# The settings that have a button or a menu of their own on each page.
KEYS = {
    Panel.TABLE: ("mode", "hints"),
    Panel.RULES: ("lasting_shoe",),
    Panel.DEALER: _DEALER_RULES,
    Panel.MOVES: tuple(name for name in HOUSE_RULES if name not in _DEALER_RULES),
    Panel.ACCESS: ("channels", "roles", "min_account_days"),
    Panel.MESSAGES: ("language", "pictures", "quiet", "nudges"),
}


def page_titles(language: Language) -> dict[Panel, str]:
    say = language.say
    return {
        Panel.TABLE: say("Casino settings"),
        Panel.RULES: say("House rules"),
        Panel.DEALER: say("The dealer"),
        Panel.MOVES: say("The moves"),
        Panel.ACCESS: say("Who may play"),
        Panel.MESSAGES: say("Messages"),
    }


def setting_labels(settings: Settings, language: Language) -> dict[str, str]:
    say = language.say
    return {name: words.label for name, words in rule_words(settings.rules, language).items()} | {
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
        "pictures": say("Pictures"),
        "quiet": say("Quiet"),
        "nudges": say("Nudges"),
        "lasting_shoe": say("Lasting shoe"),
        "channels": say("Allowed channels"),
        "roles": say("Allowed roles"),
    }


def form_titles(settings: Settings, language: Language) -> dict[str, str]:
    return setting_labels(settings, language) | {
        "chips": language.say("Bets and chips"),
        "clocks": language.say("Clocks and cap"),
    }


def button_label(key: str, settings: Settings, language: Language) -> str:
    if key == "blackjack_pays":
        return language.say("Pays {odds}", odds=settings.rules.blackjack_pays)
    return language.say(
        "{setting}: {value}",
        setting=setting_labels(settings, language)[key],
        value=_value(settings.value(key), language),
    )


def menu_placeholder(key: str, settings: Settings, language: Language) -> str:
    setting = setting_labels(settings, language)[key]
    return setting if key in settings.emptied_lists else language.say("{setting}: all", setting=setting)


def reopening_labels(language: Language) -> dict[str, str]:
    """For each list of who may play, the button that allows all again."""
    return {"channels": language.say("Allow every channel"), "roles": language.say("Allow everyone")}


def game_edge(mode: Mode, settings: Settings, language: Language) -> str:
    return language.say("House edge: {edge}", edge=edge_words(mode, settings.rules, language))


def language_names(language: Language) -> dict[str, str]:
    own = {code: language_for(code).name for code in languages.available()}
    return {languages.AUTO: language.say("Automatic"), **own}


def field_range(key: str, language: Language) -> str:
    if key not in NUMBERS:
        return language.say("coins, or with a singular: coin/coins")
    return number_range(*NUMBERS[key], language)


def panel_page(page: Panel, settings: Settings, language: Language, change: Change | None = None) -> Page:
    warnings = _faults(change, language) if change else []
    if page in (Panel.TABLE, Panel.ACCESS):
        warnings += _pruned(settings, language)
    body = paragraphs(warnings, *_groups(page, settings, language))
    return Page(page_titles(language)[page], body, _footer(settings, language))


def _groups(page: Panel, settings: Settings, language: Language) -> list[list[str]]:
    say, edge = language.say, _edge_line(settings, language)
    match page:
        case Panel.TABLE:
            return [_table_lines(settings, language)]
        case Panel.RULES:
            shoe = [
                say("Lasting shoe: **{value}**", value=terms.on_off(settings.lasting_shoe, language)),
                say("With a lasting shoe, a player who counts cards can slowly beat this game."),
            ]
            return [[edge, " ".join(each.sentence for each in rule_words(settings.rules, language).values())], shoe]
        case Panel.DEALER | Panel.MOVES:
            lines = [_rule_line(HOUSE_RULES[name], settings, language) for name in KEYS[page]]
            if not settings.rules.peek:
                lines.append(say("With no peek there is no surrender."))
            return [[edge, say("*Each arrow gives the edge after that change.*")], lines]
        case Panel.ACCESS:
            return [_access_lines(settings, language)]
        case Panel.MESSAGES:
            return [_message_lines(settings, language)]


def _edge_line(settings: Settings, language: Language) -> str:
    line = language.say("**Casino house edge: {edge}**", edge=edge_words(Mode.CASINO, settings.rules, language))
    preset = preset_name(settings.rules, language)
    return f"{line} · {preset}" if preset else line


def _footer(settings: Settings, language: Language) -> str:
    return language.say(
        "Season {season} · Changes apply from the next deal. Open rounds keep their rules.", season=settings.season
    )


def _value(value: Any, language: Language) -> str:
    if value == "any":
        return language.say_as("the cards that may be doubled on", "any")
    return terms.on_off(value, language) if isinstance(value, bool) else str(value)


def _rule_line(rule: HouseRule, settings: Settings, language: Language) -> str:
    present = settings.value(rule.name)
    others = (rule.values[0], rule.values[-1]) if rule.is_number else rule.values
    label = setting_labels(settings, language)[rule.name]
    parts = [language.say("{setting}: **{value}**", setting=label, value=_value(present, language))]
    for other in others:
        if other != present:
            edge = house_edge(Mode.CASINO, replace(settings.rules, **{rule.name: other}))
            parts.append(f"{_value(other, language)} → {language.percent(edge, 2)}")
    return " · ".join(parts)


def _table_lines(settings: Settings, language: Language) -> list[str]:
    say, number = language.say, language.number
    solo, lobby, turn = (
        terms.duration(each, language)
        for each in (settings.solo_seconds, settings.lobby_seconds, settings.turn_seconds)
    )
    cap = number(settings.rounds_per_day) if settings.rounds_per_day else say("no cap")
    return [
        say("Default game: **{game}**", game=settings.mode.value),
        game_edge(settings.mode, settings, language),
        say(
            "Bets: **{low}** to **{high}**",
            low=number(settings.min_bet),
            high=terms.chips(in_tenths(settings.max_bet), settings, language),
        ),
        say(
            "Players start with **{start}**, and get **{daily}** a day",
            start=number(settings.starting_chips),
            daily=number(settings.daily_chips),
        ),
        say("Clocks: solo **{solo}**, lobby **{lobby}**, turn **{turn}**", solo=solo, lobby=lobby, turn=turn),
        say("Rounds a day: **{cap}**", cap=cap),
    ]


def _message_lines(settings: Settings, language: Language) -> list[str]:
    say = language.say
    return [
        say(
            "Language of public messages: **{value}**", value=language_names(language).get(settings.language, "English")
        ),
        say(
            "Pictures: **{value}** (the text is complete without them)", value=terms.on_off(settings.pictures, language)
        ),
        say("Quiet: **{value}** (all but games answer privately)", value=terms.on_off(settings.quiet, language)),
        say("Nudges: **{value}** (a slow seat is mentioned)", value=terms.on_off(settings.nudges, language)),
    ]


def _access_lines(settings: Settings, language: Language) -> list[str]:
    names, age = setting_labels(settings, language), language.say("A Discord account of any age may play.")
    if settings.min_account_days:
        age = language.plural(
            "A Discord account must be **{count} day** old.",
            "A Discord account must be **{count} days** old.",
            settings.min_account_days,
        )
    return [
        *(
            _listed(names[key], mention(settings.value(key)[:_MOST_LISTED]), len(settings.value(key)), language)
            for key, mention in (("channels", markup.channels), ("roles", markup.roles))
            if key not in settings.emptied_lists
        ),
        age,
        language.say("`/blackjack-admin bar` keeps one member out."),
    ]


def _listed(setting: str, mentions: str, count: int, language: Language) -> str:
    if count > _MOST_LISTED:
        return language.plural(
            "{setting}: {listed} and {count} more",
            "{setting}: {listed} and {count} more",
            count - _MOST_LISTED,
            setting=setting,
            listed=mentions,
        )
    return language.say("{setting}: {value}", setting=setting, value=mentions or language.say("**all**"))


def _faults(change: Change, language: Language) -> list[str]:
    if not change.faults:
        return []
    names = setting_labels(change.settings, language)
    lines = [f"⚠️ {_fault(names[key], allowed, language)}" for key, allowed in change.faults.items()]
    if change.saved:
        return [*lines, language.say("Saved: {settings}.", settings=", ".join(names[key] for key in change.saved))]
    return [*lines, language.say("Nothing was saved.")]


def _fault(setting: str, allowed: Range | None, language: Language) -> str:
    if allowed is None:
        return language.say(
            "**{setting}** was not saved: give 1 to {most} visible characters.", setting=setting, most=LONGEST_CHIP_NAME
        )
    low, high = language.number(allowed.low), language.number(allowed.high)
    return language.say(
        "**{setting}** was not saved: give a whole number from {low} to {high}.", setting=setting, low=low, high=high
    )


def _pruned(settings: Settings, language: Language) -> list[str]:
    say, lines = language.say, []
    if "channels" in settings.pruned:
        lines.append(
            say("An allowed channel was deleted, and has been dropped.")
            if settings.channels
            else say("Nobody can play: the last allowed channel was deleted. Choose another, or allow them all.")
        )
    if "roles" in settings.pruned:
        lines.append(
            say("An allowed role was deleted, and has been dropped.")
            if settings.roles
            else say("Nobody can play: the last allowed role was deleted. Choose another, or allow everyone.")
        )
    return [f"⚠️ {line}" for line in lines]
