"""The tests, in folders that mirror the source. `tests/harness` says what to run the bot in."""

import os
import sys

# Many images switch the bytecode cache off. Each of the suite's many starts would then compile the bot anew.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
