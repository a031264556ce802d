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
        "You win 100!",
    ):
        assert words in out
    assert out.endswith("You have 1,200 chips. Score: you 2, dealer 0, ties 0.\n")
    assert out.index("3♦") > out.index("Best move")


def test_endless_prompts_for_a_limit(play):
    out = play("QH 9D 2C 9C 3S 5D", "25\n15\n", "--mode", "endless", "--bet", "0")
    assert "Queen of Hearts" in out and "from 2 to 20" in out and "You win!" in out


def test_simple_explains_a_tie(play):
    assert "The dealer wins a tie" in play("10 9 8 9", "", "--mode", "simple", "--bet", "10", "--limit", "16")


def test_insurance_is_not_offered_to_one_who_cannot_pay(play):
    out = play("10S AD 9H KC", "all\n\n")
    assert out.count("Insurance?") == 1 and "enough left to insure" in out and "You have 0 chips" in out


def test_ctrl_c_in_mid_hand_leaves_cleanly(play, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(terminal.TerminalGame, "_ask", interrupt)
    assert "Thanks for playing" in play("6H 7C 5S 3D", "", "--bet", "10")


def test_the_game_opens_with_its_rules(play):
    out = play("6S KD 5H AC 9D", "d\n", "--preset", "european", "--bet", "10")
    assert "double on hard 9-11" in out and "takes doubles and splits too" in out and "Net -20." in out
    assert "Rules:" not in play("", "", "--mode", "simple")


def test_a_split_ace_that_draws_an_ace_may_only_stay_or_split(play):
    out = play("AS 6D AH 10C AD 5C 9S 8H 4D", "p\nhit\np\n", "--resplit-aces", "--bet", "10")
    assert out.count("Type stay (s), split (p) or hint") == 2 and "one card only" in out and "Hand 3" in out


def test_a_resplit_that_costs_too_much_is_explained(play):
    out = play("AS 6D AH 10C AD 5C 9S", "p\n", "--resplit-aces", "--bet", "500")
    assert "not have enough left to split" in out and "Net +1,000." in out


def test_an_empty_line_is_not_a_limit(play):
    out = play("QH 9D 2C 9C 3S 5D", "\n15\n", "--mode", "endless", "--bet", "0")
    assert "not one of the choices" in out and "from 2 to 20" not in out
