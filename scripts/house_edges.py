"""Calculate the house edge of every rule set, into bot/coach/house_edges.json."""

import itertools
import json
from pathlib import Path

from rich.progress import track

from bot.coach.edge import calculate_edge, edge_key
from bot.core import Rules
from bot.core.house_rules import HOUSE_RULES

TARGET = Path(__file__).parent.parent / "bot" / "coach" / "house_edges.json"

if __name__ == "__main__":
    rule_sets = [Rules(*each) for each in itertools.product(*(rule.values for rule in HOUSE_RULES.values()))]
    edges = {edge_key(rules): round(calculate_edge(rules), 9) for rules in track(rule_sets, "Rule sets")}
    TARGET.write_text(json.dumps(edges, indent=0) + "\n")
