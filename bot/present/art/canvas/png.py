"""Writing a palette PNG from strips that are compressed apart, so that a strip seen before costs nothing.

Pillow's own writer cannot do that.
"""

import struct
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.present.art.canvas.palette import PALETTES
from bot.service.table_style import Felt

try:
    from isal import isal_zlib as zlib
except ImportError:  # ISA-L is several times faster, but has no wheel for some hosts.
    import zlib  # type: ignore[no-redef]

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_ADLER_BASE = 65_521
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"


class Strip(NamedTuple):
    """Some rows of a picture, compressed, with the checksum and the length of their raw bytes."""

    deflated: bytes
    checksum: int
    length: int


def compress(raw: bytes | bytearray) -> Strip:
    """Each row holds palette indexes after a zero, which is its "no filter" byte."""
    deflater = zlib.compressobj(1, wbits=-15, memLevel=6)
    # A `+` can return the library's own buffer, whose spare room would stay taken for as long as the strip is cached.
    deflated = b"".join((deflater.compress(raw), deflater.flush(zlib.Z_FULL_FLUSH)))
    return Strip(deflated, zlib.adler32(raw), len(raw))


def assemble(size: tuple[int, int], strips: Sequence[Strip], felt: Felt = Felt.GREEN) -> bytes:
    low, high = 1, 0  # The two sums of the whole's Adler-32, worked out from those of its parts.
    for strip in strips:
        high = (high + (strip.checksum >> 16) + strip.length * (low - 1)) % _ADLER_BASE
        low = (low + (strip.checksum & 0xFFFF) - 1) % _ADLER_BASE
    pixels = b"".join([_ZLIB_HEADER, *[strip.deflated for strip in strips], _LAST_BLOCK, struct.pack(">HH", high, low)])
    return b"".join([_head(size, felt), *_chunk(b"IDAT", pixels), *_chunk(b"IEND", b"")])


@lru_cache(maxsize=16)
def _head(size: tuple[int, int], felt: Felt) -> bytes:
    header = struct.pack(">IIBBBBB", *size, 8, 3, 0, 0, 0)  # Eight bits a pixel, from a palette.
    return b"".join([_SIGNATURE, *_chunk(b"IHDR", header), *_chunk(b"PLTE", PALETTES[felt])])


def _chunk(kind: bytes, data: bytes) -> tuple[bytes, ...]:
    return struct.pack(">I", len(data)), kind, data, struct.pack(">I", zlib.crc32(data, zlib.crc32(kind)))
