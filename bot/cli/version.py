"""The `--version` option."""

from pathlib import Path

import click


def _show(context: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if not wanted:
        return
    import tomllib
    from importlib import metadata

    try:
        version = metadata.version("discord-blackjack-bot")
    except metadata.PackageNotFoundError:  # A clone that runs without being installed.
        project = Path(__file__).resolve().parents[2] / "pyproject.toml"
        version = tomllib.loads(project.read_text("utf-8"))["project"]["version"]
    print(f"blackjack-bot, version {version}")
    context.exit()


version_option = click.option(
    "--version", is_flag=True, is_eager=True, expose_value=False, callback=_show, help="Show the version and exit."
)
