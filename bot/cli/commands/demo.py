"""`demo`: playing the real bot in a simulated Discord."""

import click

from bot.cli.config import ConfigError


@click.command()
@click.option("--port", type=click.IntRange(1, 65_535), help="On 127.0.0.1; any free one by default.")
@click.option("--browser/--no-browser", default=True, help="Open the page by itself.")
@click.option("--language", default="en-US", metavar="CODE", help="The players' Discord language, like de or pt-BR.")
@click.option("--duel", is_flag=True, help="Begin in a duel between two of the players.")
@click.option("--week", is_flag=True, help="Begin after a week of play, with its cup, game night and recap.")
def command(port: int | None, browser: bool, language: str, duel: bool, week: bool) -> None:
    """Play the real bot in a simulated Discord, in your browser. No token is needed, and nothing is saved."""
    import asyncio
    from importlib.util import find_spec

    if duel and week:
        raise click.UsageError("Give either --duel or --week.")
    if not all(find_spec(module) for module in ("simcord", "markdown_it", "linkify_it", "regex")):
        raise ConfigError('The demo needs its extra. In the project\'s folder, run: pip install -e ".[demo]"')

    from bot.cli.demo_server import Opening, show

    asyncio.run(show(port, browser, language, Opening.DUEL if duel else Opening.WEEK if week else Opening.HAND))
