"""Press the demo's buttons in Chromium on a loaded machine, with a table's clock running. None may be refused.

Run it by hand, since it takes minutes: python -m tests.demo_presses [PRESSES]
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager

from tests.harness.browser import open_demo

_SOLO_LABELS = ("Stay", "No insurance", "Deal")
_LOBBY_SECONDS = 35  # Just over the default, after which the table has dealt.


@contextmanager
def every_core_busy():
    with ExitStack() as stack:
        for _ in range(os.cpu_count()):
            burner = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(burner.kill)
        yield


def press_on(demo, presses):
    """Plays solo hands beside a table that only its clock plays. Returns how often that table was joined again."""
    solo = demo.pinned_last()
    demo.command("blackjack table")
    table = demo.pinned_last()
    joined, rejoins = time.monotonic(), 0
    for done in range(1, presses + 1):
        if time.monotonic() - joined > _LOBBY_SECONDS and demo.has_button("Join", table):
            demo.press("Join", table)
            joined, rejoins = time.monotonic(), rejoins + 1
        else:
            demo.press(next(label for label in _SOLO_LABELS if demo.has_button(label, solo)), solo)
        if done % 50 == 0:
            print(f"{done} presses, load {os.getloadavg()[0]:.1f}", flush=True)
    return rejoins


if __name__ == "__main__":
    presses = int(sys.argv[1]) if len(sys.argv) > 1 else 500
    with tempfile.TemporaryDirectory() as folder, open_demo(folder) as demo, every_core_busy():
        began = time.monotonic()
        rounds = press_on(demo, presses)
    seconds = time.monotonic() - began
    print(f"{presses} presses in {seconds:.0f} s, and none refused. The clock played {rounds} rounds at the table.")
