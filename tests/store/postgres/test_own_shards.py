"""Each process looks after its own servers, and hands over what it changes in the others'."""

from functools import partial

import pytest

from bot.service.game import expiry, messages
from bot.service.game.contests import tournaments
from bot.service.management import balance_import, privacy, seasons, servers
from bot.service.runtime.notices import Notices
from bot.service.views import EntrantView, SoloResultView, Stage, TournamentView
from bot.store import Lock, guilds, imports, sessions
from tests.harness.postgres import FlakyLink, name_of, run_sql
from tests.harness.support import until
from tests.store.postgres.support import FIRST, IN_FIRST, IN_SECOND, NOW, SECOND, caller, open_hand, process

EVERYWHERE = Lock(user=7, everywhere=True)


@pytest.fixture
async def both(postgres):
    """Two processes, each with a list of all that it is asked to draw."""
    async with process(postgres, FIRST) as first, process(postgres, SECOND) as second:
        listeners = [Notices(runner) for runner in (first, second)]
        for runner in (first, second):
            runner.drawn = []
            runner.on_commit.append(lambda effects, runner=runner: runner.drawn.extend(effects.redraws))
        yield first, second
        for each in listeners:
            await each.close()


async def test_background_work_keeps_to_its_own_shards(both, postgres):
    def leave_work(tx, guild):
        open_hand(tx, caller(guild))
        (session,) = sessions.open_in(tx.db, guild, 1)
        sessions.set_wake(tx.db, session.id, NOW + guild)
        messages.delete_later(tx, session, guild + 1)
        if guild:
            guilds.save_season_progress(tx.db, guild, 0)
            imports.add(tx.db, imports.Import(guild, guild, 1, 1, 1, NOW))
            imports.add_balances(tx.db, guild, '[[5, 1, ""]]')

    def work_found(tx):
        return {
            "recovery": {lock.guild for lock, _ in expiry.recover(tx)},
            "leftovers": {each.guild for each in tx.effects.deletions},
            "clocks": {lock.guild for lock, _ in sessions.due(tx.db, 2 * NOW, 10, tx.shards)},
            "seasons": set(seasons.starting(tx)),
            "imports": {each.guild for each in balance_import.under_way(tx)},
            "departures": servers.left_since_last_start(tx, ()),
            "next": (expiry.due(tx), tx.effects.session_wake),
        }

    first, second = both
    for guild in (0, IN_FIRST, IN_SECOND):
        await first.write(Lock.of(guild, 7), leave_work, guild)
    found = await second.read(work_found)
    assert found.pop("next") == ([], NOW + IN_SECOND) and found == {key: {IN_SECOND} for key in found}
    found = await first.read(work_found)
    assert found["clocks"] == found["recovery"] == {0, IN_FIRST} and found["departures"] == {IN_FIRST}


@pytest.mark.parametrize("leave", [partial(privacy.take_break, length="day"), privacy.forget], ids=["break", "forget"])
async def test_each_message_is_drawn_by_its_own_process(both, postgres, leave):
    first, second = both
    ann, ben = caller(IN_SECOND), caller(IN_SECOND, user=8)
    for each in (ann, caller(0)):
        await first.write(each.lock, open_hand, each)
    opened = (
        await second.write(ann.lock, tournaments.open_tournament, caller(IN_SECOND), tournaments.TournamentRequest())
    ).view
    await second.write(ann.lock, tournaments.enter, ben, opened.id)
    await second.write(ann.lock, tournaments.start, ann, opened.id)
    # With Ben done, her leaving ends the tournament, and the database no longer names either one's message.
    run_sql(postgres, "UPDATE sessions SET message = 100 + kind; UPDATE entrants SET message = 200 + arrival")
    run_sql(postgres, "UPDATE entrants SET done = 1 WHERE arrival = 2")

    await first.write(EVERYWHERE, leave, caller(IN_FIRST))
    expected = {100: SoloResultView, 102: TournamentView, 201: EntrantView, 202: EntrantView}
    await until(lambda: {view.address.message: type(view) for view in second.drawn} == expected)
    assert all(view.stage is Stage.CALLED_OFF for view in second.drawn if not isinstance(view, SoloResultView))
    assert [(view.address.lock, type(view)) for view in first.drawn] == [(Lock(user=7), SoloResultView)]


class TestOverAFlakyLink:
    @pytest.fixture
    def connectivity(self, postgres_server):
        with FlakyLink(postgres_server) as flaky:
            yield flaky

    @pytest.fixture
    def database(self, postgres_server, postgres, connectivity):
        return postgres_server.url(name_of(postgres), connectivity.port)

    async def test_a_press_whose_commit_is_in_doubt_is_called_so_and_then_drawn(self, club, connectivity):
        hand = await club.ann.deal("10S 10C 6H 9D")
        connectivity.lose_commit = True
        answer = await club.ann.press(hand, "Stay")
        assert answer.private and "nothing" not in answer.text.lower() and "not sure" in answer.text
        assert "Review" in hand.buttons and club.ann.funds == (990, 0)
