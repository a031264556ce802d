"""simcord's preview page, with a clock that runs.

simcord expects one driver. An action that overlaps a step of the clock gets an error that locks the page, and one
that crosses a redraw is refused. It has no hook for either, so its private names that we need are all in this file.
"""

import asyncio
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import simcord
from simcord import interactions

Json = dict[str, Any]

_TICK_SECONDS = 0.25
_SCREENS_KEPT = 64


class _Screen(NamedTuple):
    """What a page showed until the clock redrew it."""

    page: str
    revision: int
    messages: Json


def hold_timers(env: simcord.Env) -> None:
    """Keep the simulated clock from running ahead by itself.

    The bot's timers then fire only as the clock is stepped. Otherwise a press waits for any that is nearly due.
    """
    env._advancing = True


@contextmanager
def speaking(locale: str, guild_locale: str | None = None) -> Iterator[None]:
    """simcord gives every interaction the locale en-US."""
    build = interactions.base_payload

    def in_locale(*args: Any, **kwargs: Any) -> Any:
        record, payload = build(*args, **kwargs)
        server = {"guild_locale": guild_locale or locale} if "guild_id" in payload else {}
        return record, payload | {"locale": locale} | server

    interactions.base_payload = in_locale
    try:
        yield
    finally:
        interactions.base_payload = build


class LivePreview:
    """The demo's preview, with a running clock.

    Presses and steps of the clock take turns. Make it before the preview is entered.
    """

    def __init__(self, env: simcord.Env, preview: Any) -> None:
        self._env = env
        self._preview = preview
        self._turn = asyncio.Lock()
        self._requests_seen = len(env.http_requests)
        self._replaced: deque[_Screen] = deque(maxlen=_SCREENS_KEPT)
        self._simcord_action = self._preview._action
        self._preview._action = self._act
        hold_timers(env)

    async def keep_time(self) -> None:
        """Keep the simulated clock level with the real one."""
        began, simulated_start = time.perf_counter(), self._env.now()
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            simulated = (self._env.now() - simulated_start).total_seconds()
            await self.advance(max(0, time.perf_counter() - began - simulated))

    async def advance(self, seconds: float) -> None:
        async with self._turn:
            with suppress(TimeoutError):  # The machine is very busy. The next step catches up.
                try:
                    await self._env.advance_time(seconds)
                finally:
                    hold_timers(self._env)
                self._preview.capture_time = self._env.now()  # What the page counts deadlines from.
                if self._needs_redraw():
                    await self._redraw()

    def _needs_redraw(self) -> bool:
        """A page shows the answers to its own actions, but no other change. After a failed one it takes no more."""
        requests = self._env.http_requests[self._requests_seen :]
        changed = any(each.method != "GET" and not each.path.endswith("/callback") for each in requests)
        return changed or any(page.status == "stale" for page in self._preview._pages.values())

    async def _redraw(self) -> None:
        for page in self._preview._pages.values():
            self._replaced.append(_Screen(page.id, page.revision, page.snapshot["messages"]))
        await self._preview.refresh()
        self._requests_seen = len(self._env.http_requests)

    async def _act(self, page_id: str | None, action: Any) -> Any:
        async with self._turn:
            page = self._preview._get_page(page_id)
            if isinstance(action, dict) and action.get("published_revision") != page.revision:
                action = self._brought_up_to_date(page, action)
            return await self._simcord_action(page_id, action)

    def _brought_up_to_date(self, page: Any, action: Json) -> Json:
        """The page had not yet fetched the last redraw when this was sent."""
        # The page names a button by its place, which may now hold another. Like the bot, only redraw then.
        if action.get("kind") in ("click", "select") and not self._has_same_buttons(page, action):
            return action | {"kind": "refresh"}
        return action | {"published_revision": page.revision}

    def _has_same_buttons(self, page: Any, action: Json) -> bool:
        message = str(action.get("target_id"))
        for screen in self._replaced:
            if (screen.page, screen.revision) == (page.id, action.get("published_revision")):
                return _buttons(screen.messages, message) == _buttons(page.snapshot["messages"], message)
        return False


def _buttons(messages: Json, message_id: str) -> list[Json]:
    return list(messages.get(message_id, {}).get("components", []))
