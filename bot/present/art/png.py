"""Writing a palette PNG from strips that are compressed apart, so that a strip seen before costs nothing.

Pillow's own writer cannot do that, and with it the picture was nearly half of a press.
"""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from isal import isal_zlib
from PIL import Image

from bot.present.art.palette import PALETTE

_ADLER_BASE = 65_521
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"


class Strip(NamedTuple):
    deflated: bytes
    checksum: int
    length: int


def compress(rows: Image.Image) -> Strip:
    """`rows` holds palette indexes after a first column of zeros, which is each row's "no filter" byte."""
    raw, deflater = rows.tobytes(), isal_zlib.compressobj(1, wbits=-15, memLevel=1)
    return Strip(deflater.compress(raw) + deflater.flush(isal_zlib.Z_FULL_FLUSH), isal_zlib.adler32(raw), len(raw))


def assemble(size: tuple[int, int], strips: Sequence[Strip]) -> bytes:
    low, high = 1, 0  # The two sums of the whole's Adler-32, worked out from those of its parts.
    for strip in strips:
        high = (high + (strip.checksum >> 16) + strip.length * (low - 1)) % _ADLER_BASE
        low = (low + (strip.checksum & 0xFFFF) - 1) % _ADLER_BASE
    pixels = b"".join([_ZLIB_HEADER, *(strip.deflated for strip in strips), _LAST_BLOCK, struct.pack(">HH", high, low)])
    chunks = {b"IHDR": struct.pack(">IIBBBBB", *size, 8, 3, 0, 0, 0), b"PLTE": PALETTE, b"IDAT": pixels, b"IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", isal_zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
