"""`simulate`: playing many hands, to see how a strategy does."""

from __future__ import annotations

import json
import secrets
import sys
from typing import TYPE_CHECKING

import click

from bot.cli.options import game_options, json_option
from bot.cli.progress import progress
from bot.cli.rule_summary import summary
from bot.core import Mode, Rules
from bot.core.records import Json
from bot.core.rules import LIMITS

if TYPE_CHECKING:
    from bot.coach.simulation import Results

_BAR_WIDTH = 24


@click.command()
@click.option("--limit", type=click.IntRange(LIMITS[0], LIMITS[-1]), help="Play by this limit, and not by the coach.")
@click.option("--sweep", is_flag=True, help="Try every limit, to find the best.")
@click.option("--hands", type=click.IntRange(1), help="Rounds to deal: 1,000,000 for each limit, 100,000 by the coach.")
@click.option("--seed", type=click.IntRange(0), help="The same seed gives the same result.")
@json_option
@game_options
def command(
    limit: int | None, sweep: bool, hands: int | None, seed: int | None, as_json: bool, mode: Mode, rules: Rules
) -> None:
    """Play many hands, by a limit or by the coach."""
    from bot.coach.simulation import by_coach, by_limit
    from bot.present.language import ENGLISH

    if sweep and limit:
        raise click.UsageError("Give --limit or --sweep, not both.")
    seed = secrets.randbits(32) if seed is None else seed
    hands = hands or (1_000_000 if limit or sweep else 100_000)
    dealt = ENGLISH.plural("{count} hand", "{count} hands", hands)
    limits = list(LIMITS) if sweep else [limit]
    with progress("Dealing", hands * len(limits), shown=sys.stderr.isatty()) as advance:
        runs: dict[int | None, Results] = {}
        for each in limits:
            if each:
                runs[each] = by_limit(mode, rules, each, hands, seed, advance)
            else:
                runs[each] = by_coach(mode, rules, hands, seed, advance)
    best = max(runs, key=lambda each: runs[each].mean)
    house = f"{summary(rules)}\n" if mode is Mode.CASINO else ""
    if as_json:
        report = {"mode": mode, "seed": seed, **_figures(best, runs[best])}
        if sweep:
            report["best_limit"] = best
            report["limits"] = [_figures(each, run) for each, run in runs.items()]
        print(json.dumps(report))
    elif sweep:
        print(f"{dealt} of {mode} at each limit (seed {seed}). ± is a 95% confidence interval.\n{house}")
        _print_sweep(runs, best)
    else:
        player = f"limit {limit}" if limit else "the coach"
        print(f"{dealt} of {mode}, by {player} (seed {seed})\n{house}")
        _print_run(runs[best])


def _figures(limit: int | None, run: Results) -> Json:
    counts = {"hands": run.rounds, "wins": run.wins, "losses": run.losses, "ties": run.ties}
    return {"limit": limit, **counts, "net": run.net, "net_per_hand": run.mean, "net_per_hand_ci95": run.margin}


def _print_run(run: Results) -> None:
    for name, hands in (("Won", run.wins), ("Lost", run.losses), ("Tied", run.ties)):
        share, margin = run.share(hands)
        print(f"{name:<13}{share:>8.2%} ± {margin:.2%}")
    print(f"{'Net per bet':<13}{run.mean:>+8.2%} ± {run.margin:.2%}\n\n± is a 95% confidence interval.")


def _print_sweep(runs: dict[int | None, Results], best: int | None) -> None:
    worst = max(abs(run.mean) for run in runs.values()) or 1
    print(f"Limit    Won   Lost   Tied {'Net per bet':>16}  Loss (shorter is better)")
    for limit, run in runs.items():
        shares = " ".join(f"{run.share(hands)[0]:6.1%}" for hands in (run.wins, run.losses, run.ties))
        bar = "█" * round(_BAR_WIDTH * max(-run.mean, 0) / worst)
        mark = " best" if limit == best else ""
        print(f"{limit:>5} {shares} {run.mean:+8.2%} ± {run.margin:.2%}  {bar}{mark}")
    top = runs[best]
    close = [str(each) for each, run in runs.items() if each != best and top.mean - run.mean < top.margin + run.margin]
    verdict = f"The best limit is {best}."
    if close:
        verdict += f" Too close to call with this many hands: {', '.join(close)}."
    print(f"\n{verdict}")
