"""Runs the program, as `python -m bot` or, from a clone that is not installed, as `python bot/__main__.py`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - Run as a file, nothing else has checked it.
        print("Python 3.11 or later is needed. Choose a newer one in your host's settings.", file=sys.stderr)
        sys.exit(78)
    if not __package__:
        sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

    from bot.cli import main

    main()
