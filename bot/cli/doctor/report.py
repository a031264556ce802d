"""What `doctor` prints."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.cli.config import BAD_CONFIGURATION, ConfigError
from bot.core import InputError
from bot.store import StoreUnusable


class Report:
    """The lines that `doctor` prints, and whether any check has failed."""

    def __init__(self) -> None:
        self.status = 0
        self.must_be_first_start = False  # The database is empty, so a start is refused if Discord knows the bot.

    def say(self, mark: str, topic: str, text: str) -> None:
        print(f"{mark:<5}{topic + ':':<10}{text}")

    def fail(self, topic: str, text: str, status: int) -> None:
        self.say("FIX", topic, text)
        self.status = max(self.status, status)

    @contextmanager
    def checking(self, topic: str) -> Iterator[None]:
        try:
            yield
        except (ConfigError, StoreUnusable, InputError) as error:
            self.fail(topic, str(error), 1 if isinstance(error, InputError) else BAD_CONFIGURATION)
