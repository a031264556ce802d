"""Whole episodes in a language with no Latin letters: any English that is shown has bypassed the catalogue."""

import re

from bot.core import Mode
from tests.harness.fake_discord import FlakyDiscord
from tests.present.test_language import PSEUDO
from tests.soak.simulation import run_episode

# What is typed in a command or a file, what the simulated people typed, and the simulation's own "Thinking".
TYPED = {*Mode, "chips", "why", "Thinking", "None", "January"}


def test_no_english_bypasses_the_catalogue(monkeypatch):
    shown, show = set(), FlakyDiscord.show

    def record(discord, message_id, channel, body):
        message = show(discord, message_id, channel, body)
        shown.update([message.text, *message.labels])
        return message

    monkeypatch.setattr(FlakyDiscord, "show", record)
    monkeypatch.setattr("bot.discord_ui.reply.language_for", lambda _: PSEUDO)
    monkeypatch.setattr("bot.discord_ui.delivery.message_sync.language_for", lambda _: PSEUDO)
    monkeypatch.setattr("bot.present.game.table_page.language_for", lambda _: PSEUDO)
    for seed in (2, 3):
        run_episode(seed, 500)
    words = set(re.findall(r"\b[A-Za-z]{2,}\b", re.sub(r"`[^`]*`|\b[0-9a-f]{32,}", "", " ".join(shown))))
    assert len(shown) > 300 and words - TYPED == set()
