"""Whole episodes in a language with no Latin letters: any English that is shown has bypassed the catalogue."""

import calendar
import re
import sys

import cogs.admin
import cogs.blackjack  # noqa: F401 - So that they can be patched.
from bot.core import Mode
from bot.present.language import language_for
from tests.harness.fake_discord import FlakyDiscord
from tests.present.test_language import PSEUDO
from tests.soak.simulation import run_episode

# What is typed in a command or a file, what the simulated people typed, and the simulation's own "Thinking".
TYPED = {*Mode, "chips", "why", "Thinking", "None", "January"}
# Babel names a game night's day and a recap's months, and a time zone's name is typed.
TYPED |= {*calendar.day_name, *calendar.month_abbr, "UTC", "Europe", "Berlin", "America", "New", "York"}


def test_no_english_bypasses_the_catalogue(monkeypatch):
    shown, show = set(), FlakyDiscord.show

    def record(discord, message_id, channel, body):
        message = show(discord, message_id, channel, body)
        shown.update([message.text, *message.labels])
        return message

    monkeypatch.setattr(FlakyDiscord, "show", record)
    for name, module in list(sys.modules.items()):
        if name.startswith(("bot.", "cogs.")) and vars(module).get("language_for") is language_for:
            monkeypatch.setattr(module, "language_for", lambda _: PSEUDO)
    for seed in (2, 3):
        run_episode(seed, 500)
    words = set(re.findall(r"\b[A-Za-z]{2,}\b", re.sub(r"`[^`]*`|<https:[^>]*>|\b[0-9a-f]{32,}", "", " ".join(shown))))
    assert len(shown) > 300 and sorted(words - TYPED) == []
