"""The page's requests, sent by hand so that each race is certain. These also pin simcord's private names."""

import asyncio
import itertools

import aiohttp
import pytest

from bot.cli.demo_preview import LivePreview
from tests.harness.wire.standin import walk


class Page:
    """Like the real one, it knows only the state that it last fetched."""

    def __init__(self, session, live):
        self.session, self.live, self.sequence = session, live, itertools.count(1)

    async def open(self):
        self.state = await (await self.session.post("/api/pages", json={})).json()
        self.session.headers["X-Simcord-Context"] = self.state["context"]["id"]

    async def fetch(self):
        self.state = await (await self.session.get("/api/state")).json()

    def buttons(self, seen):
        nodes = walk(self.state["messages"][str(seen.message.id)]["components"])
        return {node["label"]: node["control_key"] for node in nodes if "label" in node and not node.get("disabled")}

    async def press(self, seen, label):
        sequence = next(self.sequence)
        action = {
            "protocol_version": 3,
            "sequence": sequence,
            "request_id": str(sequence),
            "generation": self.state["context"]["generation"],
            "bot_generation": self.state["botGeneration"],
            "published_revision": self.state["publishedRevision"],
            "kind": "click",
            "target_id": str(seen.message.id),
            "control_key": self.buttons(seen)[label],
        }
        receipt = await (await self.session.post("/api/action", json=action)).json()
        assert receipt["settlement"] == "settled"
        await self.fetch()
        return receipt


@pytest.fixture
async def page(club):
    preview = club.env.preview(club.channel, viewers=[club.ann.actor], layout="channel")
    live = LivePreview(club.env, preview)
    async with preview:
        address, _, capability = preview.url.partition("/#")
        headers = {"X-Simcord-Capability": capability}
        async with aiohttp.ClientSession(address, headers=headers, raise_for_status=True) as session:
            yield Page(session, live)


async def test_a_press_during_a_step_of_the_clock_waits_its_turn(club, page, monkeypatch):
    hand = await club.ann.deal("10S 9C KH 9D")
    await page.open()
    arrived, settle, preview = asyncio.Event(), club.env._settle_internal, club.env._preview
    act = preview._action

    async def noting_arrival(*request):
        arrived.set()
        return await act(*request)

    async def settle_after_the_press(**options):
        await arrived.wait()
        await settle(**options)

    monkeypatch.setattr(preview, "_action", noting_arrival)
    monkeypatch.setattr(club.env, "_settle_internal", settle_after_the_press)
    await asyncio.gather(page.live.advance(1), page.press(hand, "Stay"))
    assert "Review" in page.buttons(hand)


async def test_a_press_that_crosses_the_redraw_of_another_message_is_played(club, page):
    hand = await club.ann.deal("10S 9C KH 9D")
    club.stack("10S 9C 7H 9D")
    table = await club.ben.run("table")
    await page.open()
    await page.live.advance(31)
    await page.press(hand, "Stay")
    assert "Review" in page.buttons(hand) and "Hit" in page.buttons(table)


async def test_a_press_on_a_replaced_button_only_redraws(club, page):
    club.stack("10S 9C 7H 9D 2C")
    table = await club.ann.run("table")
    await page.open()
    await page.live.advance(31)
    assert not (await page.press(table, "Join"))["dispatched"]
    assert "Hit" in page.buttons(table)


async def test_a_press_does_not_wait_for_a_clock_that_is_nearly_due(club, page):
    hand = await club.ann.deal("10S 9C KH 9D")
    await club.ben.run("table")
    await page.open()
    await page.live.advance(1)
    club.env.settle_timeout = 40  # simcord counts any timer within its patience as nearly due.
    before = club.env.now()
    await page.press(hand, "Stay")
    assert club.env.now() == before
