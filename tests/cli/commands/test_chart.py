from tests.cli.support import lines


def test_the_chart_as_json_follows_the_rules(cli):
    (usual,), (european,) = lines(cli("chart", "--json")), lines(cli("chart", "--json", "--preset", "european"))
    assert list(usual["hard"]) == [str(total) for total in range(5, 21)]
    assert (usual["hard"]["16"]["10"], european["hard"]["16"]["10"]) == (["surrender", "hit"], ["hit"])
    assert (usual["soft"]["18"]["3"], european["soft"]["18"]["3"]) == (["double", "stay"], ["stay"])
    assert (usual["pairs"]["8"]["A"], european["pairs"]["8"]["A"]) == (["split", "hit"], ["hit"])


def test_the_chart_as_text_has_its_rules_and_one_key(cli):
    out = cli("chart").out
    assert "Rules: 6 decks" in out and out.count("Surrender, else hit") == 1
    assert ["11", *"DDDDDDDDDH"] in [line.split() for line in out.splitlines()]
    assert "Surrender" not in cli("chart", "--preset", "european").out


def test_the_indexes_as_json_and_as_text(cli):
    (found,) = lines(cli("chart", "--indexes", "--json"))
    assert found["insurance"] == 3 and set(found["plays"][0]) == {"hand", "up", "index", "at_or_above", "below"}
    out = cli("chart", "--indexes").out
    assert "insurance at +3" in out and ["12", "2", "+3", "stay", "hit"] in [line.split() for line in out.splitlines()]
