import ssl
from types import SimpleNamespace

import aiohttp
import discord
import pytest

from bot.cli.config import ConfigError
from bot.cli.login import Unreachable, explained_login
from bot.core import InputError


def answer(status, **headers):
    return discord.HTTPException(SimpleNamespace(status=status, reason="", headers=headers), "<html>")


def blocked(retry_after):
    return answer(429, **{"Retry-After": retry_after})


def no_gateway(cause):
    error = discord.GatewayNotFound()
    error.__cause__ = cause
    return error


def refused_commands():
    errors = {"0": {"description": {"_errors": [{"code": "BAD_LENGTH", "message": "Must be 100 or fewer."}]}}}
    body = {"code": 50035, "message": "Invalid Form Body", "errors": errors}
    error = discord.HTTPException(SimpleNamespace(status=400, reason=""), body)
    return discord.app_commands.CommandSyncFailure(error, [])


def bad_certificate(code):
    error = ssl.SSLCertVerificationError()
    error.verify_code = code
    return aiohttp.ClientConnectorCertificateError(None, error)


@pytest.mark.parametrize(
    ("error", "kind", "words", "wait_seconds"),
    [
        (blocked("3600"), Unreachable, "blocked this machine's IP address for 60 minutes", 3600),
        (blocked("0.5"), Unreachable, "for 1 second ", 1),
        (blocked("1e12"), Unreachable, "blocked", 86_400),
        (blocked("inf"), Unreachable, "did not say for how long", 600),
        (answer(429), Unreachable, "did not say for how long", 600),
        (no_gateway(blocked("90")), Unreachable, "for 90 seconds", 90),
        (answer(503), Unreachable, "having trouble", 0),
        (aiohttp.ServerDisconnectedError(), Unreachable, "Check the network", 0),
        (TimeoutError(), Unreachable, "Check the network", 0),
        (bad_certificate(9), Unreachable, "Set its clock", 0),
        (bad_certificate(20), InputError, "Install Certificates.command", None),
        (answer(403), InputError, "(HTTP 403, code 0). Check for a proxy", None),
        (refused_commands(), InputError, "50035): Invalid Form Body In 0.description: Must be 100 or fewer.", None),
        (discord.ConnectionClosed(None, shard_id=0, code=4011), InputError, "code 4011", None),
        (discord.ConnectionClosed(None, shard_id=0, code=4004), ConfigError, "Reset Token", None),
    ],
)
def test_each_failure_has_its_own_line(error, kind, words, wait_seconds):
    with pytest.raises(kind) as raised, explained_login(None, None):
        raise error
    assert type(raised.value) is kind and words in str(raised.value)
    assert getattr(raised.value, "wait_seconds", None) == wait_seconds
