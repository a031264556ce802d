"""Calculate the stored chart of the default rules again."""

import json
from pathlib import Path

from bot.coach import chart
from bot.core import Rules

if __name__ == "__main__":
    cells = {str(cell): " ".join(moves) for cell, moves in chart.calculated(Rules()).cells.items()}
    Path(chart.__file__).with_name(chart.USUAL_CHART).write_text(json.dumps(cells) + "\n")
