import sys

import pytest

from bot.cli import main


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        ("odds 1S,6H KD", 1, "not a card"),
        ("odds KS,QS,5H 2D", 1, "bust"),
        ("odds KS 2D", 1, "two cards"),
        ("odds A,A,A,A A --decks 1", 1, "more cards"),
        ("odds K,6 2 --decks 9", 2, "1<=x<=8"),
        ("edge --preset reno", 2, "european"),
        ("chart --double-on 8-11", 2, "9-11"),
        ("odds", 2, "Give a hand"),
        ("simulate --limit 21", 2, "2<=x<=20"),
        ("simulate --hands 0", 2, "x>=1"),
        ("replay missing.jsonl", 2, "missing.jsonl"),
        ("export", 78, "no database"),
        ("shuffle", 2, "No such command"),
    ],
)
def test_mistakes_get_one_line(cli, args, status, words):
    assert cli(*args.split()).fails(status, words)


@pytest.mark.parametrize("command", ["edge", "odds --batch"])
def test_closed_streams_are_as_good_as_empty(monkeypatch, command):
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)  # What Python leaves for a closed descriptor.
    with pytest.raises(SystemExit) as stopped:
        main(command.split())
    assert stopped.value.code == 0
