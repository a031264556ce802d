"""A database's URL, which is kept from every message since it may hold a password."""

import re
from dataclasses import dataclass, field

from bot.store import StoreUnusable

FORM = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE"
MALFORMED = (
    f"The database's URL cannot be read. Write it as {FORM}. "
    "In the password, write @ as %40, / as %2F, % as %25, & as %26 and a space as %20."
)

_SCHEME = re.compile(r"postgres(ql)?://", re.IGNORECASE)
# Another scheme, a mistyped one, none, or libpq's `key=value` form. A Windows drive has one letter.
_MEANT_AS_URL = re.compile(r"://|^postgres(ql)?:|^[^/\\]{2,}:.*@|(^|\s)(password|host|dbname)\s*=", re.IGNORECASE)


@dataclass(frozen=True)
class PostgresUrl:
    """A `postgresql://` URL that has been checked. Its repr hides the text."""

    text: str = field(repr=False)

    @staticmethod
    def parse(text: str) -> "PostgresUrl":
        if not (scheme := _SCHEME.match(text)) or not text.isprintable():
            raise StoreUnusable(MALFORMED)
        rest = text[scheme.end() :]
        # libpq would take a part of such a password for the host or the database, which messages do name.
        login = rest.rpartition("@")[0]
        if "@" in login or "/" in login or "password=" in login:
            raise StoreUnusable(MALFORMED)
        return PostgresUrl(f"postgresql://{rest}")


def is_meant_as_url(text: str) -> bool:
    """If so it must never be printed, as a path would be."""
    return _MEANT_AS_URL.search(text) is not None
