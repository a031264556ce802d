"""The host's settings, from the environment and from `.env`, or the file that systemd hands over."""

import codecs
import io
import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

BAD_CONFIGURATION = 78
PORTAL = "https://discord.com/developers/applications"

_KEYS = ("DISCORD_TOKEN", "BLACKJACK_DB", "BLACKJACK_TEST_GUILD", "BLACKJACK_LOG_LEVEL")
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
_CREDENTIAL = "blackjack-bot.env"  # As deploy/blackjack-bot.service names it.
_QUOTES = "\"'“”‘’"


def _as_cp1252(error: Any) -> tuple[str, int]:
    """Older Windows editors save an accent or a curly quote as one byte, which is not UTF-8."""
    return error.object[error.start :].decode("cp1252", "replace"), len(error.object)


codecs.register_error("cp1252", _as_cp1252)


class ConfigError(Exception):
    """One line that names the fix, and never the token."""


@dataclass(frozen=True)
class Config:
    database: Path
    test_guild: int | None
    log_level: str
    given_token: str = field(repr=False)

    @property
    def token(self) -> str:
        token = re.sub(r"(?i)^bot\s+", "", self.given_token)
        if not token:
            misnamed = "Found .env.txt: rename it to .env. " if Path(".env.txt").exists() else ""
            raise ConfigError(
                f"No DISCORD_TOKEN is set. {misnamed}To get one, open {PORTAL}, make an app, press Reset Token on its "
                "Bot page, and put DISCORD_TOKEN=... in .env. To play with no token, run `blackjack-bot demo`."
            )
        if not re.fullmatch(r"[\w.\-]+", token, re.ASCII):
            raise ConfigError(
                f"DISCORD_TOKEN has spaces or odd characters. Copy it again from the Bot page at {PORTAL}."
            )
        return token


def settings_file() -> Path:
    """systemd logs the lines of an EnvironmentFile that it cannot parse, so it hands us the file unread instead."""
    if folder := os.environ.get("CREDENTIALS_DIRECTORY"):
        credential = Path(folder, _CREDENTIAL)
        if credential.is_file():
            return credential
    return Path(".env")


def load() -> Config:
    """The environment wins over the file, unless its value is empty."""
    file = settings_file()
    try:
        values = parse_env(file.read_bytes(), file.name) if file.is_file() else {}
    except OSError as error:
        raise ConfigError(f"Cannot read {file} ({error.strerror}). Allow this user to read it.") from None
    values |= {key: value for key in _KEYS if (value := _unquoted(os.environ.get(key, "")))}
    return from_values(values)


def from_values(values: dict[str, str]) -> Config:
    if unknown := [key for key in values if key.startswith("BLACKJACK_") and key not in _KEYS]:
        raise ConfigError(f"{unknown[0][:40]!r} is not a setting. The settings are {', '.join(_KEYS)}.")
    guild = values.get("BLACKJACK_TEST_GUILD", "")
    if guild and not re.fullmatch("[1-9][0-9]{0,18}", guild):
        raise ConfigError(
            "BLACKJACK_TEST_GUILD must be a server's id, in digits. Right-click the server, Copy Server ID."
        )
    level = (values.get("BLACKJACK_LOG_LEVEL") or "INFO").upper()
    if level not in _LOG_LEVELS:
        raise ConfigError(f"BLACKJACK_LOG_LEVEL must be one of {', '.join(_LOG_LEVELS)}.")
    database = values.get("BLACKJACK_DB") or "blackjack.db"
    if not database.isprintable() or database == ":memory:":
        raise ConfigError("BLACKJACK_DB must be the path of a file, like blackjack.db.")
    try:
        os.fsencode(database)
    except UnicodeEncodeError:
        raise ConfigError("This system's locale cannot spell BLACKJACK_DB. Set PYTHONUTF8=1, or rename it.") from None
    path = Path(os.path.expanduser(database))  # noqa: PTH111 - Path.expanduser raises for an unknown user.
    return Config(path, int(guild) if guild else None, level, values.get("DISCORD_TOKEN", ""))


def parse_env(saved: bytes, name: str = ".env") -> dict[str, str]:
    from dotenv.parser import parse_stream

    text = saved.decode(json.detect_encoding(saved), "cp1252")[:100_000].replace("\ufeff", "")
    # No setting needs an escape, and in a quoted Windows path `\n` must stay two characters.
    text = re.sub(r"""(?m)(?<==)[ \t]*(["']).*\1""", lambda quoted: quoted[0].replace("\\", "\\\\"), text)
    values = {}
    for binding in parse_stream(io.StringIO(text, newline=None)):
        if binding.error:
            statement = binding.original.string
            blank_lines = statement.removesuffix(statement.lstrip()).count("\n")
            line = binding.original.line + blank_lines
            raise ConfigError(f"Line {line} of {name} cannot be read. Write it as NAME=value, and close any quotes.")
        if not binding.key:
            continue
        if binding.value is None and binding.key.count(".") == 2:
            raise ConfigError(f"A line of {name} holds a token alone. Put DISCORD_TOKEN= in front of it.")
        key, value = binding.key.upper(), binding.value or ""
        values[_unquoted(key)] = _unquoted(value)
    return values


def _unquoted(value: str) -> str:
    return value.strip().strip(_QUOTES).strip()
