import json

import click

from bot.cli.options import json_option, rule_options
from bot.cli.rule_summary import summary
from bot.core import Rules


@click.command()
@json_option
@rule_options
def command(as_json: bool, rules: Rules) -> None:
    """Show basic strategy, calculated for the house rules."""
    from bot.coach.chart import chart
    from bot.present.language import ENGLISH
    from bot.present.strategy_rows import text_lines

    if as_json:
        print(json.dumps(chart(rules).to_json()))
    else:
        print(f"Basic strategy. Your hand is on the left, and the dealer's up card on top.\n{summary(rules)}\n")
        print("\n".join(text_lines(chart(rules), ENGLISH)))
