import pytest

from bot.discord_ui.throttle import Throttle


def test_a_burst_of_50_or_a_steady_10_is_never_limited():
    throttle = Throttle()
    assert {throttle.wait(1, 0) for _ in range(50)} == {0}
    assert {throttle.wait(1, tick / 10) for tick in range(1, 5_000)} == {0}


def test_a_flood_is_cut_to_a_steady_rate():
    throttle = Throttle()
    waits = [throttle.wait(1, tick / 100) for tick in range(1_000)]
    assert sum(wait is not None for wait in waits[100:]) == pytest.approx(9 * 15, abs=2)
    assert throttle.wait(2, 10) == 0
