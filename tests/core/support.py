import json
import re
import subprocess
import sys

from tests.harness.support import ROOT


def check_as_documented(records):
    """Run the standalone checker in docs/fairness.md."""
    checker = re.search(r"```python\n(.*?)```", (ROOT / "docs" / "fairness.md").read_text(), re.S)[1]
    lines = "\n".join(map(json.dumps, records))
    return subprocess.run([sys.executable, "-I", "-c", checker], input=lines, capture_output=True, text=True)
