"""`replay`: playing round records through the rules."""

import json
from typing import IO

import click

from bot.cli import jsonl
from bot.cli.options import source_argument
from bot.core import replay
from bot.core.records import Json


@click.command()
@source_argument
def command(source: IO[bytes]) -> int:
    """Play round records through the rules, and print them completed."""
    return jsonl.answer_each(source, _completed)


def _completed(record: Json) -> str:
    return json.dumps(record if jsonl.holds_no_round(record) else replay(record))
