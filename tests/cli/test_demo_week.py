import pytest

from bot.cli import demo_week
from bot.core import tournament as rules


@pytest.mark.slow
async def test_the_demos_week_has_a_game_night_and_ends_with_its_recap(club, monkeypatch):
    monkeypatch.setattr(rules, "CUP_HANDS", 2)
    monkeypatch.setattr(demo_week, "_SOLO_HANDS", 1)
    await demo_week.Week(club.env, club.channel, [each.actor for each in (club.boss, club.ann, club.ben)]).play()
    standings, *_, recap = club.posted()
    assert "final result" in standings.text and "weekly cup" in recap.text and "2 players" in recap.text
