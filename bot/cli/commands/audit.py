"""`audit`: checking the books."""

import click

from bot.cli import config
from bot.cli.progress import progress


@click.command()
def command() -> int:
    """Check that balances, stakes, scores and rounds agree with the ledger."""
    from bot.service.management import audit
    from bot.store import databases, rounds

    faults = 0
    with databases.at(config.load().database).snapshot() as db:
        total = rounds.count(db)
        with progress("Auditing", total) as advance:
            for fault in audit.audit(db, advance):
                faults += 1
                print(fault)
    verdict = f"The audit failed. Faults: {faults:,}." if faults else "The books balance."
    print(f"{verdict} Rounds checked: {total:,}.")
    return 1 if faults else 0
