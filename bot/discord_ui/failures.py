"""What it means when a request to Discord fails."""

import aiohttp
import discord

# TimeoutError is an OSError.
DELIVERY_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
REQUEST_SECONDS = 6  # Otherwise one can hang for five minutes.

_DELETED = (10008, 10003)  # The message, or its channel.
_TOKEN_SPENT = (10062, 40060, 10015, 50027)
_PLAIN_MAY_WORK = (50013, 40005, 400001)  # No permission, too large, uploads restricted.
_FOR_NOW = (0, 30046, 40333)  # Not from Discord itself, too many edits, blocked by Cloudflare.
_BAD_FORM = 50035


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def may_pass(error: BaseException) -> bool:
    """Whether a later try may work. Otherwise Discord has answered, and said no."""
    if not isinstance(error, discord.HTTPException):
        return True
    return error.status >= 500 or error.status == 429 or error.code in _FOR_NOW


def is_deleted(error: BaseException) -> bool:
    return code_of(error) in _DELETED


def is_token_spent(error: BaseException) -> bool:
    return code_of(error) in _TOKEN_SPENT


def is_our_fault(error: BaseException) -> bool:
    return code_of(error) == _BAD_FORM


def plain_may_work(error: discord.HTTPException) -> bool:
    return error.code in _PLAIN_MAY_WORK or error.status == 413


def back_off_seconds(failures: int, longest: float) -> float:
    return min(0.5 * 2.0 ** min(failures, 10), longest)


def describe(error: BaseException) -> str:
    """For the log. Other errors' own text can hold a URL with an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
