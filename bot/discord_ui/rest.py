"""The requests that carry our messages, as Discord's own JSON.

discord.py still sends them, retries them and keeps to the rate limits, but builds no objects on the way out or back.
The one exception is an interaction's first answer, which nearly every press needs: its first try goes straight out.
"""

import asyncio
import errno
import io
import secrets
from typing import Any, NamedTuple

import aiohttp
import discord
from discord.http import MultipartParameters, Route, json_or_text
from discord.utils import _from_json, _to_json
from discord.webhook.async_ import async_context
from yarl import URL

from bot.core.records import Json
from bot.discord_ui.http_trace import AnswerListener

PICTURE_NAME = "table.png"
_RETRY_SECONDS = 1

_BOUNDARY = secrets.token_hex(16)  # Nobody can guess it, so no user's text can end a part.
_FORM_HEADERS = {"Content-Type": f"multipart/form-data; boundary={_BOUNDARY}"}
_JSON_HEADERS = {"Content-Type": "application/json"}
_BEFORE_JSON = f'--{_BOUNDARY}\r\nContent-Disposition: form-data; name="payload_json"\r\n\r\n'.encode()
_BEFORE_PICTURE = (
    f'\r\n--{_BOUNDARY}\r\nContent-Disposition: form-data; name="files[0]"; filename="{PICTURE_NAME}"\r\n'
    "Content-Type: image/png\r\n\r\n"
).encode()
_AFTER_PICTURE = f"\r\n--{_BOUNDARY}--\r\n".encode()


class Body(NamedTuple):
    json: Json
    png: bytes | None = None


class _TryAgain(Exception):
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class Rest:
    def __init__(self, client: discord.Client, listener: AnswerListener) -> None:
        self._client, self._listener = client, listener
        self._session: aiohttp.ClientSession | None = None

    def open(self) -> None:
        """Call it after logging in. While it is not open, as under simcord, everything goes through discord.py."""
        self._session = aiohttp.ClientSession(
            connector=self._client.http.connector,
            connector_owner=False,
            headers={"User-Agent": self._client.http.user_agent},
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(),  # Every caller has a shorter one.
        )

    async def close(self) -> None:
        if session := self._session:
            self._session = None
            await session.close()

    async def answer(self, interaction: int, token: str, body: Body, *, wants_response: bool) -> Any:
        query = {"with_response": "1"} if wants_response else None
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=interaction, webhook_token=token)
        if self._session:
            try:
                content = await self._post(self._session, route.url + ("?with_response=1" if query else ""), body)
                return _from_json(content) if wants_response else None
            except _TryAgain as later:
                await asyncio.sleep(later.seconds)
        return await self._send_by_token(route, body, query)

    async def follow_up(self, application: int, token: str, body: Body) -> Any:
        route = Route("POST", "/webhooks/{webhook_id}/{webhook_token}", webhook_id=application, webhook_token=token)
        return await self._send_by_token(route, body, {"wait": 1, "with_components": 1})

    async def edit_original(self, application: int, token: str, body: Body) -> Any:
        return await self._send_by_token(_original("PATCH", application, token), body)

    async def edit_follow_up(self, application: int, token: str, message: int, body: Body) -> None:
        path = "/webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"
        route = Route("PATCH", path, webhook_id=application, webhook_token=token, message_id=message)
        await self._send_by_token(route, body)

    async def delete_original(self, application: int, token: str) -> None:
        await self._send_by_token(_original("DELETE", application, token), None)

    async def edit_as_bot(self, channel: int, message: int, body: Body) -> None:
        await self._client.http.edit_message(channel, message, params=_parameters(body))

    async def _post(self, session: aiohttp.ClientSession, url: str, body: Body) -> bytes:
        data, headers = _to_json(body.json).encode(), _JSON_HEADERS
        if body.png:  # In one piece. aiohttp's own form makes many writes of it.
            data, headers = b"".join((_BEFORE_JSON, data, _BEFORE_PICTURE, body.png, _AFTER_PICTURE)), _FORM_HEADERS
        sent = asyncio.get_running_loop().time()
        try:
            async with session.post(URL(url, encoded=True), data=data, headers=headers) as response:
                self._listener.note(response, sent)
                if 200 <= response.status < 300:
                    return await response.read()
                raise _failure(response, await json_or_text(response))
        except OSError as error:
            if error.errno == errno.ECONNRESET:
                raise _TryAgain(_RETRY_SECONDS) from None
            raise

    async def _send_by_token(self, route: Route, body: Body | None, query: Json | None = None) -> Any:
        parts = _parameters(body)._asdict() if body else {}
        session = self._client.http._HTTPClient__session  # type: ignore[attr-defined]
        return await async_context.get().request(route, session, params=query, **parts)


def _original(method: str, application: int, token: str) -> Route:
    path = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
    return Route(method, path, webhook_id=application, webhook_token=token)


def _parameters(body: Body) -> MultipartParameters:
    if not body.png:
        return MultipartParameters(body.json, None, None)
    file = discord.File(io.BytesIO(body.png), PICTURE_NAME)
    form: list[Json] = [
        {"name": "payload_json", "value": _to_json(body.json)},
        {"name": "files[0]", "value": file.fp, "filename": PICTURE_NAME, "content_type": "image/png"},
    ]
    return MultipartParameters(None, form, [file])


def _failure(response: aiohttp.ClientResponse, said: Json | str) -> Exception:
    if response.status >= 500:
        return _TryAgain(_RETRY_SECONDS)
    # A 429 with no `Via` is Cloudflare's ban, which another request would lengthen.
    if response.status == 429 and "Via" in response.headers and isinstance(said, dict):
        return _TryAgain(said.get("retry_after", _RETRY_SECONDS))
    return discord.HTTPException(response, said)
