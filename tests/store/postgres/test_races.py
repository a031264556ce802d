"""Races that only a missing lock would lose. Each is also run without its lock, and must then be lost."""

import asyncio
import threading
from dataclasses import replace
from functools import partial

import pytest

from bot.service.accounts import daily
from bot.service.game import solo
from bot.service.game.contests import duels
from bot.service.management import admin, privacy
from bot.service.refusals import DailyCollected, OnBreak
from bot.service.runtime.crowd import Crowd
from bot.service.runtime.grader import Grader
from bot.service.runtime.worker import Worker
from bot.store import Lock
from bot.store.postgres import database, locks, transactions
from tests.harness.postgres import run_sql
from tests.harness.support import faults_in, stored, until
from tests.harness.virtual import InlineExecutor
from tests.store.postgres.support import FIRST, IN_FIRST, IN_SECOND, SECOND, caller, open_hand, process, someone_waits

EVERYWHERE = Lock(user=7, everywhere=True)
with_and_without = pytest.mark.parametrize("locked", [True, False], ids=["locked", "unlocked"])


class Track:
    """Two processes. The first one's write is held just short of its commit until the second's can go no further."""

    def __init__(self, url, first, second):
        self.url, self.first, self.second = url, first, second

    async def race(self, first_lock, first_action, second_lock, second_action):
        """Gives what the second returns or raises."""
        has_worked, may_commit, tries = threading.Event(), threading.Event(), []

        def hold(tx):
            first_action(tx)
            has_worked.set()
            may_commit.wait(30)

        def follow(tx):
            tries.append(tx)
            return second_action(tx)

        first = asyncio.create_task(self.first.write(first_lock, hold))
        await until(lambda: has_worked.is_set() or first.done())
        second = asyncio.create_task(self.second.write(second_lock, follow))
        await until(lambda: second.done() or len(tries) > 1 or someone_waits(self.url))
        self.second_waited = not second.done()
        may_commit.set()
        await first
        return (await asyncio.gather(second, return_exceptions=True))[0]

    def count(self, rows):
        return stored(self.url, f"SELECT count(*) FROM {rows}")[0][0]


@pytest.fixture
async def track(postgres, monkeypatch):
    monkeypatch.setattr(transactions, "MOST_WAIT_SECONDS", 30)  # A slow machine is no overload.
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 30)
    async with process(postgres, FIRST) as first, process(postgres, SECOND) as second:
        yield Track(postgres, first, second)


@pytest.fixture
def without_trigger(postgres):
    disabled = []

    def disable(table, trigger):
        run_sql(postgres, f"ALTER TABLE {table} DISABLE TRIGGER {trigger}")
        disabled.append(table)

    yield disable
    for table in disabled:
        run_sql(postgres, f"ALTER TABLE {table} ENABLE TRIGGER USER")


@with_and_without
@pytest.mark.parametrize("guild", [IN_FIRST, 0], ids=["server", "direct"])
async def test_daily_pays_once(track, monkeypatch, guild, locked):
    ann = caller(guild)
    await track.first.write(ann.lock, open_hand, ann)
    if not locked:
        monkeypatch.setattr(locks, "_taking", lambda _: "SELECT 1")
    claim = partial(daily.claim, caller=ann)
    second = await track.race(ann.lock, claim, ann.lock, claim)
    assert isinstance(second, DailyCollected) == locked
    assert track.count("ledger WHERE kind = 'daily'") == (1 if locked else 2)


@with_and_without
async def test_a_break_ends_a_hand_that_another_process_is_dealing(track, locked):
    ann, rest = caller(IN_SECOND), partial(privacy.take_break, caller=caller(IN_FIRST), length="day")
    await track.first.write(ann.lock, daily.claim, ann)
    lock = EVERYWHERE if locked else Lock(user=7)
    await track.race(ann.lock, partial(open_hand, who=ann), lock, rest)
    assert track.count("rounds WHERE finished IS NULL") == (0 if locked else 1)
    assert not locked or faults_in(track.url) == []


@with_and_without
async def test_a_break_reaches_an_account_that_is_just_being_opened(track, without_trigger, locked):
    if not locked:
        without_trigger("accounts", "accounts_wait_for_user")
    ann, rest = caller(IN_SECOND), partial(privacy.take_break, caller=caller(IN_FIRST), length="day")
    await track.race(ann.lock, partial(open_hand, who=ann), EVERYWHERE, rest)
    assert track.count("rounds WHERE finished IS NULL") == (0 if locked else 1)


@with_and_without
async def test_no_account_is_dealt_into_while_a_break_begins(track, without_trigger, locked):
    if not locked:
        without_trigger("accounts", "accounts_wait_for_user")
    ann, rest = caller(IN_SECOND), partial(privacy.take_break, caller=caller(IN_FIRST), length="day")
    second = await track.race(EVERYWHERE, rest, ann.lock, partial(open_hand, who=ann))
    assert isinstance(second, OnBreak) == locked


@with_and_without
async def test_forget_unnames_an_admin_who_is_acting_where_they_never_played(track, locked):
    boss = caller(IN_SECOND)
    give = partial(admin.give_chips, caller=boss, user=8, name="Ben", amount=5, reason="")
    await track.first.write(boss.lock, give)
    await track.race(boss.lock, give, EVERYWHERE if locked else Lock(user=7), partial(privacy.forget, caller=boss))
    assert track.count("admin_log WHERE admin IS NOT NULL") == (0 if locked else 1)


@with_and_without
async def test_deals_in_the_same_instant_get_their_own_ids_and_neither_waits(track, without_trigger, locked):
    if not locked:
        without_trigger("rounds", "rounds_take_free_id")
    ann, ben = caller(IN_FIRST), caller(IN_SECOND, user=8)
    deals = [partial(solo.start, caller=each, request=solo.DealRequest()) for each in (ann, ben)]
    await track.race(ann.lock, deals[0], ben.lock, deals[1])
    assert (track.count("rounds"), track.second_waited) == ((2, False) if locked else (1, True))


async def test_grading_keeps_to_its_shards_and_waits_for_a_reset(track):
    ann, grader = caller(IN_SECOND), Grader(track.second, Worker(InlineExecutor), Crowd(), 3_600)
    for each in (ann, caller(IN_FIRST)):
        await track.first.write(each.lock, solo.start, each, solo.DealRequest(limit=17))
    has_reset, may_commit = threading.Event(), threading.Event()

    def reset(tx):
        admin.reset_player(tx, ann, ann.user, 0)
        has_reset.set()
        may_commit.wait(30)

    resetting = asyncio.create_task(track.first.write(ann.lock, reset))
    await until(has_reset.is_set)
    grading = asyncio.create_task(grader._grade_all())
    await until(lambda: someone_waits(track.url))
    # Waiting for a row instead, it would hold others that the reset may yet need.
    waits = run_sql(track.url, "SELECT locktype FROM pg_locks WHERE NOT granted")
    may_commit.set()
    await asyncio.gather(resetting, grading)
    await grader.close()
    assert waits == [("advisory",)] and track.count("accounts WHERE luck_rounds > 0") == 0
    assert stored(track.url, "SELECT guild FROM ungraded JOIN rounds ON id = round") == [(IN_FIRST,)]


@pytest.mark.parametrize(("locked", "second"), [(True, "decline"), (True, "break"), (False, "decline")])
async def test_two_users_take_turns_at_a_duel_where_the_bot_is_absent(track, locked, second):
    ann, ben = (replace(caller(0, user), channel=-5) for user in (7, 8))
    await track.first.write(ann.lock, duels.challenge, ann, duels.Opponent(8, "Ben"))
    lock, call_off = {
        "decline": (ann.lock, lambda tx: duels.decline(tx, ann, ann.interaction)),
        "break": (EVERYWHERE, lambda tx: privacy.take_break(tx, ann, "day")),
    }[second]
    await track.race(
        ben.lock if locked else Lock(user=8), lambda tx: duels.accept(tx, ben, ann.interaction), lock, call_off
    )
    # Without the chat's lock, the second ends a challenge that has become a duel, and strands its round.
    assert track.count("tournaments t JOIN sessions s USING (id) WHERE t.ended IS NULL AND s.ended > 0") == (not locked)
