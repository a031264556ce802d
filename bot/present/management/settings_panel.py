"""The words of the settings panel: its pages, its menus and its forms. A menu shows its own value, so no page does."""

from enum import StrEnum, auto

from bot.core import Mode
from bot.core.chips import in_tenths
from bot.present import terms
from bot.present.house_rules import edge_words
from bot.present.labels import number_range
from bot.present.language import Language
from bot.present.management.setting_names import change_lines, language_name, setting_names, value_words
from bot.present.page import Choice, Page, paragraphs
from bot.present.rule_choices import DEALER_RULES, MOVE_RULES, edge_line
from bot.service import languages
from bot.service.chip_names import LONGEST_CHIP_NAME
from bot.service.settings import MOST_LISTED, NUMBERS, Change, Range, Settings, spelled


class Panel(StrEnum):
    """A page of the panel."""

    TABLE = auto()
    RULES = auto()
    DEALER = auto()
    MOVES = auto()
    HANDS = auto()
    ACCESS = auto()
    MESSAGES = auto()


# The settings that have a menu or a button of their own on each page.
KEYS = {
    Panel.TABLE: ("mode",),
    Panel.RULES: ("preset", "lasting_shoe"),
    Panel.DEALER: DEALER_RULES,
    Panel.MOVES: MOVE_RULES,
    Panel.HANDS: ("hints", "private_hands"),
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
        Panel.HANDS: say("Hints and privacy"),
        Panel.ACCESS: say("Who may play"),
        Panel.MESSAGES: say("Messages"),
    }


def form_titles(language: Language) -> dict[str, str]:
    """Each is also the label of the button that opens that form."""
    say = language.say
    return {"chips": say("Bets and chips"), "clocks": say("Clocks and cap"), "min_account_days": say("Account age")}


def field_range(key: str, language: Language) -> str:
    if key not in NUMBERS:
        return language.say("coins, or with a singular: coin/coins")
    return number_range(*NUMBERS[key], language)


def list_placeholder(key: str, settings: Settings, language: Language) -> str:
    """What the menu of channels or of roles shows while nothing is picked."""
    if key in settings.emptied_lists:
        return setting_names(language)[key]
    return language.say("In every channel") if key == "channels" else language.say("With any role")


def reopening_labels(language: Language) -> dict[str, str]:
    """For each list of who may play, the button that allows all again."""
    return {"channels": language.say("Allow every channel"), "roles": language.say("Allow everyone")}


def choices(key: str, settings: Settings, language: Language) -> list[Choice]:
    """The options of the menu for the game, the language or a switch."""
    if key == "mode":
        return [_game_choice(mode, settings, language) for mode in Mode]
    if key == "language":
        codes = (languages.AUTO, *languages.available())[:MOST_LISTED]
        return [_language_choice(code, settings, language) for code in codes]
    return [
        Choice(spelled(value), _named(key, value, language), effect, value == settings.value(key))
        for value, effect in zip((True, False), _effects(language)[key], strict=True)
    ]


def _named(key: str, value: object, language: Language) -> str:
    name = setting_names(language)[key]
    return language.say("{setting}: {value}", setting=name, value=value_words(key, value, language))


def _game_choice(mode: Mode, settings: Settings, language: Language) -> Choice:
    return Choice(
        mode, _named("mode", mode, language), edge_line(mode, settings.rules, language), mode is settings.mode
    )


def _language_choice(code: str, settings: Settings, language: Language) -> Choice:
    chosen = code == settings.language
    label = _named("language", code, language) if chosen else language_name(code, language)
    effect = language.say("As the server is set in Discord") if code == languages.AUTO else ""
    return Choice(code, label, effect, chosen)


def _effects(language: Language) -> dict[str, tuple[str, str]]:
    """What each switch does when it is on, and when it is off."""
    say = language.say
    return {
        "lasting_shoe": (say("A card counter can slowly beat the game"), say("A fresh shuffle for every round")),
        "hints": (say("Players can ask for the best move"), say("Players decide alone")),
        "private_hands": (say("Only the player sees the hand"), say("The channel sees the hand")),
        "pictures": (say("Cards are drawn on a table"), say("Text alone")),
        "quiet": (say("Only games are public"), say("Boards and stats are public too")),
        "nudges": (say("Players are pinged when a game waits"), say("Players are never pinged")),
    }


def panel_page(page: Panel, settings: Settings, language: Language, change: Change | None = None) -> Page:
    """A page, under what has just been saved and whatever needs the admin's attention."""
    warnings = _faults(change, language) if change else []
    if page in (Panel.TABLE, Panel.ACCESS):
        warnings += _pruned(settings, language)
    saved = change_lines(change.saved, language) if change else []
    notes = [*(f"⚠️ {line}" for line in warnings), *(f"✓ {line}" for line in saved)]
    footer = language.say("Changes apply from the next deal.") if saved and page is not Panel.MESSAGES else ""
    return Page(page_titles(language)[page], paragraphs(notes, _lines(page, settings, language)), footer)


def _lines(page: Panel, settings: Settings, language: Language) -> list[str]:
    say = language.say
    match page:
        case Panel.TABLE:
            return _overview(settings, language)
        case Panel.RULES | Panel.DEALER | Panel.MOVES:
            lines = [say("**Casino house edge: {edge}**", edge=edge_words(Mode.CASINO, settings.rules, language))]
            if page is Panel.RULES and settings.lasting_shoe:
                lines.append(say("With a lasting shoe, a player who counts cards can slowly beat this game."))
            elif page is Panel.RULES:
                lines.append(say("The house keeps that much of each bet, against perfect play."))
            elif page is Panel.MOVES and not settings.rules.peek:
                lines.append(say("With no peek there is no surrender."))
            return lines
        case Panel.HANDS:
            return [say("Players can still choose for themselves where their hands show.")]
        case Panel.ACCESS:
            return _access_lines(settings, language)
        case Panel.MESSAGES:
            return [say("The language is for public messages. Private ones are in each player's own.")]


def _overview(settings: Settings, language: Language) -> list[str]:
    say, number = language.say, language.number
    most = terms.chips(in_tenths(settings.max_bet), settings, language)
    lines = [
        say("House edge: {edge}", edge=f"**{edge_words(settings.mode, settings.rules, language)}**"),
        say("Bets: **{low}** to **{high}**", low=number(settings.min_bet), high=most),
        say(
            "**{start}** to start, and **{daily}** a day",
            start=number(settings.starting_chips),
            daily=number(settings.daily_chips),
        ),
    ]
    if settings.rounds_per_day:
        lines.append(say("Rounds a day: **{cap}**", cap=number(settings.rounds_per_day)))
    return lines


def _access_lines(settings: Settings, language: Language) -> list[str]:
    lines = []
    if settings.channels or settings.roles:
        lines.append(language.say("Play is limited to what you pick here. Empty a menu to allow all."))
    if settings.min_account_days:
        lines.append(
            language.plural(
                "A Discord account must be **{count} day** old.",
                "A Discord account must be **{count} days** old.",
                settings.min_account_days,
            )
        )
    if not lines and not settings.emptied_lists:
        lines.append(language.say("Everyone may play, in every channel."))
    return lines


def _faults(change: Change, language: Language) -> list[str]:
    names = setting_names(language)
    lines = [_fault(names[key], allowed, language) for key, allowed in change.faults.items()]
    if bets := change.crossed_bets:
        low, high = language.number(bets.low), language.number(bets.high)
        lines.append(
            language.say(
                "Not saved: the smallest bet ({low}) cannot be above the largest ({high}).", low=low, high=high
            )
        )
    return lines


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
    return lines
