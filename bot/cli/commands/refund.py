"""`refund ROUND`: closing a damaged round, and returning its stakes."""

from contextlib import suppress

import click

from bot.cli import config
from bot.core import InputError
from bot.core.chips import format_chips


@click.command()
@click.argument("round_id", metavar="ROUND", type=click.IntRange(1, 2**63 - 1))
def command(round_id: int) -> None:
    """Return the stakes of a damaged ROUND, which `doctor` names. Stop the bot first."""
    from bot.cli.offline import transaction
    from bot.service.game import damage
    from bot.store import StoreDamaged, databases

    database = config.load().database
    with databases.at(database).snapshot() as db:
        damaged = next((each for each in damage.find(db, [round_id]) if each.round_id == round_id), None)
    if damaged is None:
        raise InputError(f"Round {round_id} is not a damaged round that waits for a refund. `doctor` lists those.")
    with transaction(database) as tx:
        damage.put_aside(tx, damaged)
    with transaction(database) as tx, databases.at(database).snapshot() as db:
        stakes = damage.refund(tx, round_id, db)
    # The refund stands even if this meets the damage.
    with suppress(StoreDamaged, InputError), transaction(database) as tx:
        for guild in damage.servers_waiting_for(tx, round_id):
            damage.complete_pending(tx, guild)
    for account, tenths in stakes.items():
        print(f"Returned {format_chips(tenths)} to account {account}.")
    print(f"Round {round_id} is closed." if stakes else f"Round {round_id} had been paid already, and is closed.")
