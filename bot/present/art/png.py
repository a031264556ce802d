"""Writing a palette PNG. Pillow's own writer takes eight times as long, which would be a third of a whole press."""

import struct

from isal import isal_zlib
from PIL import Image

from bot.present.art.palette import PALETTE


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", isal_zlib.crc32(kind + data))


_PALETTE_CHUNK, _END_CHUNK = _chunk(b"PLTE", PALETTE), _chunk(b"IEND", b"")


def encode(indexes: Image.Image) -> bytes:
    # Each row starts with a zero byte, for "no filter", which cropping past the left edge supplies.
    rows = indexes.crop((-1, 0, *indexes.size)).tobytes()
    header = _chunk(b"IHDR", struct.pack(">IIBBBBB", *indexes.size, 8, 3, 0, 0, 0))
    return b"".join(
        (b"\x89PNG\r\n\x1a\n", header, _PALETTE_CHUNK, _chunk(b"IDAT", isal_zlib.compress(rows, 1)), _END_CHUNK)
    )
