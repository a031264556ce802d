"""The host's settings, from the environment and from `.env`, or the file that systemd hands over."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from bot.cli.env_file import BadEnvFile, parse_env, unquoted
from bot.store import StoreUnusable
from bot.store.postgres.url import PostgresUrl, is_meant_as_url
from bot.store.shards import Shards
from bot.store.sqlite.daily_backups import default_backup_folder

BAD_CONFIGURATION = 78
PORTAL = "https://discord.com/developers/applications"

_KEYS = (
    "DISCORD_TOKEN",
    "BLACKJACK_DB",
    "BLACKJACK_TEST_GUILD",
    "BLACKJACK_LOG_LEVEL",
    "BLACKJACK_SHARDS",
    "BLACKJACK_METRICS",
    "BLACKJACK_BACKUPS",
    "BLACKJACK_START_EMPTY",
)
_MOST_SHARDS_A_PROCESS = 1_000  # Each takes one of the few thousand locks that PostgreSQL has room for.
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
_SWITCH_WORDS = ("on", "yes", "no", "true", "false", "none", "0", "1")  # None of them is meant as a folder.
_CREDENTIAL = "blackjack-bot.env"  # As deploy/blackjack-bot.service names it.


class ConfigError(Exception):
    """A mistake in the host's settings. Its one line names the fix, and never the token or a password."""


class ListenAddress(NamedTuple):
    """A host and a port to listen on."""

    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class Config:
    """The host's settings, checked. The token is checked only when a command asks for it."""

    database: Path | PostgresUrl
    test_guild: int | None
    log_level: str
    given_token: str = field(repr=False)
    shards: Shards | None = None
    metrics: ListenAddress | None = None
    backups: Path | None = None  # The folder for daily backups. None if they are off, as always on PostgreSQL.
    start_empty: bool = False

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
    """The file that holds the settings.

    systemd logs the lines of an EnvironmentFile that it cannot parse, so it hands us the file unread instead.
    """
    if folder := os.environ.get("CREDENTIALS_DIRECTORY"):
        credential = Path(folder, _CREDENTIAL)
        if credential.is_file():
            return credential
    return Path(".env")


def load() -> Config:
    """Read and check the settings. The environment wins over the file, unless its value is empty."""
    file = settings_file()
    try:
        values = parse_env(file.read_bytes(), file.name) if file.is_file() else {}
    except OSError as error:
        raise ConfigError(f"Cannot read {file} ({error.strerror}). Allow this user to read it.") from None
    except BadEnvFile as error:
        raise ConfigError(str(error)) from None
    values |= {key: value for key in _KEYS if (value := unquoted(os.environ.get(key, "")))}
    return from_values(values)


def from_values(values: dict[str, str]) -> Config:
    if unknown := [key for key in values if key.startswith("BLACKJACK_") and key not in _KEYS]:
        name = re.split(r"\W", unknown[0])[0]  # With the = left out, a password may follow.
        raise ConfigError(f"{name[:40]!r} is not a setting. The settings are {', '.join(_KEYS)}.")
    guild = values.get("BLACKJACK_TEST_GUILD", "")
    if guild and not re.fullmatch("[1-9][0-9]{0,18}", guild):
        raise ConfigError(
            "BLACKJACK_TEST_GUILD must be a server's id, in digits. Right-click the server, Copy Server ID."
        )
    level = (values.get("BLACKJACK_LOG_LEVEL") or "INFO").upper()
    if level not in _LOG_LEVELS:
        raise ConfigError(f"BLACKJACK_LOG_LEVEL must be one of {', '.join(_LOG_LEVELS)}.")
    database = _database(values.get("BLACKJACK_DB") or "blackjack.db")
    shards, metrics = values.get("BLACKJACK_SHARDS"), values.get("BLACKJACK_METRICS")
    if shards and isinstance(database, Path):
        raise ConfigError(
            "BLACKJACK_SHARDS needs PostgreSQL, since processes cannot share a SQLite file. "
            "Set BLACKJACK_DB to a postgresql:// URL, or leave BLACKJACK_SHARDS out."
        )
    return Config(
        database=database,
        test_guild=int(guild) if guild else None,
        log_level=level,
        given_token=values.get("DISCORD_TOKEN", ""),
        shards=_shards(shards) if shards else None,
        metrics=_listen_address(metrics) if metrics else None,
        backups=_backup_folder(values.get("BLACKJACK_BACKUPS", ""), database),
        start_empty=_start_empty(values.get("BLACKJACK_START_EMPTY", "")),
    )


def _database(database: str) -> Path | PostgresUrl:
    if is_meant_as_url(database):
        try:
            return PostgresUrl.parse(database)
        except StoreUnusable as error:
            raise ConfigError(f"BLACKJACK_DB: {error}") from None
    return _path(database, "BLACKJACK_DB", "the path of a file, like blackjack.db")


def _backup_folder(text: str, database: Path | PostgresUrl) -> Path | None:
    if text.lower() == "off" or not isinstance(database, Path):
        return None
    if not text:
        return default_backup_folder(database)
    meaning = "the path of a folder, or off"
    if text.lower() in _SWITCH_WORDS or "://" in text:
        raise ConfigError(f"BLACKJACK_BACKUPS must be {meaning}. Left out, backups go beside the database.")
    return _path(text, "BLACKJACK_BACKUPS", meaning).absolute()


def _start_empty(text: str) -> bool:
    if text.lower() not in ("", "yes", "no"):
        raise ConfigError("BLACKJACK_START_EMPTY must be yes, or be left out.")
    return text.lower() == "yes"


def _path(text: str, key: str, meaning: str) -> Path:
    if not text.isprintable() or text == ":memory:":
        raise ConfigError(f"{key} must be {meaning}.")
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        raise ConfigError(f"This system's locale cannot spell {key}. Set PYTHONUTF8=1, or rename it.") from None
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path.expanduser raises for an unknown user.


def _shards(text: str) -> Shards:
    if found := re.fullmatch("([0-9]{1,6})(?:-([0-9]{1,6}))?/([0-9]{1,6})", text.replace(" ", "")):
        shards = Shards(int(found[1]), int(found[2] or found[1]), int(found[3]))
        if len(shards.ids) > _MOST_SHARDS_A_PROCESS:
            raise ConfigError(f"BLACKJACK_SHARDS gives one process over {_MOST_SHARDS_A_PROCESS:,} shards. Give fewer.")
        if shards.first <= shards.last < shards.total:
            return shards
    raise ConfigError(
        "BLACKJACK_SHARDS must be this process's shards and their total, like 0-3/8 or 1/2. "
        "They count from 0, so the last of 8 is 7."
    )


def _listen_address(text: str) -> ListenAddress:
    found = re.fullmatch(r"(?:([\w.-]+)|\[([0-9A-Fa-f:.]+)\]):([0-9]{1,5})", text, re.ASCII)
    if not found or not 0 < int(found[3]) < 65_536:
        raise ConfigError("BLACKJACK_METRICS must be an address and a port to listen on, like 127.0.0.1:9100.")
    return ListenAddress(found[1] or found[2], int(found[3]))
