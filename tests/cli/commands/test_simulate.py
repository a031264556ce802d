from tests.cli.support import lines


def test_a_seed_repeats_its_figures(cli):
    args = ["simulate", "--mode", "endless", "--limit", 13, "--hands", 50_001, "--seed", 1, "--json"]
    (run,) = lines(cli(*args))
    assert lines(cli(*args)) == [run]
    assert run["wins"] + run["losses"] + run["ties"] == run["hands"] == 50_001
    assert run["net"] == run["wins"] - run["losses"]


def test_the_coach_plays_by_default(cli):
    out = cli("simulate", "--hands", 20).out
    assert "by the coach" in out and "Net per bet" in out


def test_a_sweep_finds_the_best_limit(cli):
    out = cli("simulate", "--mode", "simple", "--sweep", "--hands", 2_000_000, "--seed", 1).out
    assert "The best limit is 14." in out
    assert [line.split()[0] for line in out.splitlines() if line.endswith(" best")] == ["14"]


def test_a_preset_is_played_and_spelled_out(cli):
    args = ["simulate", "--limit", 16, "--hands", 5_000, "--seed", 1, "--preset", "single"]
    assert "Rules: 1 deck, dealer hits soft 17, blackjack pays 6:5" in cli(*args).out
    (mean,), (fair,) = lines(cli(*args, "--json")), lines(cli(*args, "--json", "--blackjack-pays", "3:2"))
    assert mean["wins"] == fair["wins"] and mean["net"] < fair["net"]
