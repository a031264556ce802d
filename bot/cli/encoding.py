"""Telling how a text file was saved."""

import codecs


def encoding_of(start: bytes) -> str:
    """From a file's first bytes. Our files begin with ASCII, so a zero byte gives away UTF-16 with no mark."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if 0 in start[:2]:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8-sig"
