"""A Discord that is as unkind as the real one: it is late, silent, refusing, and orders nothing."""

import asyncio
import itertools
import math
from contextlib import suppress
from types import SimpleNamespace

import discord

from bot.discord_ui.dispatcher import Dispatcher
from bot.discord_ui.failures import DELIVERY_ERRORS
from bot.discord_ui.rest import Body
from bot.service.context import Caller
from bot.service.runtime.services import Services

EPOCH = 1_800_000_000
_FAILURES = [(404, 10062), (403, 50013), (403, 50083), (401, 50027), (429, 0), (503, 0), (503, 0), "reset", "hang"]


class FlakyDiscord:
    """Stands for the client and `Rest` too. `on_show` is given each message as it was and as it is."""

    def __init__(self, dice, on_show=lambda old, new: None):
        self.failure_rate, self.latency, self.failed = 0.0, 0.05, set()
        self.messages, self.forms, self.answered = {}, [], set()
        self.silences = []  # From and until, in Discord's time.
        self.locked_channels = set()
        self.said_no = set()  # Messages that it has refused to edit.
        self.slept = 0.0  # How long the bot's machine has been suspended for, in all.
        self.troubles = []  # Failures for the next requests.
        self.services, self._serial = None, itertools.count(1)
        self._dice, self._on_show = dice, on_show

    async def connect(self, store, world):
        """Start a bot, wired as the real client wires it."""
        self.services = Services(store, world, self._probe)
        dispatcher = Dispatcher(self, self, self.services)
        sent = asyncio.get_running_loop().time()
        self.services.clock.learn_from_date(math.floor(self.now()), sent)  # From logging in.
        await self.services.__aenter__()
        self.services.link.set_gateway(up=True)
        return dispatcher

    def now(self):
        return EPOCH + asyncio.get_running_loop().time() + self.slept

    def snowflake(self):
        return int(self.now() * 1000) - discord.utils.DISCORD_EPOCH << 22 | next(self._serial) % 2**22

    def go_silent(self, seconds):
        self.silences.append((self.now(), self.now() + seconds))

    async def wait_out_silence(self):
        while (left := max((until for _, until in self.silences[-5:]), default=0) - self.now()) > 0:
            await asyncio.sleep(left + 0.001)

    async def request(self, route, effect, message=None):
        """It can be slow, and can fail before or after it takes effect."""
        dice, sent, services = self._dice, asyncio.get_running_loop().time(), self.services
        await asyncio.sleep(dice.expovariate(1 / self.latency))
        if dice.random() < self.failure_rate:
            await asyncio.sleep(1.5)  # Later requests overtake this one.
        await self.wait_out_silence()
        failure = self.troubles.pop(0) if self.troubles else None
        if dice.random() < self.failure_rate:
            failure = dice.choice(_FAILURES[4:] if route == "probe" else _FAILURES)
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
        services.clock.learn_from_date(math.floor(self.now()), sent)
        services.link.answered(sent)
        return result

    def show(self, message_id, channel, body):
        if message_id is not None and message_id not in self.messages:
            raise http_error(404, 10008)
        if channel in self.locked_channels:
            raise http_error(403, 160005)
        old, embeds = self.messages.get(message_id), body.json.get("embeds", ())
        new = SimpleNamespace(
            id=message_id or self.snowflake(),
            channel=channel,
            text=body.json["content"] or "\n".join(map(_text_of, embeds)),
            buttons=[item["custom_id"] for item in items_of(body.json.get("components", ())) if not item["disabled"]],
            pictures=sum("image" in each for each in embeds),
            flags=old.flags if old else SimpleNamespace(ephemeral=bool(body.json.get("flags"))),
            asker=old.asker if old else None,
        )
        self.messages[new.id] = new
        self._on_show(old, new)
        return new

    async def wait_until_ready(self):
        """No server is ever cached."""

    def get_channel(self, _):
        return None

    async def edit_as_bot(self, channel, message_id, body):
        def edit():
            if message_id in self.messages and self.messages[message_id].flags.ephemeral:
                raise http_error(404, 10008)
            return self.show(message_id, channel, body)

        await self.request("edit", edit, message_id)

    def get_partial_messageable(self, channel):
        def partial_message(message_id):
            return SimpleNamespace(delete=lambda: self.request("delete", lambda: self.messages.pop(message_id, None)))

        def send(content, **_):
            return self.request("nudge", lambda: self.show(None, channel, Body({"content": content})))

        return SimpleNamespace(get_partial_message=partial_message, send=send)

    async def _probe(self):
        with suppress(*DELIVERY_ERRORS):
            await self.request("probe", lambda: None)


class FakeInteraction:
    """Stands for a `RawInteraction`."""

    def __init__(self, discord_, user, guild, channel, message=None, data=None):
        self.id, self.created = discord_.snowflake(), discord_.now()
        self.user, self.guild_id, self.channel_id = user, guild, channel
        self.pressed, self.data = message, data or {}
        locale = str(getattr(user, "locale", "en-US"))
        self.caller = Caller(
            guild=guild or 0,
            channel=channel,
            user=user.id,
            name=user.display_name,
            interaction=self.id,
            message=message and message.id,
            message_is_private=bool(message and message.flags.ephemeral),
            manages_guild=user.admin,
            locale=locale,
            guild_locale=locale,
        )
        self.tried, self.shown, self.notes = False, None, []
        self._discord, self.is_answered, self._original = discord_, False, message and message.id

    async def answer_with_message(self, body):
        return (await self._answer("send", lambda: self._show(None, body))).id

    async def answer_with_edit(self, body):
        await self._answer("update", lambda: self._show(self._original, body))

    async def answer_with_form(self, modal):
        await self._answer("form", lambda: self._discord.forms.append((self, modal)))

    async def defer(self, private):
        body = Body({"content": "Thinking", "flags": private})
        await self._answer("defer", lambda: self.pressed or self._show(None, body))

    async def edit_original(self, body):
        def edit():
            if self._discord.now() - self.created > 900:
                raise http_error(401, 50027)
            return self._show(self._original, body)

        return (await self._discord.request("edit original", edit, self._original)).id

    async def edit_follow_up(self, message_id, body):
        await self._discord.request(
            "edit follow-up", lambda: self._discord.show(message_id, self.channel_id, body), message_id
        )

    async def delete_original(self):
        await self._discord.request("delete original", lambda: self._discord.messages.pop(self._original, None))

    async def follow_up(self, body):
        note = await self._discord.request("follow up", lambda: self._discord.show(None, self.channel_id, body))
        self.notes.append(note.text)
        return note.id

    def _show(self, message_id, body):
        self.shown = self._discord.show(message_id, self.channel_id, body)
        self.shown.asker, self._original = self.user, self.shown.id
        return self.shown

    async def _answer(self, route, effect):
        def in_time():
            if self.id in self._discord.answered:
                raise http_error(400, 40060)
            if self._discord.now() - self.created > 3:
                raise http_error(404, 10062)
            result = effect()
            self._discord.answered.add(self.id)
            return result

        assert not self.is_answered, "an interaction was answered twice"
        self.tried = True
        result = await self._discord.request(route, in_time)
        self.is_answered = True
        return result


def items_of(rows):
    return [item for row in rows for item in row["components"]]


def _text_of(embed):
    return "\n".join((embed["title"], embed.get("description", ""), embed.get("footer", {}).get("text", "")))


def http_error(status, code):
    return discord.HTTPException(SimpleNamespace(status=status, reason=""), {"code": code, "message": "injected"})
