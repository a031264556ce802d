"""Reading a `.env` file, however an editor saved it."""

import io
import json
import re

_QUOTES = "\"'“”‘’"


class BadEnvFile(Exception):
    """A line that cannot be read. The message names the fix, and never quotes the line."""


def parse_env(saved: bytes, name: str = ".env") -> dict[str, str]:
    """The settings in a file, by their names in capitals."""
    from dotenv.parser import parse_stream

    text = saved.decode(json.detect_encoding(saved), "replace")[:100_000].replace("\ufeff", "")
    # No setting needs an escape, and in a quoted Windows path `\n` must stay two characters.
    text = re.sub(r"""(?m)(?<==)[ \t]*(["']).*\1""", lambda quoted: quoted[0].replace("\\", "\\\\"), text)
    values = {}
    for binding in parse_stream(io.StringIO(text, newline=None)):
        statement = binding.original.string
        line = binding.original.line + statement.removesuffix(statement.lstrip()).count("\n")  # Past any blank lines.
        if _is_garbled(statement if binding.error else f"{binding.key}={binding.value}"):
            raise BadEnvFile(f"Line {line} of {name} has characters that cannot be read. Save the file as UTF-8.")
        if binding.error:
            raise BadEnvFile(f"Line {line} of {name} cannot be read. Write it as NAME=value, and close any quotes.")
        if not binding.key:
            continue
        if binding.value is None and binding.key.count(".") == 2:
            raise BadEnvFile(f"A line of {name} holds a token alone. Put DISCORD_TOKEN= in front of it.")
        key, value = binding.key.upper(), binding.value or ""
        values[unquoted(key)] = unquoted(value)
    return values


def _is_garbled(setting: str) -> bool:
    """Whether one of our settings was saved in another encoding. Comments and other programs' settings do no harm."""
    return "\ufffd" in setting and bool(re.search("(?i)DISCORD_|BLACKJACK_", setting))


def unquoted(value: str) -> str:
    return value.strip().strip(_QUOTES).strip()
