import tomllib
from importlib import metadata

from tests.harness.support import ROOT


def test_a_clone_that_is_not_installed_knows_its_version(cli, monkeypatch):
    installed = cli("--version")
    assert installed.out == f"blackjack-bot, version {metadata.version('discord-blackjack-bot')}\n"

    def not_installed(name):
        raise metadata.PackageNotFoundError(name)

    monkeypatch.setattr(metadata, "version", not_installed)
    stated = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert cli("--version").out == f"blackjack-bot, version {stated}\n"
    assert f"\n## {stated}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")
