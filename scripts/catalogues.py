"""Bring every catalogue up to date with the source: python -m scripts.catalogues [CODE of a language to add]."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
LOCALES = ROOT / "bot" / "locales"
_LITERALS = {"say": 1, "say_as": 2, "plural": 2}
_HEADER = "# Model-made, and not yet checked by a native speaker. glossary.md has the terms and the limits."


def calls() -> Iterator[tuple[Path, str, ast.Call, list[Any]]]:
    """Each use of the catalogue, with its texts. Babel's own extractor misses those inside f-strings."""
    for file in sorted((ROOT / "bot" / "present").rglob("*.py")):
        found = (node for node in ast.walk(ast.parse(file.read_text("utf-8"))) if isinstance(node, ast.Call))
        for call in sorted(found, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "attr", getattr(call.func, "id", ""))
            if name in _LITERALS:
                yield file, name, call, [ast.literal_eval(each) for each in call.args[: _LITERALS[name]]]


def template() -> Catalog:
    messages = Catalog()
    for file, name, _, texts in calls():
        context = texts.pop(0) if name == "say_as" else None
        messages.add(tuple(texts) if name == "plural" else texts[0], context=context, locations=[(_name(file), 0)])
    return messages


def updated(path: Path, wanted: Catalog) -> Catalog:
    """A sentence that has changed comes back untranslated, and is shown in English until it is."""
    old = Catalog(path.stem.replace("-", "_"))
    if path.exists():
        with path.open("rb") as file:
            old = read_po(file)
    new = Catalog(old.locale, header_comment=old.header_comment if path.exists() else _HEADER, fuzzy=False)
    new.mime_headers = [
        *old.mime_headers,
        ("Project-Id-Version", "discord-blackjack-bot 1.2"),
        ("Report-Msgid-Bugs-To", ""),
    ]
    if not path.exists():
        new.last_translator = new.language_team = "none"
        new.revision_date = new.creation_date
    for message in filter(lambda each: each.id, wanted):
        blank: Any = ("",) * new.num_plurals if message.pluralizable else ""
        known = old.get(message.id, message.context)
        kept = known if known and known.id == message.id else Message(message.id, blank)
        new.add(
            message.id,
            kept.string,
            message.locations,
            kept.flags,
            user_comments=kept.user_comments,
            context=message.context,
        )
    return new


def _name(file: Path) -> str:
    return file.relative_to(ROOT).as_posix()


if __name__ == "__main__":
    sentences = template()
    for catalogue in sorted({*LOCALES.glob("*.po"), *(LOCALES / f"{code}.po" for code in sys.argv[1:])}):
        result = updated(catalogue, sentences)
        with catalogue.open("wb") as saved:
            write_po(saved, result, width=120, include_lineno=False)
        missing = sum(not all(each.string if each.pluralizable else [each.string]) for each in result if each.id)  # type: ignore[arg-type]
        print(f"{catalogue.name}: {len(result)} sentences, {missing} to translate.")
