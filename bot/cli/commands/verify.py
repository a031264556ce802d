"""`verify`: checking exported rounds against their proofs."""

from collections import Counter
from typing import IO

import click

from bot.cli import jsonl
from bot.cli.options import source_argument
from bot.core import InputError
from bot.core.errors import quoted
from bot.core.proof import ShoeChecker, verify


@click.command()
@source_argument
def command(source: IO[bytes]) -> int:
    """Check exported rounds against their proofs, and those of a lasting shoe against each other."""
    counts: Counter[str] = Counter()
    shoes = ShoeChecker()
    for number, record in jsonl.read(source):
        name = f"Line {number}"
        try:
            if isinstance(record, InputError):
                raise record
            if "id" in record:
                round_id = quoted(record["id"]).strip("'")
                name = f"Round {round_id} (line {number})"
            if not jsonl.holds_no_round(record):
                proved = verify(record)
                shoes.check(record)
                counts["proved" if proved else "unproved"] += 1
        except InputError as error:
            counts["failed"] += 1
            print(f"{name} fails. {error}")
    if not counts:
        print("No rounds were read, so nothing was checked.")
    print(f"{counts['proved']:,} proved, {counts['unproved']:,} with no proof, {counts['failed']:,} failed.")
    return 1 if counts["failed"] else 0
