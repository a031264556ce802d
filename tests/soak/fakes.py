"""An event loop, a store and a Discord that do everything on one thread, and fail when the dice say so."""

import asyncio
import itertools
import selectors
import sqlite3
from concurrent.futures import Executor, Future
from types import SimpleNamespace

import discord

from bot.store.sqlite.connection import commit_together, connect_writer, read_snapshot


class VirtualLoop(asyncio.SelectorEventLoop):
    """Skips ahead instead of waiting."""

    def __init__(self):
        loop, self.now = self, 0.0

        class Skipping(selectors.SelectSelector):
            def select(self, timeout=None):
                assert timeout is not None, "every task is waiting, and no timer is set"
                loop.now += timeout
                return []

        super().__init__(Skipping())

    def time(self):
        return self.now


class InlineExecutor(Executor):
    def submit(self, work, /, *args):
        future = Future()
        future.set_result(work(*args))
        return future


class FlakyStore:
    """The real transaction code, on a connection where any statement can fail."""

    def __init__(self, path, dice):
        self.failure_rate, self.statements, self.failed = 0.0, set(), set()
        store = self

        class Flaky(sqlite3.Connection):
            def execute(self, sql, *values):
                store.statements.add(sql)
                # A statement that has not failed yet is likelier to, so that the rare ones get their turn.
                if dice.random() < store.failure_rate * (1 if sql in store.failed else 20):
                    store.failed.add(sql)
                    raise sqlite3.OperationalError("disk I/O error")
                return super().execute(sql, *values)

            def executemany(self, sql, rows):
                for row in rows:
                    self.execute(sql, row)

        self.db = connect_writer(path, Flaky)
        self.db.executescript("PRAGMA synchronous = OFF")
        self.observer = sqlite3.connect(path, isolation_level=None)
        self.statements.clear()
        self._dice, self._queue = dice, []

    async def write(self, work):
        loop = asyncio.get_running_loop()
        if not self._queue:
            loop.call_later(2.5 if self._dice.random() < self.failure_rate else 0.002, self._commit)
        self._queue.append((work, loop.create_future()))
        return await self._queue[-1][1]

    async def read(self, work):
        await asyncio.sleep(0)
        return read_snapshot(self.db, work)

    async def scrub(self):
        """There is no log to empty that the simulation looks at."""

    def close(self):
        self.db.close()
        self.observer.close()

    def _commit(self):
        jobs, self._queue = self._queue, []
        try:
            results = commit_together(self.db, [work for work, _ in jobs])
        except Exception as error:
            results = [error] * len(jobs)
        for (_, future), result in zip(jobs, results, strict=True):
            if not future.cancelled():
                (future.set_exception if isinstance(result, Exception) else future.set_result)(result)


class FlakyDiscord:
    """Stands for the client too. Any request can be slow, and can fail before or after it takes effect."""

    def __init__(self, dice, inspect):
        self.failure_rate, self.failed, self.messages, self.forms = 0.0, set(), {}, []
        self.ids = itertools.count(1)
        self._dice, self._inspect = dice, inspect

    async def request(self, route, effect):
        dice = self._dice
        await asyncio.sleep(dice.expovariate(20))
        if dice.random() >= self.failure_rate:
            result = effect()
            await asyncio.sleep(dice.expovariate(20))
            return result
        self.failed.add(route)
        if dice.random() < 0.3:
            effect()
        status, code = dice.choice([(404, 10062), (404, 10008), (403, 50013), (401, 50027), (429, 0), (503, 0), (0, 0)])
        raise http_error(status, code) if status else ConnectionResetError

    def show(self, message_id, channel, *, content, embeds=(), view=None, **_):
        if message_id is not None and message_id not in self.messages:
            raise http_error(404, 10008)
        message_id = message_id or next(self.ids)
        text = content or "\n".join(f"{each.title}\n{each.description}\n{each.footer.text}" for each in embeds)
        buttons = [item.custom_id for item in view.children if not item.disabled] if view else []
        self.messages[message_id] = SimpleNamespace(
            id=message_id, message_id=message_id, channel=channel, text=text, buttons=buttons
        )
        self.messages[message_id].pictures = sum(bool(each.image.url) for each in embeds)
        self._inspect(self.messages[message_id])
        return self.messages[message_id]

    def get_channel(self, _):
        return None

    def get_partial_messageable(self, channel):
        def partial_message(message_id):
            return SimpleNamespace(
                edit=lambda **parts: self.request("edit", lambda: self.show(message_id, channel, **parts)),
            )

        return SimpleNamespace(get_partial_message=partial_message)


class FakeInteraction:
    """It is its own `response`."""

    def __init__(self, discord_, user, guild, channel, message=None, data=None):
        self.id = int(asyncio.get_running_loop().time() * 1000) << 22 | next(discord_.ids)  # An id holds its time.
        self.user, self.guild_id, self.channel_id = user, guild, channel
        self.message, self.data, self.channel = message, data, None
        self.permissions = discord.Permissions(32 * user.admin)
        self.app_permissions = discord.Permissions.all()
        self.response, self.followup = self, SimpleNamespace(send=self._follow_up, edit_message=self._edit_by_token)
        self.tried, self.shown = False, None
        self._discord, self._done, self._original = discord_, False, message and message.id

    def is_done(self):
        return self._done

    async def send_message(self, **parts):
        return await self._answer("send", lambda: self._show(None, parts))

    async def edit_message(self, **parts):
        return await self._answer("update", lambda: self._show(self._original, parts))

    async def send_modal(self, modal):
        return await self._answer("form", lambda: self._discord.forms.append((self, modal)))

    async def defer(self, **_):
        return await self._answer("defer", lambda: None)

    async def _edit_by_token(self, message_id, **parts):
        return await self._discord.request("edit by token", lambda: self._show(message_id, parts))

    async def _follow_up(self, **parts):
        return await self._discord.request("follow up", lambda: self._discord.show(None, self.channel_id, **parts))

    async def edit_original_response(self, **parts):
        return await self._discord.request("edit original", lambda: self._show(self._original, parts))

    async def delete_original_response(self):
        return await self._discord.request("delete original", lambda: None)

    def _show(self, message_id, parts):
        self.shown = self._discord.show(message_id, self.channel_id, **parts)
        self._original = self.shown.id
        return self.shown

    async def _answer(self, route, effect):
        assert not self._done, "an interaction was answered twice"
        self.tried = True
        result = await self._discord.request(route, effect)
        self._done = True
        return result


def http_error(status, code):
    return discord.HTTPException(SimpleNamespace(status=status, reason=""), {"code": code, "message": "injected"})
