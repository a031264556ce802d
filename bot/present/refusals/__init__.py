"""The sentence for each refusal: what was not done, why, and what to do instead."""

from bot.core import InputError
from bot.present.language import Language
from bot.present.refusals import contests, games, general, off_table
from bot.service.refusals import Refusal

# Each gives None for a refusal that is not of its subject.
_SUBJECTS = (
    general.of_bot,
    general.of_access,
    games.of_hand,
    games.of_table,
    contests.of_duel,
    contests.of_tournament,
    contests.of_cup,
    off_table.of_learning,
    off_table.of_stats,
    off_table.of_admin,
)


def refusal_text(refusal: Refusal | InputError, language: Language) -> str:
    """The sentence for any refusal."""
    for words in _SUBJECTS:
        if text := words(refusal, language):
            return text
    raise LookupError(f"no sentence for {type(refusal).__name__}")


def invitation(link: str, language: Language) -> str:
    """The line under a refusal that needs a server."""
    return f"[{language.say('Add me to a server')}](<{link}>)"
