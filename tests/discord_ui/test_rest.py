"""The first answer, on its direct route, against a server that parses it as Discord would."""

import asyncio
import errno
import json
from contextlib import AsyncExitStack
from types import SimpleNamespace

import aiohttp
import discord
import pytest
from aiohttp import web

from bot.discord_ui import rest as module
from bot.discord_ui.http_trace import AnswerListener
from bot.discord_ui.rest import Body, Rest

SAID = {"code": 7, "retry_after": 0.25}
AWKWARD = Body({"content": 'é "\r\n--\r\n🃏'}, b"\x89PNG\r\n--\r\n\x00")


@pytest.fixture
async def wire(monkeypatch):
    """Each request takes the next of `failures`: a status, and its headers."""
    seen = SimpleNamespace(requests=[], failures=[], dates=[], successes=[], waits=[])

    async def callback(request):
        if request.content_type == "application/json":
            body = Body(await request.json())
        else:
            form = await request.post()
            assert (form["files[0]"].filename, form["files[0]"].content_type) == ("table.png", "image/png")
            with form["files[0]"].file as file:
                body = Body(json.loads(form["payload_json"]), file.read())
        seen.requests.append((request.path_qs, body))
        status, headers = seen.failures.pop(0) if seen.failures else (200, {})
        return web.Response(
            status=status, body=json.dumps(SAID).encode(), content_type="application/json", headers=headers
        )

    async def wait(seconds):
        seen.waits.append(seconds)

    app = web.Application()
    app.router.add_post("/{path:.*}", callback)
    async with AsyncExitStack() as stack:
        runner = web.AppRunner(app)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{runner.addresses[0][1]}")
        clock = SimpleNamespace(sleep=wait, get_running_loop=asyncio.get_running_loop)
        monkeypatch.setattr(module, "asyncio", clock)
        session = await stack.enter_async_context(aiohttp.ClientSession())
        http = SimpleNamespace(connector=session.connector, user_agent="Test", _HTTPClient__session=session)
        listener = AnswerListener(lambda date, _: seen.dates.append(date), seen.successes.append)
        seen.rest = Rest(SimpleNamespace(http=http), listener)
        seen.rest.open()
        stack.push_async_callback(seen.rest.close)
        yield seen


@pytest.mark.parametrize("body", [AWKWARD, Body(AWKWARD.json)])
async def test_an_answer_arrives_as_it_was_given_and_tells_the_time(wire, body):
    assert await wire.rest.answer(5, "a/b", body, wants_response=True) == SAID
    assert await wire.rest.answer(5, "c", body, wants_response=False) is None
    assert wire.requests == [
        ("/interactions/5/a%2Fb/callback?with_response=1", body),
        ("/interactions/5/c/callback", body),
    ]
    assert len(wire.dates) == len(wire.successes) == 2


@pytest.mark.parametrize(("failure", "seconds"), [((502, {}), 1), ((429, {"Via": "1.1 google"}), 0.25)])
async def test_trouble_that_may_pass_is_retried_with_the_same_request(wire, failure, seconds):
    wire.failures = [failure]
    assert await wire.rest.answer(5, "c", AWKWARD, wants_response=True) == SAID
    assert wire.requests == [("/interactions/5/c/callback?with_response=1", AWKWARD)] * 2
    assert wire.waits == [seconds]


@pytest.mark.parametrize("status", [400, 403, 404, 429])
async def test_a_refusal_or_a_ban_is_not_retried(wire, status):
    wire.failures = [(status, {})]
    with pytest.raises(discord.HTTPException) as refused:
        await wire.rest.answer(5, "c", AWKWARD, wants_response=False)
    assert (refused.value.status, refused.value.code, len(wire.requests)) == (status, 7, 1)
    assert (len(wire.dates), wire.successes) == (1, [])


async def test_a_press_that_comes_while_the_bot_stops_is_still_answered(wire):
    await wire.rest.close()
    await wire.rest.answer(5, "c", AWKWARD, wants_response=False)
    assert wire.requests == [("/interactions/5/c/callback", AWKWARD)]


async def test_only_a_reset_connection_is_retried(wire, monkeypatch):
    errors = [errno.ECONNRESET, errno.ENETUNREACH]

    def fail(*_, **__):
        raise OSError(errors.pop(0), "injected")

    monkeypatch.setattr(aiohttp.ClientSession, "post", fail)
    await wire.rest.answer(5, "c", AWKWARD, wants_response=False)
    with pytest.raises(OSError, match="injected"):
        await wire.rest.answer(5, "c", AWKWARD, wants_response=False)
    assert len(wire.requests) == 1
