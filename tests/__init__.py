"""The tests, in folders that mirror the source. `tests/harness` says what to run the bot in."""

import os
import sys

# Many images switch the bytecode cache off. Each of the suite's many starts would then compile the bot anew.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# Before numpy is loaded. Its threads spin while they wait, which slows everything on a busy machine.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
