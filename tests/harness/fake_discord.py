"""A Discord that is as unkind as the real one: it is late, silent, refusing, and orders nothing."""

import asyncio
import itertools
from types import SimpleNamespace

import discord

from bot.service.outside import chat_number
from tests.harness import fake_http
from tests.harness.wire.standin import APP_ID, EPHEMERAL, EVERYDAY, STAMP, member_json, text_of, user_json, walk

EPOCH = 1_800_000_000
_REFUSALS = [(404, 10062), (403, 50013), (403, 50083), (401, 50027), (400, 20009)]
_HICCUPS = [(429, 0, 0.5), (429, 0, 8, "global"), (503, 0), (503, 0), "reset", "hang"]
_OPTION_TYPES = {str: 3, int: 4, bool: 5, SimpleNamespace: 6, bytes: 11}
_APP = {"id": APP_ID, "name": "Blackjack", "description": "", "icon": None, "verify_key": "", "owner": user_json(1)}

OUTSIDE_CHATS = (770_000_000_000_000_001, 770_000_000_000_000_002)  # Channels in which the bot is a user's own app.


class FlakyDiscord:
    """The messages that players see, and the API that changes them. `on_show` gets each as it was and as it is."""

    def __init__(self, dice, on_show=lambda old, new: None):
        self.failure_rate, self.latency, self.failed, self.faults = 0.0, 0.05, set(), []
        self.messages, self.forms, self.files, self.interactions = {}, [], {}, {}
        self.silences = []  # When players could not reach the bot: from and until, in Discord's time.
        self.locked_channels = set()
        self.posted = {}  # What the bot has posted with its own token, by nonce.
        self.said_no = set()  # Messages that it has refused to edit.
        self.slept = 0.0  # How long the bot's machine has been suspended for, in all.
        self.troubles = []  # Failures for the next requests.
        self.reset_seconds = 0  # If set, each success says that it has used up a rate limit for this long.
        self._silent_until = {"api": 0, "gateway": 0}
        self._banned_until = 0
        self._dice, self._on_show, self._serial = dice, on_show, itertools.count(1)

    async def connect(self, store, environment):
        """Start a bot. Nothing fails while it logs in."""
        self.bot = None
        self.bot = await fake_http.log_in(self, store, environment)
        return self.bot

    def now(self):
        return EPOCH + asyncio.get_running_loop().time() + self.slept

    def snowflake(self):
        return int(self.now() * 1000) - discord.utils.DISCORD_EPOCH << 22 | next(self._serial) % 2**22

    def go_silent(self, seconds, parts=("api", "gateway")):
        self.silences.append((self.now(), self.now() + seconds))
        for part in parts:
            self._silent_until[part] = max(self._silent_until[part], self.now() + seconds)

    def ban(self, seconds):
        """Block the bot's address, as Cloudflare does. The gateway goes on."""
        self.go_silent(seconds, ())
        self._banned_until = max(self._banned_until, self.now() + seconds)

    def was_banned(self, since):
        """The bot rounds a ban up to whole seconds."""
        return since < self._banned_until + 2

    async def wait_for_gateway(self):
        await self._wait_until(lambda: self._silent_until["gateway"])

    async def wait_out_silence(self):
        await self._wait_until(lambda: max(self._banned_until, *self._silent_until.values()))

    async def request(self, route, effect, message=None):
        """It can be slow, and can fail before or after it takes effect."""
        dice = self._dice
        await asyncio.sleep(dice.expovariate(1 / self.latency))
        if dice.random() < self.failure_rate:
            await asyncio.sleep(1.5)  # Later requests overtake this one.
        await self._wait_until(lambda: self._silent_until["api"])
        if self.now() < self._banned_until:
            raise http_error(429, 0, self._banned_until - self.now(), "address")
        failure = self.troubles.pop(0) if self.troubles else None
        if dice.random() < self.failure_rate:
            failure = dice.choice(_HICCUPS if route == "probe" else _REFUSALS + _HICCUPS)
        try:
            if failure:
                self.failed.add(route)
                if failure in ("reset", "hang", (503, 0)) and dice.random() < 0.3 and self.failure_rate:
                    effect()
                if failure == "hang":
                    await asyncio.sleep(300)
                raise ConnectionResetError if isinstance(failure, str) else http_error(*failure)
            result = effect()
        except discord.HTTPException as error:
            if error.status in (400, 401, 403, 404):
                self.said_no.add(message)
            raise
        await asyncio.sleep(dice.expovariate(1 / self.latency))
        return result

    def headers_of_success(self):
        seconds = self.reset_seconds or (2 if self._dice.random() < self.failure_rate else 0)
        return {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": str(seconds)} if seconds else {}

    async def answer(self, method, path, body):
        """The API's answer to one request."""
        if path[0] == "channels" and int(path[1]) in (*OUTSIDE_CHATS, *map(chat_number, OUTSIDE_CHATS)):
            self.faults.append("the bot's own token is never tried where it is absent")
        match [method, *path]:
            case ["POST", "interactions", _, token, "callback"]:
                return await self.interactions[token].take_first_answer(body["type"], body.get("data") or {})
            case ["POST", "webhooks", _, token]:
                return _message_json(await self.interactions[token].take_follow_up(body))
            case ["PATCH", "webhooks", _, token, "messages", target]:
                return _message_json(await self.interactions[token].take_edit(target, body))
            case ["DELETE", "webhooks", _, token, "messages", _]:
                return await self.request("delete original", lambda: self._delete(self.interactions[token].original))
            case ["POST", "channels", channel, "messages"]:
                posted = await self.request("post", lambda: self._post(int(channel), body))
                return _message_json(posted) | {"nonce": body["nonce"]}
            case ["PATCH", "channels", channel, "messages", target]:
                edited = self.request("edit", lambda: self._edit_as_bot(int(channel), int(target), body), int(target))
                return _message_json(await edited)
            case ["DELETE", "channels", _, "messages", target]:
                return await self.request("delete", lambda: self._delete(int(target)))
            case ["GET", "users", "@me"]:
                return user_json(APP_ID)
            case ["GET", *_, "applications", "@me"]:
                app = _APP | {"bot_public": True, "bot_require_code_grant": False}
                return await self.request("probe", lambda: app) if self.bot else app
        raise AssertionError(f"not modelled: {method} {path}")

    def show(self, message_id, channel, body):
        if message_id is not None and message_id not in self.messages:
            raise http_error(404, 10008)
        if channel in self.locked_channels:
            raise http_error(403, 160005)
        old, items = self.messages.get(message_id), [each for each in walk(body.get("components")) if each["type"] > 1]
        new = SimpleNamespace(
            id=message_id or self.snowflake(),
            channel=channel,
            text=text_of(body),
            buttons=[item["custom_id"] for item in items if not item.get("disabled")],
            labels=[item.get("label") or item.get("placeholder") or "" for item in items],
            pictures=sum("image" in each for each in body.get("embeds", ())),
            private=old.private if old else bool(body.get("flags", 0) & EPHEMERAL),
            asker=old.asker if old else None,
        )
        self.messages[new.id] = new
        self._on_show(old, new)
        return new

    def _post(self, channel, body):
        """A nonce that it has seen gives the first message again."""
        if body["nonce"] not in self.posted:
            self.posted[body["nonce"]] = self.show(None, channel, body)
        return self.posted[body["nonce"]]

    def _edit_as_bot(self, channel, message_id, body):
        if message_id in self.messages and self.messages[message_id].private:
            raise http_error(404, 10008)
        return self.show(message_id, channel, body)

    def _delete(self, message_id):
        self.messages.pop(message_id, None)

    async def _wait_until(self, moment):
        while (left := moment() - self.now()) > 0:
            await asyncio.sleep(left + 0.001)


class FakeInteraction:
    """One command, press or form, and what the bot did about it. Make one with `command`, `press` or `submit`."""

    def __init__(self, discord_, user, guild, channel, kind, data, message=None):
        self._discord, self.id, self.created = discord_, discord_.snowflake(), discord_.now()
        self.user, self.guild, self.channel, self.pressed = user, guild, channel, message
        self.tried, self.is_answered, self.shown, self.notes = False, False, None, []
        self.original = message and message.id
        discord_.interactions[str(self.id)] = self
        self.event = {
            "id": str(self.id),
            "token": str(self.id),
            "application_id": APP_ID,
            "type": kind,
            "version": 1,
            "data": data,
            "locale": "en-US",
            "app_permissions": EVERYDAY,
            "attachment_size_limit": 10 << 20,
            "authorizing_integration_owners": {},
            "channel": {"id": str(channel), "type": 0 if guild else 1, "name": "casino", "position": 0},
        }
        person = user_json(user.id, user.display_name)
        if guild:
            self.event |= {"guild_id": str(guild), "member": member_json(user.admin) | {"user": person}}
        else:
            self.event |= {"user": person}
        if channel in OUTSIDE_CHATS:
            self.event |= {"authorizing_integration_owners": {"1": str(user.id)}, "context": 0 if guild else 2}
        if message:
            self.event["message"] = _message_json(message)

    @classmethod
    def command(cls, discord_, user, guild, channel, name, /, **options):
        """`name` is like "start" or "admin close". A person or bytes among the options is sent as a user or a file."""
        group, name = ("blackjack-admin", name[6:]) if name.startswith("admin ") else ("blackjack", name)
        given, resolved = [], {"users": {}, "attachments": {}}
        for key, value in options.items():
            if value is None:
                continue
            kind = _OPTION_TYPES[type(value)]
            if isinstance(value, SimpleNamespace):
                resolved["users"][str(value.id)], value = user_json(value.id, value.display_name), str(value.id)
            elif isinstance(value, bytes):
                discord_.files[url := f"file:{len(discord_.files)}"] = value
                file = {"id": "1", "filename": "balances", "size": len(value), "url": url, "proxy_url": url}
                resolved["attachments"]["1"], value = file, "1"
            given.append({"name": key, "type": kind, "value": value})
        data = {
            "name": group,
            "type": 1,
            "options": [{"name": name, "type": 1, "options": given}],
            "resolved": resolved,
        }
        return cls(discord_, user, guild, channel, 2, data)

    @classmethod
    def press(cls, discord_, user, guild, message, custom_id, values=()):
        data = {"custom_id": custom_id, "component_type": 2, "values": list(values)}
        return cls(discord_, user, guild, message.channel, 3, data, message)

    def submit(self, form, values):
        """The submission of the form that this opened."""
        boxes = [
            {"type": 18, "component": {"type": 4, "custom_id": key, "value": text}} for key, text in values.items()
        ]
        data = {"custom_id": form["custom_id"], "components": boxes}
        return FakeInteraction(self._discord, self.user, self.guild, self.channel, 5, data, self.pressed)

    async def arrive(self):
        """Reach the bot, and wait until it has been handled."""
        await asyncio.gather(*self._discord.bot.receive(self.event))
        return self

    async def take_first_answer(self, kind, data):
        route, effect = {
            4: ("send", lambda: self._show(None, data)),
            5: ("defer", lambda: self._show(None, data | {"content": "Thinking"})),
            6: ("defer", lambda: None),
            7: ("update", lambda: self._show(self.original, data)),
            9: ("form", lambda: self._discord.forms.append((self, data))),
        }[kind]

        def in_time():
            if self.is_answered:
                raise http_error(400, 40060)
            if self._discord.now() - self.created > 3:
                raise http_error(404, 10062)
            effect()
            self.is_answered = True

        self.tried = True
        await self._discord.request(route, in_time)
        return {"interaction": {"id": str(self.id), "type": 2, "response_message_id": self.original}}

    async def take_edit(self, target, body):
        message_id = self.original if target == "@original" else int(target)

        def edit():
            if self._discord.now() - self.created > 900:
                raise http_error(401, 50027)
            return self._show(message_id, body) if target == "@original" else self._show_own(message_id, body)

        return await self._discord.request("edit by token", edit, message_id)

    async def take_follow_up(self, body):
        note = await self._discord.request("follow up", lambda: self._show_own(None, body))
        self.notes.append(note.text)
        return note

    def _show(self, message_id, body):
        self.shown = self._show_own(message_id, body)
        self.original = self.shown.id
        return self.shown

    def _show_own(self, message_id, body):
        shown = self._discord.show(message_id, self.channel, body)
        shown.asker = self.user
        return shown


def http_error(status, code, retry_after=1, scope="route"):
    """A 429 is for one "route", "global" for the bot's token, or Cloudflare's ban on the "address"."""
    response = SimpleNamespace(status=status, reason="", retry_after=retry_after, scope=scope)
    return discord.HTTPException(response, {"code": code, "message": "injected"})


def _message_json(message):
    return {
        "id": str(message.id),
        "channel_id": str(message.channel),
        "type": 0,
        "content": "",
        "author": user_json(APP_ID),
        "flags": EPHEMERAL * message.private,
        "timestamp": STAMP,
        "edited_timestamp": None,
    }
