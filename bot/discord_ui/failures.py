"""What it means when a request to Discord fails."""

import aiohttp
import discord

# TimeoutError is an OSError.
DELIVERY_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

_DELETED = (10008, 10003)  # The message, or its channel.
_TOKEN_SPENT = (10062, 40060, 10015, 50027)
_OUT_OF_REACH = (50001, 50083, 160005)  # No access to the channel; the thread is archived, or locked.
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


def text_may_work(error: discord.HTTPException) -> bool:
    """Whether the picture or the embed could be to blame. Many codes say so, so we list those that do not."""
    return error.status == 413 or not (may_pass(error) or error.code in (*_DELETED, *_TOKEN_SPENT, *_OUT_OF_REACH))


def back_off_seconds(failures: int, longest: float) -> float:
    return min(0.5 * 2.0 ** min(failures, 10), longest)


def describe(error: BaseException) -> str:
    """An error's text for the log. Other errors' own text can hold a URL with an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
