from tests.cli.support import lines
from tests.harness.support import DATA, data_lines


def test_replay_prints_the_worked_rounds_unchanged(cli):
    ran = cli("replay", DATA / "rounds.jsonl")
    assert (ran.status, lines(ran)) == (0, data_lines("rounds.jsonl"))
