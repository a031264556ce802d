"""The long run: python -m tests.soak [STEPS [FIRST_SEED]]. To repeat a failure, give 500 steps and its seed."""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from rich.progress import track

from tests.soak.simulation import run_episode

EPISODE_STEPS = 500

if __name__ == "__main__":
    steps, first = [*map(int, sys.argv[1:]), *(1_000_000, 0)[len(sys.argv) - 1 :]]
    seeds = range(first, first + -(-steps // EPISODE_STEPS))
    with ProcessPoolExecutor() as pool:
        runs = list(track(pool.map(partial(run_episode, steps=EPISODE_STEPS), seeds), "Episodes", len(seeds)))
    statements, failed, routes = (
        set().union(*(getattr(run, name) for run in runs)) for name in ("statements", "failed", "routes")
    )
    print(f"{len(runs) * EPISODE_STEPS:,} steps, and every promise held.")
    print(f"Rounds: {sum(run.rounds for run in runs):,}, with {sum(run.timeouts for run in runs):,} seats timed out.")
    print(f"Tournaments played to their end: {sum(run.tournaments for run in runs):,}.")
    print(f"Cups with a champion: {sum(run.cups for run in runs):,}.")
    print(f"Recaps: {sum(run.recaps for run in runs):,}. Game nights: {sum(run.game_nights for run in runs):,}.")
    print(f"Duels played to a result: {sum(run.duels for run in runs):,}.")
    print(f"Made to fail: {len(failed & statements)} of {len(statements)} SQL statements; {', '.join(sorted(routes))}.")
