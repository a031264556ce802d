"""Calculate the house edge of every rule set, into bot/coach/house_edges.json."""

import json
import textwrap
from pathlib import Path

from rich.progress import track

from bot.coach.edge import STORED_UNIT, calculate_edge, every_rule_set

TARGET = Path(__file__).parent.parent / "bot" / "coach" / "house_edges.json"

if __name__ == "__main__":
    edges = [round(calculate_edge(rules) / STORED_UNIT) for rules in track(list(every_rule_set()), "Rule sets")]
    TARGET.write_text(textwrap.fill(json.dumps(edges), 120) + "\n")
