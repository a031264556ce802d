from importlib import metadata


def test_a_clone_that_is_not_installed_knows_its_version(cli, monkeypatch):
    installed = cli("--version")
    assert installed.out == f"blackjack-bot, version {metadata.version('discord-blackjack-bot')}\n"

    def not_installed(name):
        raise metadata.PackageNotFoundError(name)

    monkeypatch.setattr(metadata, "version", not_installed)
    assert cli("--version") == installed
