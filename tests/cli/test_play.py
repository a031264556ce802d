import pytest

from bot.cli import terminal
from bot.core import StackedShoe


@pytest.fixture
def play(cli, monkeypatch, tmp_path):
    def run(cards, typed, *args):
        monkeypatch.setattr(terminal, "FairShoe", lambda *_: StackedShoe(cards))
        ran = cli("play", *args, stdin=typed)
        assert (ran.status, ran.err, list(tmp_path.iterdir())) == (0, "", [])
        return ran.out

    return run


def test_two_hands_with_mistakes_on_the_way(play):
    out = play("6H 7C 5S 3D 8S 7H", "nan\n100\nwhat\nsplit\nhint\nH\nSTAY\n\nhit\ns\nq\n")
    for words in (
        "from 10 to 10,000",
        "not one of the choices",
        "equal value",
        "Best move: double",
        "│░░░░░│",
        "You win, 19 to 17!",
    ):
        assert words in out
    assert out.endswith("You have 1,200 chips. Score: you 2, dealer 0, ties 0.\n")
    assert out.index("3♦") > out.index("Best move")


def test_endless_prompts_for_a_limit(play):
    out = play("QH 9D 2C 9C 3S 5D", "25\n15\n", "--mode", "endless", "--bet", "0")
    assert "Queen of Hearts" in out and "from 2 to 20" in out and "You win, 20 to 18!" in out


def test_simple_explains_a_tie(play):
    assert "the dealer wins a tie" in play("10 9 8 9", "", "--mode", "simple", "--bet", "10", "--limit", "16")


def test_insurance_is_not_offered_to_one_who_cannot_pay(play):
    out = play("10S AD 9H KC", "all\n\n")
    assert out.count("Insurance?") == 1 and "You have 0 chips" in out


def test_ctrl_c_in_mid_hand_leaves_cleanly(play, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(terminal.TerminalGame, "_ask", interrupt)
    assert "Thanks for playing" in play("6H 7C 5S 3D", "", "--bet", "10")
