import importlib
import io
import sys
import zlib

import pytest
from PIL import Image

from bot.present.art.canvas import png
from bot.present.art.canvas.palette import PALETTES
from bot.present.art.canvas.strips import forget_strips
from bot.service.table_style import Felt
from tests.present.art.scenes import SOLO, TABLES

EVERY = SOLO | TABLES


@pytest.fixture(params=["isal", "zlib"])
def compressor(request, monkeypatch):
    if request.param == "isal":
        expected = pytest.importorskip("isal.isal_zlib", reason="isal has no wheel for this host")
    else:
        expected = zlib
        monkeypatch.setitem(sys.modules, "isal", None)  # Importing it now fails.
    importlib.reload(png)
    forget_strips()
    assert png.zlib is expected
    yield
    monkeypatch.undo()
    importlib.reload(png)
    forget_strips()


@pytest.mark.parametrize("name", EVERY)
def test_the_png_is_exactly_the_pasted_sprites(name, compressor):
    scene = EVERY[name]()
    pasted = scene.background.fill.copy()
    for sprite, x, y in scene.placed:
        pasted.paste(sprite.fill, (x, y), sprite.mask)
    file = scene.png()
    Image.open(io.BytesIO(file)).verify()
    rows = zlib.decompress(file[file.index(b"IDAT") + 4 : -16])  # This checks the checksum, which Pillow may skip.
    assert rows == pasted.crop((-1, 0, *pasted.size)).tobytes()
    assert pasted.getextrema()[1] < len(PALETTES[Felt.GREEN]) // 3 <= 256


def test_a_picture_does_not_depend_on_those_before_it():
    after_others = [draw().png() for draw in SOLO.values()]
    alone = []
    for draw in SOLO.values():
        forget_strips()
        alone.append(draw().png())
    assert after_others == alone
