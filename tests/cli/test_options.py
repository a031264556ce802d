import click
import pytest

from bot.cli.options import rule_options
from bot.core import Rules


@click.command()
@rule_options
def chosen(rules):
    return rules


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ("", Rules()),
        ("--double-on 10-11 --resplit-aces --no-peek", Rules(double_on="10-11", resplit_aces=True, peek=False)),
        ("--preset Atlantic --no-surrender", Rules(decks=8, surrender=False)),
        ("--decks 6 --preset atlantic", Rules()),
        ("--peek --preset european --double-on ANY --surrender", Rules()),
        ("--preset downtown --no-dealer-hits-soft-17", Rules(decks=2, surrender=False)),
    ],
)
def test_a_flag_overrides_the_preset_even_at_its_default(flags, rules):
    assert chosen.main(flags.split(), standalone_mode=False) == rules
