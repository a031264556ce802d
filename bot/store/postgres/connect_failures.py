"""Turns a failure to connect into one line with the fix, and tells whether waiting can mend it.

libpq gives no code for a failure to connect, only words.
"""

import re

from bot.store import StoreUnusable
from bot.store.postgres.errors import NotReady
from bot.store.postgres.url import MALFORMED, PostgresUrl

NO_TRANSACTION_POOLER = (
    "The bot cannot run behind a transaction pooler, which breaks the locks that hold its shards. "
    "Give the URL of a direct connection, or of a pooler in session mode."
)

_UNREACHED = "Cannot reach {place} ({reason}). Start its server, or correct the URL."
_REFUSED = "Cannot connect to {place} ({reason}). Correct the URL, or this user's rights on the server."
# The first whose pattern matches is taken.
_CAUSES: list[tuple[str, type[StoreUnusable], str]] = [
    (
        "too many connections for (role|database)",
        NotReady,
        "{place} has no connection to spare ({reason}). Close some, or raise that CONNECTION LIMIT.",
    ),
    (
        "too many|slots are reserved|no more connections",
        NotReady,
        "{place} has no connection to spare ({reason}). Close some, or raise its server's limit on connections.",
    ),
    ("database system is", NotReady, "{place} is not ready ({reason}). That usually passes by itself."),
    (
        "closed|SYSCALL|eof|timeout expired|timed out|server down|terminating"
        "|cannot connect to server|login has been failing",
        NotReady,
        _UNREACHED,
    ),
    (
        "password|authentication failed|role .* does not exist|no such user",
        StoreUnusable,
        "{place} refused the user or the password. Correct them in the URL.",
    ),
    (
        "database .* does not exist|no such database",
        StoreUnusable,
        "{place} does not exist. Make it with `createdb`, or correct its name in the URL.",
    ),
    (
        "pg_hba.conf",
        StoreUnusable,
        "{place} does not let this user in from this machine. Add a line for it to pg_hba.conf.",
    ),
    (
        "root certificate|certificate verify failed",
        StoreUnusable,
        "Cannot verify the certificate of {place} ({reason}). "
        "Get the root certificate of whoever signed it, and add sslrootcert=FILE to the URL.",
    ),
    (
        "does not match host name",
        StoreUnusable,
        "The certificate of {place} is for another host ({reason}). Use that name in the URL.",
    ),
    (
        "does not support SSL",
        StoreUnusable,
        "The URL's sslmode asks for encryption, which {place} does not offer. Turn on ssl on its server.",
    ),
    (
        "^invalid|^bad value|could not match|unrecognized|unsupported|certificate|private key|SSL"
        "|permission denied|not permitted to|definition of service|service file|channel binding",
        StoreUnusable,
        _REFUSED,
    ),
]


def why_not_connected(place: str, error: Exception, password: str | None) -> StoreUnusable:
    """What is not recognised is waited for, unless the server got as far as checking our password."""
    reason = first_line(error).rpartition("failed: ")[2].removeprefix("FATAL: ").removeprefix("connection is bad: ")
    without_names = re.sub(r"""(["']).*?\1""", "NAME", reason)
    if password:
        reason = reason.replace(password, "[password]")
    for pattern, kind, sentence in _CAUSES:
        if re.search(pattern, without_names):
            return kind(sentence.format(place=place, reason=reason))
    if isinstance(error, UnicodeError) or getattr(getattr(error, "pgconn", None), "used_password", False):
        return StoreUnusable(_REFUSED.format(place=place, reason=reason))
    return NotReady(_UNREACHED.format(place=place, reason=reason))


def why_not_read(url: PostgresUrl, error: Exception) -> StoreUnusable:
    """libpq's complaints about a URL quote it, so only an option's name is passed on, and none near a password."""
    unknown = re.search(r'invalid URI query parameter: "(\w{1,40})"', str(error))
    if unknown and unknown[1] == "pgbouncer":
        return StoreUnusable(f"The URL's option pgbouncer is not PostgreSQL's. Take it out. {NO_TRANSACTION_POOLER}")
    if unknown and "password=" not in url.text and re.match(r"postgresql://[^?]*/[^?]*\?", url.text):
        return StoreUnusable(f"The URL's option {unknown[1]} is not PostgreSQL's. Take it out, or correct it.")
    return StoreUnusable(MALFORMED)


def first_line(error: Exception) -> str:
    return " ".join(str(error).partition("\n")[0].split()).rstrip(".")
