"""The `look` fixture, which checks a screen and, under `--sheets`, photographs it."""

import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from bot.cli.demo_preview import speaking
from bot.present import markup
from bot.service import languages
from tests.harness.club import Seen, text_in
from tests.screens.camera import capture, photograph
from tests.screens.sheets import save_sheets


def in_english(locale):
    """A function from a translated label to its English, so that a tour can press buttons in any language."""
    with (languages.CATALOGUES / f"{languages.catalogue_for(locale)}.po").open("rb") as file:
        pairs = [(each.string, each.id) for each in read_po(file) if each.id and not each.pluralizable]

    def english_labels(label):
        found = [english for translated, english in pairs if translated == label]
        for translated, english in pairs:
            parts = re.split(r"\{\w+\}", translated)
            if len(parts) == 2 and (match := re.fullmatch(r"(\d.*?)".join(map(re.escape, parts)), label)):
                found.append(re.sub(r"\{\w+\}", match[1], english))
        return found or [label]

    return english_labels


@pytest.fixture(scope="module")
def photographs(request):
    taken, options = [], request.config.option
    yield taken
    if taken:
        subject = request.module.__name__.rpartition(".test_")[2]
        save_sheets(photograph(taken), Path(options.sheets), f"{options.language}-{subject}")


@pytest.fixture
def look(request, club, photographs, monkeypatch):
    """`await look("caption", screen)`, for a `Seen` or any message. A private one needs its `viewer`, if not Ann."""
    sheets, locale = request.config.option.sheets, request.config.option.language
    is_english = locale.startswith("en")
    if not is_english:
        monkeypatch.setattr(Seen, "names_of", staticmethod(in_english(locale)))

    async def look_at(caption, screen, *, viewer=None, channel=None, most_words=None):
        message = screen.message if isinstance(screen, Seen) else screen
        text = text_in(message)
        assert text and not re.search(r"\{\w+\}", text) and markup.length(text) <= 2_000
        if most_words and is_english:
            assert len([word for word in text.split() if re.search(r"\w", word)]) <= most_words, text
        if sheets and re.search(request.config.option.captions, caption):
            actor = (viewer or club.ann).actor
            photographs.append(await capture(caption, club.env, message, actor, channel or club.channel, locale))

    with speaking(locale):
        yield look_at
