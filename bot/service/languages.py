"""Which languages there are, and which one a message is in. Each is named by Discord's code for it, like `pt-BR`."""

import hashlib
from functools import cache
from importlib import resources

AUTO, ENGLISH_CODE = "auto", "en"
CATALOGUES = resources.files("bot") / "locales"


@cache
def available() -> tuple[str, ...]:
    """English, and each language that has a catalogue."""
    found = (file.name.removesuffix(".po") for file in CATALOGUES.iterdir() if file.name.endswith(".po"))
    return ENGLISH_CODE, *sorted(found)


def digests() -> list[str]:
    return [hashlib.sha256((CATALOGUES / f"{code}.po").read_bytes()).hexdigest() for code in available()[1:]]


def catalogue_for(code: str) -> str | None:
    """The catalogue that serves a language. `es-419` has none of its own, and takes that of `es`."""
    by_code = {each.lower(): each for each in available()}
    return by_code.get(code.lower()) or by_code.get(code.partition("-")[0].lower())


def of_game(setting: str, readers: str, *, private: bool) -> str:
    """The language of a game's message. `readers` is the player's own or, for a shared game, the server's."""
    return readers if private or setting == AUTO else setting


def of_shared_message(setting: str, server: str) -> str:
    return server if setting == AUTO else setting
