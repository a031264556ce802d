"""`chart`: basic strategy, or the Hi-Lo indexes, for the house rules."""

import json

import click

from bot.cli.options import json_option, rule_options
from bot.cli.rule_summary import summary
from bot.core import Rules


@click.command()
@click.option("--indexes", "with_indexes", is_flag=True, help="Show the Hi-Lo indexes instead.")
@json_option
@rule_options
def command(with_indexes: bool, as_json: bool, rules: Rules) -> None:
    """Show basic strategy, calculated for the house rules."""
    (_print_indexes if with_indexes else _print_chart)(rules, as_json)


def _print_chart(rules: Rules, as_json: bool) -> None:
    from bot.coach.chart import chart
    from bot.present.language import ENGLISH
    from bot.present.strategy_rows import text_lines

    if as_json:
        print(json.dumps(chart(rules).to_json()))
    else:
        print(f"Basic strategy. Your hand is on the left, and the dealer's up card on top.\n{summary(rules)}\n")
        print("\n".join(text_lines(chart(rules), ENGLISH)))


def _print_indexes(rules: Rules, as_json: bool) -> None:
    from bot.coach.indexes import indexes

    found = indexes(rules)
    listed = found.to_json()
    if as_json:
        print(json.dumps(listed))
        return
    print(f"Hi-Lo indexes, the most valuable first. Round the true count down.\n{summary(rules)}\n")
    print(f"Take insurance at {listed['insurance']:+} or above.\n\nHand   Up  Index  At or above  Below")
    for play in listed["plays"][: len(found.most_valuable)]:
        print("{hand:<5}  {up:>2}  {index:>+5}  {at_or_above:<11}  {below}".format_map(play))
    if rules.offers_surrender:
        print("\nSurrender comes first: a hand's other index is for when it does not surrender.")
    print(f"\nWith --json you get all {len(found.plays)}.")
