"""Make the pictures in docs/images. The screenshot of the demo needs Chromium."""

import tempfile
from pathlib import Path

from bot.present.game.pictures import game_picture
from bot.present.language import ENGLISH
from bot.service.views import View
from tests.harness.browser import open_demo
from tests.present.screens import screen


def _png(view: View) -> bytes:
    picture = game_picture(view, ENGLISH)
    assert picture
    return picture.png


IMAGES = Path(__file__).parent.parent / "docs" / "images"

if __name__ == "__main__":
    cards = "AS 10H 9C 8D KS 5H QD 9D KS 6H 10C 8S 2C 6D JH 7S 7D 3C 9S KH"
    names = ("Ann", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gia")
    table = screen(cards, "hit stay split double", (10, 250, 500, 50, 100, 75, 25), names=names)
    (IMAGES / "table.png").write_bytes(_png(table))
    (IMAGES / "solo.png").write_bytes(_png(screen("AS QH KD 9C", bets=(250,))))
    with tempfile.TemporaryDirectory() as folder, open_demo(folder, width=560) as demo:
        demo.reach_a_decision()
        demo.page.mouse.move(0, 0)
        demo.last.screenshot(path=IMAGES / "demo.png")
