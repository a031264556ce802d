"""Discord's gateway and REST API on loopback, as far as a slash-command bot uses them."""

from __future__ import annotations

import asyncio
import contextlib
import copy
import itertools
import json
import math
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from email.utils import formatdate
from typing import Any

from aiohttp import WSMsgType, web

Json = dict[str, Any]

APP_ID = "900000000000000001"
ACK_SECONDS, THINKING_SECONDS, READING_SECONDS = 3.0, 20.0, 0.55
EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
EVERYDAY, ADMINISTRATOR = "2147863552", str((1 << 50) - 1)
STAMP = "2026-01-01T00:00:00+00:00"
_serial = itertools.count()


def snowflake(skew: float = 0.0) -> str:
    return str((int((time.time() + skew) * 1000) - 1420070400000) << 22 | next(_serial) % (1 << 22))


def user_json(user_id: int | str, name: str | None = None) -> Json:
    return {
        "id": str(user_id),
        "username": f"player{user_id}",
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
        "bot": str(user_id) == APP_ID,
    }


def member_json(admin: bool = False, roles: tuple[int, ...] = (), joined: str = STAMP) -> Json:
    return {
        "roles": list(map(str, roles)),
        "joined_at": joined,
        "flags": 0,
        "deaf": False,
        "mute": False,
        "permissions": ADMINISTRATOR if admin else EVERYDAY,
    }


def guild_json(guild: int, channels: list[int]) -> Json:
    everyone = {
        "id": str(guild),
        "name": "@everyone",
        "permissions": EVERYDAY,
        "position": 0,
        "color": 0,
        "flags": 0,
        "colors": {"primary_color": 0},
        "hoist": False,
        "managed": False,
        "mentionable": False,
    }
    return {
        "id": str(guild),
        "name": "Club",
        "unavailable": False,
        "owner_id": "1",
        "member_count": 1,
        "preferred_locale": "en-US",
        "roles": [everyone],
        "members": [member_json() | {"user": user_json(APP_ID)}],
        "channels": [
            {"id": str(each), "type": 0, "name": "casino", "position": 0, "permission_overwrites": []}
            for each in channels
        ],
    }


def walk(node: Any) -> Iterator[Json]:
    if isinstance(node, list):
        for child in node:
            yield from walk(child)
    elif isinstance(node, dict) and "type" in node:
        yield node
        for key in ("components", "component", "accessory"):
            yield from walk(node.get(key))


def text_of(message: Json) -> str:
    """Everything a reader sees as text, in a plain, embed or Components V2 message."""
    parts = [message.get("content")]
    for embed in message.get("embeds") or []:
        parts += [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
        parts += [f"{item['name']} {item['value']}" for item in embed.get("fields", [])]
        parts.append(embed.get("footer", {}).get("text"))
    parts += [node["content"] for node in walk(message.get("components")) if node["type"] == 10]
    return "\n".join(filter(None, parts))


def buttons_of(message: Json) -> dict[str, str]:
    """The enabled buttons, label to custom id."""
    return {
        node.get("label", ""): node["custom_id"]
        for node in walk(message.get("components"))
        if node["type"] == 2 and "custom_id" in node and not node.get("disabled")
    }


def deal_among(labels: Iterable[str]) -> str | None:
    """The label of the Deal button, which may show a stake."""
    return next((each for each in labels if each.partition(" ")[0] == "Deal"), None)


def form_error(message: Json) -> str | None:
    nodes = list(walk(message.get("components")))
    ids = [node["custom_id"] for node in nodes if "custom_id" in node]
    v2, embeds = message["flags"] & COMPONENTS_V2, message["embeds"]
    fields = [item for embed in embeds for item in embed.get("fields", [])]
    counted = [item[key] for item in fields for key in ("name", "value")] + [
        text or ""
        for embed in embeds
        for text in (
            embed.get("title"),
            embed.get("description"),
            embed.get("author", {}).get("name"),
            embed.get("footer", {}).get("text"),
        )
    ]
    checks = {
        "duplicate custom_id": len(ids) != len(set(ids)),
        "custom_id over 100 characters": any(len(each) > 100 for each in ids),
        "over 5 buttons in a row": any(n["type"] == 1 and len(n["components"]) > 5 for n in nodes),
        "over 5 rows": not v2 and len(message["components"]) > 5,
        "label over 80 characters": any(len(node.get("label") or "") > 80 for node in nodes),
        "embeds over 6000 characters": sum(map(len, counted)) > 6000,
        "description over 4096 characters": any(len(embed.get("description") or "") > 4096 for embed in embeds),
        "over 25 fields": any(len(embed.get("fields", [])) > 25 for embed in embeds),
        "embed field too long": any(len(item["name"]) > 256 or len(item["value"]) > 1024 for item in fields),
        "empty upload": any(not file["size"] for file in message["attachments"]),
        "content over 2000 characters": len(message.get("content") or "") > 2000,
        "over 40 components": v2 and len(nodes) > 40,
        "over 4000 characters of text": v2 and len(text_of(message)) > 4000,
        "content or embeds with Components V2": v2 and (message["content"] or message["embeds"]),
    }
    return next((name for name, failed in checks.items() if failed), None)


class Refused(Exception):
    """`more` goes into the answer's body, such as a 429's `retry_after` and `global`."""

    def __init__(self, status: int, code: int, reason: str, more: Json | None = None) -> None:
        self.status, self.code, self.reason, self.more = status, code, reason, more or {}


@dataclass
class Seat:
    """Who is acting, and where. A guild of None is a direct message.

    With `bot_absent`, the user has installed the app, and is in a server or group chat that the bot is not in.
    """

    user: int
    channel: int = 2001
    guild: int | None = 1001
    admin: bool = False
    name: str | None = None
    roles: tuple[int, ...] = ()
    locale: str = "en-US"
    guild_locale: str = "en-US"
    joined: str = STAMP
    bot_absent: bool = False


@dataclass
class Exchange:
    """One interaction and what the bot did about it."""

    id: str
    seat: Seat
    original: str | None
    sent: float = field(default_factory=time.perf_counter)
    acked: float | None = None
    shown: float | None = None
    reply: Json | None = None
    modal: Json | None = None
    drop: str | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def text(self) -> str:
        return text_of(self.reply or {})

    @property
    def private(self) -> bool:
        return bool(self.reply and self.reply["flags"] & EPHEMERAL)


class Standin:
    """Serves one bot, in one process or several. `latency` delays every REST answer; `faults` lists broken API rules.

    For trouble, set `late` (seconds that interactions take to arrive), `skew` (how far Discord's clock is ahead of
    the host's), `mute` (nothing passes and nothing closes), `refusal` (the answer to every REST request) or `refuse`
    (which chooses for each request), or call `cut_gateway`. Before the bot starts, `servers` can give it a cache of
    servers and their channels, and `user_install` turns that kind of install on for the app.
    """

    def __init__(self, latency: float = 0.0) -> None:
        self.latency = latency
        self.commands: dict[str, Json] = {}
        self.messages: dict[str, Json] = {}
        self.emojis: list[Json] = []
        self.exchanges: dict[str, Exchange] = {}
        self.faults: list[str] = []
        self.identify: Json = {}
        self.syncs = self.requests = self.uploads = self.uploaded = 0
        self.last_upload = b""
        self.connected = asyncio.Event()
        self.late = self.skew = 0.0
        self.mute = False
        self.refusal: Refused | None = None
        self.refuse: Callable[[web.Request], Refused | None] = lambda _: None
        self.servers: dict[int, list[int]] = {}
        self.user_install = False
        self.shard_count = 1
        self._absent_from: set[str] = set()
        self._dead: list[web.WebSocketResponse] = []
        self._pressed: dict[tuple[int, str], tuple[float, Json]] = {}
        self._files: dict[str, bytes] = {}
        self._sockets: dict[int, web.WebSocketResponse] = {}
        self._sequence = itertools.count(1)

    async def __aenter__(self) -> Standin:
        app = web.Application(client_max_size=10 << 20)
        app.router.add_get("/", self._gateway)
        app.router.add_route("*", "/api/v10/{path:.*}", self._rest)
        app.router.add_get("/files/{name}", self._file)
        app.on_response_prepare.append(self._date)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.port: int = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    @property
    def shards(self) -> set[int]:
        """Those that are connected."""
        return set(self._sockets)

    # What players do

    async def slash(self, seat: Seat, command: str, *, drop: str | None = None, **values: Any) -> Exchange:
        """Run a synced command such as "blackjack start". A file is given as (name, bytes)."""
        name, *path = command.split()
        spec = self.commands[name]
        data = node = {"id": spec["id"], "name": name, "type": 1}
        for part in path:
            spec = next(option for option in spec["options"] if option["name"] == part)
            node["options"] = [{"name": part, "type": spec["type"]}]
            node = node["options"][0]
        types = {option["name"]: option["type"] for option in spec.get("options", [])}
        node["options"] = [
            {"name": key, "type": types[key], "value": str(value) if types[key] in (3, 6) else value}
            for key, value in values.items()
        ]
        if users := [option["value"] for option in node["options"] if option["type"] == 6]:
            data["resolved"] = {
                "users": {user: user_json(user) for user in users},
                "members": {user: member_json() for user in users if seat.guild},
            }
        for option in (option for option in node["options"] if option["type"] == 11):
            (name, content), option["value"] = option["value"], self._id()
            self._files[name], url = content, f"http://127.0.0.1:{self.port}/files/{name}"
            data.setdefault("resolved", {})["attachments"] = {
                option["value"]: {
                    "id": option["value"],
                    "filename": name,
                    "size": len(content),
                    "url": url,
                    "proxy_url": url,
                }
            }
        return await self._interact(seat, 2, data, None, drop)

    async def click(
        self, seat: Seat, message: Json, label: str, *, drop: str | None = None, hasty: bool = False
    ) -> Exchange:
        """Press a button on `message`, which may be a stale copy.

        Unless `hasty`, a player takes a moment to read a screen that their last press has changed.
        `drop` loses the bot's answer: "before" it is shown, or "after", with a 404 to the bot.
        """
        buttons = buttons_of(message)
        data = {"component_type": 2, "custom_id": buttons[deal_among(buttons) if label == "Deal" else label]}
        last, seen = self._pressed.get((seat.user, message["id"]), (0.0, message))
        if not hasty and seen is not message and (wait := last + READING_SECONDS - time.perf_counter()) > 0:
            await asyncio.sleep(wait)
        self._pressed[seat.user, message["id"]] = time.perf_counter(), message
        return await self._interact(seat, 3, data, message, drop)

    async def press(self, seat: Seat, message: Json, custom_id: str) -> Exchange:
        """Press a button by its id."""
        self._pressed[seat.user, message["id"]] = time.perf_counter(), None
        return await self._interact(seat, 3, {"component_type": 2, "custom_id": custom_id}, message, None)

    async def pick(self, seat: Seat, message: Json, custom_id: str, *values: str) -> Exchange:
        """Choose from a menu of texts."""
        data = {"component_type": 3, "custom_id": custom_id, "values": list(values)}
        return await self._interact(seat, 3, data, message, None)

    async def submit(self, asked: Exchange, *texts: str) -> Exchange:
        """Fill the first text inputs of the modal that `asked` opened, in order. The rest keep their defaults."""
        assert asked.modal, "that interaction opened no modal"
        rows = copy.deepcopy(asked.modal["components"])
        for node, text in itertools.zip_longest([node for node in walk(rows) if node["type"] == 4], texts):
            node["value"] = node.get("value") or "" if text is None else text
        data = {"custom_id": asked.modal["custom_id"], "components": rows}
        return await self._interact(asked.seat, 5, data, self.messages.get(asked.original or ""), None)

    async def _interact(self, seat: Seat, kind: int, data: Json, message: Json | None, drop: str | None) -> Exchange:
        exchange = Exchange(self._id(), seat, message and message["id"], drop=drop)
        self.exchanges[exchange.id] = exchange
        user = user_json(seat.user, seat.name)
        event: Json = {
            "id": exchange.id,
            "token": exchange.id,
            "application_id": APP_ID,
            "type": kind,
            "version": 1,
            "data": data,
            "locale": seat.locale,
            "app_permissions": EVERYDAY,
            "entitlements": [],
            "attachment_size_limit": 10 << 20,
            "channel_id": str(seat.channel),
        }
        if seat.guild is None:
            event |= {
                "user": user,
                "context": 1,
                "authorizing_integration_owners": {"0": "0"},
                "channel": {"id": str(seat.channel), "type": 1, "recipients": [user]},
            }
        else:
            guild = str(seat.guild)
            event |= {
                "guild_id": guild,
                "guild": {"id": guild, "locale": seat.guild_locale, "features": []},
                "context": 0,
                "guild_locale": seat.guild_locale,
                "authorizing_integration_owners": {"0": guild},
                "channel": {"id": str(seat.channel), "type": 0, "name": "casino", "position": 0, "guild_id": guild},
                "member": member_json(seat.admin, seat.roles, seat.joined) | {"user": user},
            }
        if seat.bot_absent:
            self._absent_from.add(str(seat.channel))
            event["authorizing_integration_owners"] = {"1": str(seat.user)}
            if seat.guild is None:
                group = {"id": str(seat.channel), "type": 3, "name": None, "icon": None, "owner_id": user["id"]}
                event |= {"context": 2, "channel": group | {"recipients": [user]}}
        if message:
            event["message"] = message
        try:
            if self.late:
                await asyncio.sleep(self.late)
            await self._dispatch(((seat.guild or 0) >> 22) % self.shard_count, "INTERACTION_CREATE", event)
            async with asyncio.timeout(ACK_SECONDS + 0.2):
                await exchange.answered.wait()
        except TimeoutError:
            if self.messages.get(exchange.original or "", {}).get("flags", 0) & LOADING:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(exchange.answered.wait(), THINKING_SECONDS)
        except ConnectionError:
            pass
        return exchange

    # Gateway

    def cut_gateway(self) -> None:
        """The open gateway connections go silent without closing. REST and new connections still work."""
        self._dead += self._sockets.values()
        self._sockets = {}
        self.connected.clear()

    def _id(self) -> str:
        return snowflake(self.skew)

    async def _dispatch(self, shard: int, name: str, data: Json) -> None:
        if shard not in self._sockets or self.mute:
            raise ConnectionError
        await self._sockets[shard].send_json({"op": 0, "t": name, "s": next(self._sequence), "d": data})

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            packet = json.loads(frame.data) if frame.type is WSMsgType.TEXT else {"op": None}
            if self.mute or any(each is socket for each in self._dead):
                continue
            if packet["op"] == 1:
                await socket.send_json({"op": 11})
            elif packet["op"] == 6:
                await socket.send_json({"op": 9, "d": False})
            elif packet["op"] == 2:
                self.identify = packet["d"]
                shard, self.shard_count = self.identify.get("shard", [0, 1])
                self._sockets[shard] = socket
                servers = [each for each in self.servers if (each >> 22) % self.shard_count == shard]
                await self._dispatch(
                    shard,
                    "READY",
                    {
                        "v": 10,
                        "user": user_json(APP_ID),
                        "session_id": self._id(),
                        "guilds": [{"id": str(each), "unavailable": True} for each in servers],
                        "resume_gateway_url": f"ws://127.0.0.1:{self.port}/",
                        "shard": [shard, self.shard_count],
                        "application": {"id": APP_ID, "flags": 0},
                    },
                )
                for each in servers:
                    await self._dispatch(shard, "GUILD_CREATE", guild_json(each, self.servers[each]))
                self.connected.set()
        self._sockets = {shard: each for shard, each in self._sockets.items() if each is not socket}
        return socket

    # REST

    async def _rest(self, request: web.Request) -> web.Response:
        self.requests += 1
        try:
            body, files = await self._read(request)
        except ConnectionError:
            return web.Response(status=499)
        while self.mute:
            await asyncio.sleep(0.2)
        try:
            if refused := self.refusal or self.refuse(request):
                raise refused
            status, answer = 200, self._route(request, body, files)
        except Refused as refusal:
            status, answer = refusal.status, {"code": refusal.code, "message": refusal.reason} | refusal.more
        if self.latency:
            await asyncio.sleep(self.latency)
        if answer is None:
            return web.Response(status=204)
        headers = {"Via": "1.1 standin"}  # discord.py takes a 429 without it for Cloudflare's ban.
        if status == 429 and "retry_after" in answer:
            headers["Retry-After"] = str(math.ceil(answer["retry_after"]))
        return web.Response(
            status=status, body=json.dumps(answer).encode(), content_type="application/json", headers=headers
        )

    async def _file(self, request: web.Request) -> web.Response:
        return web.Response(body=self._files[request.match_info["name"]])

    async def _date(self, _: web.Request, response: web.StreamResponse) -> None:
        response.headers["Date"] = formatdate(time.time() + self.skew, usegmt=True)

    async def _read(self, request: web.Request) -> tuple[Any, list[Json]]:
        if not request.content_type.startswith("multipart/"):
            raw = await request.read()
            return (json.loads(raw) if raw else {}), []
        body, files = {}, []
        async for part in await request.multipart():
            data = await part.read()
            if part.name == "payload_json":
                body = json.loads(data)
            else:
                self.uploads += 1
                self.uploaded += len(data)
                self.last_upload = bytes(data)
                url = f"http://127.0.0.1:{self.port}/files/{part.filename}"
                files.append(
                    {"id": self._id(), "filename": part.filename, "size": len(data), "url": url, "proxy_url": url}
                )
        return body, files

    def _route(self, request: web.Request, body: Any, files: list[Json]) -> Any:
        if request.headers.get("Authorization") == "Bot wrong":
            raise Refused(401, 0, "401: Unauthorized")
        match [request.method, *request.match_info["path"].split("/")]:
            case [_, "channels", channel, *_] if channel in self._absent_from:
                raise self._fault(403, 50001, "Missing Access: the bot is not in that channel")
            case ["POST", "interactions", _, token, "callback"]:
                return self._callback(self.exchanges[token], body, files)
            case ["POST", "webhooks", _, token]:
                exchange = self._acked(token)
                thinking = self.messages.get(exchange.original or "", {}).get("flags", 0) & LOADING
                target = exchange.original if thinking else None
                return self._show(exchange, self._write(target, exchange.seat.channel, body, files))
            case ["PATCH", "webhooks", _, token, "messages", target]:
                exchange = self._acked(token)
                target = exchange.original if target == "@original" else target
                return self._show(exchange, self._write(target, exchange.seat.channel, body, files))
            case ["GET", "webhooks", _, token, "messages", target]:
                return self._message(self._acked(token).original if target == "@original" else target)
            case ["DELETE", "webhooks", _, token, "messages", target]:
                self.messages.pop(self._acked(token).original if target == "@original" else target, None)
                return None
            case ["POST", "channels", channel, "messages"]:
                return self._write(None, int(channel), body, files)
            case ["PATCH", "channels", channel, "messages", target]:
                if self._message(target)["flags"] & EPHEMERAL:
                    raise Refused(404, 10008, "Unknown Message")
                return self._write(target, int(channel), body, files)
            case ["DELETE", "channels", _, "messages", target]:
                del self.messages[self._message(target)["id"]]
                return None
            case ["GET", "channels", _, "messages", target]:
                return self._message(target)
            case ["GET", "users", user]:
                return user_json(APP_ID if user == "@me" else user)
            case ["GET", *_, "applications", "@me"]:
                return {
                    "id": APP_ID,
                    "name": "Blackjack",
                    "description": "",
                    "icon": None,
                    "bot_public": True,
                    "bot_require_code_grant": False,
                    "owner": user_json(1),
                    "verify_key": "",
                    "flags": 0,
                    "integration_types_config": {"0": {}} | ({"1": {}} if self.user_install else {}),
                }
            case ["GET", "gateway", *_]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return {"url": f"ws://127.0.0.1:{self.port}/", "shards": 1, "session_start_limit": limit}
            case ["PUT", "applications", _, "guilds", _, "commands"] if not body:
                return []
            case ["PUT", "applications", *_, "commands"]:
                if not self.user_install and any(1 in (each.get("integration_types") or ()) for each in body):
                    raise self._fault(400, 50035, "Invalid Form Body: the app does not allow user installs")
                self.syncs += 1
                self.commands = {
                    each["name"]: each | {"id": self._id(), "application_id": APP_ID, "version": "1"} for each in body
                }
                return list(self.commands.values())
            case ["GET", "applications", *_, "commands"]:
                return list(self.commands.values())
            case ["GET", "applications", _, "emojis"]:
                return {"items": self.emojis}
            case ["POST", "applications", _, "emojis"]:
                self.emojis.append(
                    {
                        "id": self._id(),
                        "name": body["name"],
                        "roles": [],
                        "available": True,
                        "require_colons": True,
                        "managed": False,
                        "animated": False,
                    }
                )
                return self.emojis[-1]
            case ["DELETE", "applications", _, "emojis", emoji]:
                self.emojis = [each for each in self.emojis if each["id"] != emoji]
                return None
        raise self._fault(404, 0, f"route not modelled here: {request.method} {request.path}")

    def _fault(self, status: int, code: int, reason: str) -> Refused:
        self.faults.append(reason)
        return Refused(status, code, reason)

    def _acked(self, token: str) -> Exchange:
        if token not in self.exchanges or self.exchanges[token].acked is None:
            raise Refused(404, 10015, "Unknown Webhook")
        return self.exchanges[token]

    def _message(self, message_id: str | None) -> Json:
        if message_id not in self.messages:
            raise Refused(404, 10008, "Unknown Message")
        return self.messages[message_id]

    def _callback(self, exchange: Exchange, body: Json, files: list[Json]) -> Json:
        if exchange.acked is not None:
            raise self._fault(400, 40060, "Interaction has already been acknowledged.")
        if exchange.drop == "before":
            exchange.answered.set()
            raise Refused(404, 10062, "Unknown interaction")
        if time.perf_counter() - exchange.sent > ACK_SECONDS:
            raise self._fault(404, 10062, "Unknown interaction: answered after 3 s")
        kind, data = body["type"], body.get("data") or {}
        resource: Json = {"type": kind}
        if kind in (4, 5, 7):
            message = self._write(exchange.original if kind == 7 else None, exchange.seat.channel, data, files)
            exchange.original = message["id"]
            message.setdefault(
                "interaction_metadata",
                {
                    "id": exchange.id,
                    "type": 2,
                    "user": user_json(exchange.seat.user),
                    "authorizing_integration_owners": {},
                },
            )
            if kind == 5:
                message["flags"] |= LOADING
            else:
                resource["message"] = self._show(exchange, message)
        elif kind == 9:
            exchange.modal = data
            exchange.answered.set()
        exchange.acked = time.perf_counter()
        if exchange.drop == "after":
            raise Refused(404, 10062, "Unknown interaction")
        return {
            "interaction": {"id": exchange.id, "type": 2, "response_message_id": exchange.original},
            "resource": resource,
        }

    def _show(self, exchange: Exchange, message: Json) -> Json:
        if exchange.reply is None:
            exchange.reply, exchange.shown = message, time.perf_counter()
            exchange.answered.set()
        return message

    def _write(self, message_id: str | None, channel: int, data: Json, files: list[Json]) -> Json:
        """Create or edit a message. Edits replace the stored dict, so an older copy stays stale."""
        message = (
            copy.copy(self._message(message_id))
            if message_id
            else {
                "id": self._id(),
                "channel_id": str(channel),
                "author": user_json(APP_ID),
                "type": 20,
                "flags": 0,
                "content": "",
                "embeds": [],
                "components": [],
                "attachments": [],
                "mentions": [],
                "mention_roles": [],
                "mention_everyone": False,
                "pinned": False,
                "tts": False,
                "timestamp": STAMP,
                "edited_timestamp": None,
            }
        )
        for key, empty in (("content", ""), ("embeds", []), ("components", []), ("allowed_mentions", None)):
            if key in data:
                message[key] = data[key] or empty
        asked = data.get("flags") or 0
        message["flags"] = message["flags"] & ~LOADING | (asked & ~EPHEMERAL if message_id else asked)
        if files or "attachments" in data:
            kept = {str(each["id"]) for each in data.get("attachments") or []}
            message["attachments"] = [each for each in message["attachments"] if each["id"] in kept] + files
        if error := form_error(message):
            raise self._fault(400, 50035, f"Invalid Form Body: {error}")
        self.messages[message["id"]] = message
        return message
