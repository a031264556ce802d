"""Each benchmark prints its figures beside a baseline from the same run. docs/performance.md has the method."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
