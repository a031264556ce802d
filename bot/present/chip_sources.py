"""The names of the places that chips come from, for a statement and for the owner's report."""

from collections.abc import Mapping

from bot.present.language import Language
from bot.store.chip_entries import EARLIER, HANDS


def source_names(language: Language) -> dict[str, str]:
    """Each source's name, in the order in which they are listed."""
    say = language.say
    return {
        EARLIER: say("Brought forward"),
        "start": say("Starting chips"),
        "import": say("Imported"),
        "daily": say("Daily chips"),
        "admin": say("By admins"),
        HANDS: say("At the table"),
        "prize": say("Tournaments"),
    }


def source_lines(tenths_by_source: Mapping[str, int], language: Language) -> list[str]:
    """A list item for each source that has given or taken anything."""
    names = source_names(language)
    amounts = {name: tenths_by_source.get(source, 0) for source, name in names.items()}
    return [f"- {name} {language.chips(tenths, signed=True)}" for name, tenths in amounts.items() if tenths]
