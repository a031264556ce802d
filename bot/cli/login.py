"""Why a login failed, in one line, and whether waiting can mend it."""

import math
import ssl
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.cli.config import PORTAL, ConfigError
from bot.core import InputError
from bot.discord_ui.failures import describe
from bot.discord_ui.installs import invite_link

_AUTHENTICATION_FAILED = 4004
_TOO_MANY_REQUESTS = 429
_CERTIFICATE_OUT_OF_DATE = (9, 10)  # OpenSSL's codes for "not yet valid" and "expired".
_LONGEST_BLOCK_SECONDS = 86_400
_GUESSED_BLOCK_SECONDS = 600
_LONGEST_REASON = 600
_WRONG_TOKEN = (
    f"Discord refused DISCORD_TOKEN. At {PORTAL}, open your app's Bot page, press Reset Token and paste the new one."
)


class Unreachable(InputError):
    """A login failed, but a later try may work. Wait at least `wait_seconds` first."""

    def __init__(self, message: str, wait_seconds: int = 0) -> None:
        super().__init__(message)
        self.wait_seconds = wait_seconds


@contextmanager
def explained_login(client: discord.Client, test_guild: int | None) -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise ConfigError(_WRONG_TOKEN) from None
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise ConfigError(_WRONG_TOKEN) from None
        # Never Unreachable: each try would use up a gateway login for every shard.
        raise InputError(f"Discord closed the connection (code {error.code}). Start the bot again.") from None
    except discord.HTTPException as error:
        if test_guild and client.application_id and isinstance(error, discord.Forbidden | discord.NotFound):
            link = invite_link(client.application_id)
            raise ConfigError(
                f"The bot is not in server {test_guild}. Fix BLACKJACK_TEST_GUILD, or invite it: {link}"
            ) from None
        raise _refusal(error) from None
    except discord.GatewayNotFound as error:
        cause = error.__cause__
        raise (_refusal(cause) if isinstance(cause, discord.HTTPException) else _no_network(error)) from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise _bad_certificate(error.certificate_error) from None
    except (aiohttp.ClientError, OSError) as error:
        raise _no_network(error) from None


def in_words(seconds: int) -> str:
    if seconds < 120:
        return "1 second" if seconds == 1 else f"{seconds} seconds"
    return f"{math.ceil(seconds / 60):,} minutes"


def _no_network(error: Exception) -> Unreachable:
    return Unreachable(f"Cannot reach Discord ({describe(error)}). Check the network.")


def _refusal(error: discord.HTTPException) -> InputError:
    if error.status == _TOO_MANY_REQUESTS:
        return _blocked(error.response.headers.get("Retry-After", ""))
    if error.status >= 500:
        return Unreachable(f"Discord is having trouble ({describe(error)}). That usually passes by itself.")
    # Asking again would not help, and many refusals get an address blocked.
    if error.code:  # Only Discord itself gives one. A proxy's text is a page of HTML.
        reason = " ".join(error.text.split()).rstrip(".")[:_LONGEST_REASON]
        request = "the bot's commands" if isinstance(error, discord.app_commands.CommandSyncFailure) else "the bot"
        return InputError(f"Discord refused {request} ({describe(error)}): {reason}.")
    return InputError(f"Discord refused the bot ({describe(error)}). Check for a proxy or firewall, and try again.")


def _blocked(retry_after: str) -> Unreachable:
    try:
        seconds = max(math.ceil(float(retry_after)), 1)
        length = f"for {in_words(seconds)}"
    except (ValueError, OverflowError):
        seconds = _GUESSED_BLOCK_SECONDS
        length = "and did not say for how long"
    return Unreachable(
        f"Discord has blocked this machine's IP address {length} (HTTP 429). "
        "Wait; if it is shared with other bots and this recurs, move to another host.",
        min(seconds, _LONGEST_BLOCK_SECONDS),
    )


def _bad_certificate(error: Exception) -> InputError:
    if isinstance(error, ssl.SSLCertVerificationError) and error.verify_code in _CERTIFICATE_OUT_OF_DATE:
        # A machine with no battery starts on a wrong date, until it has asked the network.
        return Unreachable("Discord's certificate is not valid on this machine's date. Set its clock.")
    return InputError(
        "Cannot verify Discord's certificate. On macOS, run Install Certificates.command, in Python's folder under "
        "Applications. Elsewhere, install the system's CA certificates, or check for a proxy."
    )
