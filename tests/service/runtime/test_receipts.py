import asyncio
from types import SimpleNamespace

import pytest

from bot.service.game import delivery
from tests.harness.stories import ANN, LOSS, story

UNPOSTED = "SELECT count(*) FROM sessions WHERE message IS NULL OR running = 0"


@story
async def test_a_lone_players_new_message_is_saved_at_once(told):
    await told.start()
    await asyncio.sleep(0.01)
    assert told.value(UNPOSTED) == 0


@pytest.mark.parametrize("has_one_writer", [True, False])
def test_servers_share_a_write_only_where_one_writer_has_every_lock(database, caplog, monkeypatch, has_one_writer):
    @story
    async def tell(told):
        saved, record = [], delivery.record
        monkeypatch.setattr(delivery, "record", lambda tx, news: (saved.append(len(news)), record(tx, news)))
        told.store.has_one_writer, told.stacker.waiting[:] = has_one_writer, [LOSS] * 20
        users = [SimpleNamespace(id=100 + number, display_name="P", admin=False) for number in range(20)]
        await asyncio.gather(*(told.command(user, "start", guild=user.id) for user in users))
        await asyncio.sleep(0.2)
        assert told.value(UNPOSTED) == 0 and sum(saved) == 20
        assert len(saved) <= 3 if has_one_writer else len(saved) == 20

    tell(database, caplog, monkeypatch)


@story
async def test_a_receipt_that_cannot_be_saved_costs_no_other_session_its_clock(told):
    record, refused = delivery.record, []

    def failing(tx, news):
        if any(each.channel == 13 for each in news):
            refused.append(len(news))
            raise ValueError("injected")
        record(tx, news)

    told.monkeypatch.setattr(delivery, "record", failing)
    await told.start()  # The others come within the gap after this one, and so share a write.
    told.stacker.waiting[:] = [LOSS] * 5
    await asyncio.gather(*(told.command(ANN, "start", channel=channel) for channel in range(11, 16)))
    await asyncio.sleep(0.3)
    assert refused[0] > 1 and told.value(UNPOSTED) == 1
    assert told.caplog.text.count("Could not record what was shown") == 1
    told.caplog.clear()
