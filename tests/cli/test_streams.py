import sys
from pathlib import Path

import pytest

from bot.cli import main
from tests.harness.support import DATA

# Each subcommand, and the streams without which it cannot do its job. `run` and `demo` are tried as processes.
USES = {
    "audit": {"output"},
    "backup copy.db": set(),
    "chart": {"output"},
    "doctor": {"output"},
    "edge": {"output"},
    "export": {"output"},
    "odds 10S,6H KD": {"output"},
    "odds --batch": {"input", "output"},
    "play --seed 1": {"input", "output"},
    "replay": {"input", "output"},
    "simulate --hands 5 --seed 1": {"output"},
    "verify": {"input", "output"},
    "--help": {"output"},
    "--version": {"output"},
}
STREAMS = {"input": "stdin", "output": "stdout", "error": "stderr"}


@pytest.mark.parametrize("stream", STREAMS)
@pytest.mark.parametrize("command", USES)
def test_a_closed_stream_is_named_or_not_needed(cli, first_format, monkeypatch, capsys, command, stream):
    record = '{"hand": ["10S", "6H"], "up": "KD"}' if "odds" in command else ""
    if command in ("replay", "verify"):
        record = (DATA / "rounds.jsonl").read_text()
    usual = cli(*command.split(), stdin=record)
    Path("copy.db").unlink(missing_ok=True)
    Path("typed").write_text(record)

    with Path("typed").open() as typed, monkeypatch.context() as patch, pytest.raises(SystemExit) as stopped:
        patch.setattr(sys, "stdin", typed)
        patch.setattr(sys, "stdout", sys.stdout)  # A failure replaces it.
        patch.setattr(sys, STREAMS[stream], None)  # What Python leaves for a closed descriptor.
        main(command.split())
    out, err = capsys.readouterr()
    if stream in USES[command]:
        assert (stopped.value.code, len(err.splitlines())) == (1, 1)
        assert f"standard {stream} is closed" in err
    else:
        assert (stopped.value.code, err) == (usual.status, "")
        assert out == ("" if stream == "output" else usual.out)
