"""The running bot's store, and its place among the other processes, when things go wrong."""

import asyncio
import threading

import pytest

from bot.store import CommitUnknown, Lock, StoreBusy, StoreUnavailable, StoreUnusable, config, databases
from bot.store.postgres import claims, membership, transactions
from bot.store.postgres.database import WRITERS, PostgresDatabase
from bot.store.shards import ALL_SHARDS, Shards
from tests.harness.postgres import FlakyLink, name_of, run_sql
from tests.harness.support import stored, until
from tests.store.postgres.support import FIRST, SECOND

SERVER = Lock(guild=1)


def note(key):
    return lambda db: config.set_meta(db, f"note {key}", "x")


def notes(database):
    return sorted(key[5:] for (key,) in stored(database, "SELECT key FROM meta WHERE key LIKE 'note %'"))


@pytest.fixture(autouse=True)
def _quickly(monkeypatch):
    monkeypatch.setattr(membership, "_RECONNECT_SECONDS", 0.02)
    monkeypatch.setattr(membership, "_POLL_SECONDS", 0.02)
    monkeypatch.setattr(claims, "HEARTBEAT_SECONDS", 0.05)
    monkeypatch.setattr(claims, "_MISSED_HEARTBEATS", 200)
    monkeypatch.setattr(transactions, "MOST_WAIT_SECONDS", 30)


@pytest.fixture
def link(postgres_server, postgres):
    with FlakyLink(postgres_server) as flaky:
        flaky.url = postgres_server.url(name_of(postgres), flaky.port)
        yield flaky


@pytest.mark.both_engines
async def test_a_write_that_raises_or_is_too_late_changes_nothing(database):
    def fail(db):
        note("b")(db)
        raise KeyError

    async with databases.at(database).for_bot() as store:
        writes = store.write(note("a"), SERVER), store.write(fail, SERVER), store.write(note("c"), SERVER, -1)
        results = await asyncio.gather(*writes, store.write(note("d"), SERVER), return_exceptions=True)
    assert [type(each) for each in results] == [type(None), KeyError, StoreBusy, type(None)]
    assert notes(database) == ["a", "d"]


@pytest.mark.both_engines
async def test_writes_under_one_lock_keep_their_order_and_outlive_their_callers(database):
    order = []
    async with databases.at(database).for_bot() as store:
        cancelled = asyncio.create_task(store.write(note("a"), SERVER))
        await asyncio.sleep(0)
        cancelled.cancel()
        await asyncio.gather(*(store.write(lambda _, n=n: order.append(n), SERVER) for n in range(20)))
    assert order == list(range(20)) and notes(database) == ["a"]


@pytest.mark.both_engines
async def test_a_read_sees_one_instant(database):
    has_read, has_written = threading.Event(), threading.Event()

    def read_twice(db):
        before = config.meta_text(db, "note a")
        has_read.set()
        has_written.wait(30)
        return before, config.meta_text(db, "note a")

    async with databases.at(database).for_bot() as store:
        reading = asyncio.create_task(store.read(read_twice))
        await until(has_read.is_set)
        await store.write(note("a"), SERVER)
        has_written.set()
        assert await reading == (None, None) and await store.read(read_twice) == ("x", "x")


async def test_a_commit_whose_answer_is_lost_is_unknown_and_is_not_made_twice(postgres, link):
    add = "INSERT INTO departures SELECT count(*), 0 FROM departures"
    async with PostgresDatabase(link.url) as store:
        link.lose_commit = True
        with pytest.raises(CommitUnknown):
            await store.write(lambda db: db.execute(add), SERVER)
        await store.write(note("after"), SERVER)
    assert run_sql(postgres, "SELECT count(*) FROM departures") == [(1,)]


async def test_a_connection_that_is_lost_before_the_commit_costs_only_another_try(postgres):
    tries = []

    def work(db):
        tries.append(db)
        note(len(tries))(db)
        if len(tries) == 1:
            db.execute("SELECT pg_terminate_backend(pg_backend_pid())")

    async with PostgresDatabase(postgres) as store:
        await store.write(work, SERVER)
    assert notes(postgres) == ["2"]


async def test_writes_are_all_or_nothing_however_large(postgres):
    def work(db, last_guild):
        counts = [db.execute("INSERT INTO settings VALUES (?, ?)", (guild, "x" * 100_000)) for guild in range(50)]
        db.execute("INSERT INTO settings VALUES (?, '')", (last_guild,))
        return counts

    async with PostgresDatabase(postgres) as store:
        with pytest.raises(Exception, match="duplicate key"):
            await store.write(lambda db: work(db, 0), SERVER)
        assert stored(postgres, "SELECT count(*) FROM settings") == [(0,)]
        assert [each.rowcount for each in await store.write(lambda db: work(db, 50), SERVER)] == [1] * 50


async def test_writes_go_on_while_the_event_loop_is_busy_and_one_server_holds_up_no_other(postgres):
    may_end, ended = threading.Event(), threading.Semaphore(0)
    async with PostgresDatabase(postgres) as store:
        writes = [store.write(lambda _: may_end.wait(30), Lock(guild=2)) for _ in range(WRITERS)]
        writes += [store.write(lambda _: ended.release(), SERVER) for _ in range(3)]
        running = asyncio.gather(*writes)
        await asyncio.sleep(0)
        all_ended = all(ended.acquire(timeout=10) for _ in range(3))  # It blocks the loop.
        may_end.set()
        await running
    assert all_ended


async def test_a_silent_server_is_given_up_on(postgres, monkeypatch):
    monkeypatch.setattr(transactions, "SILENCE_SECONDS", 0.2)
    async with PostgresDatabase(postgres) as store:
        with pytest.raises(StoreUnavailable) as failed:
            await store.write(lambda db: (note("a")(db), db.execute("SELECT pg_sleep(4)")), SERVER)
    assert not isinstance(failed.value, CommitUnknown) and notes(postgres) == []


@pytest.mark.parametrize(
    ("held", "wanted", "words"),
    [
        (Shards(0, 3, 8), Shards(3, 5, 8), "already runs 0-3/8"),
        (Shards(0, 3, 8), Shards(2, 3, 4), "same total"),
        (FIRST, ALL_SHARDS, "Another instance"),
        (ALL_SHARDS, SECOND, "Another instance"),
        (ALL_SHARDS, ALL_SHARDS, "Another instance"),
    ],
    ids=str,
)
async def test_shards_that_overlap_or_are_counted_differently_are_refused(postgres, monkeypatch, held, wanted, words):
    async with PostgresDatabase(postgres, held):
        with monkeypatch.context() as patch, pytest.raises(StoreUnusable, match=words):
            patch.setattr(claims, "PATIENCE_SECONDS", 0)
            await PostgresDatabase(postgres, wanted).__aenter__()
    async with PostgresDatabase(postgres, wanted):
        pass


async def test_processes_that_start_together_set_up_once_and_share_no_shard(empty_postgres, monkeypatch):
    monkeypatch.setattr(claims, "PATIENCE_SECONDS", 0)
    stores = [PostgresDatabase(empty_postgres, shards) for shards in (FIRST, SECOND, FIRST, SECOND)]
    opened = await asyncio.gather(*(store.__aenter__() for store in stores), return_exceptions=True)
    running = [each for each in opened if not isinstance(each, claims.ShardsTaken)]
    assert sorted(store.peers.shards for store in running) == [FIRST, SECOND]
    await asyncio.gather(*(store.__aexit__() for store in running))


async def test_a_claim_is_taken_again_after_the_network_fails_and_nothing_is_written_meanwhile(postgres, link):
    async with PostgresDatabase(link.url, FIRST) as store:
        back = asyncio.Event()
        store.peers.on_back.append(back.set)
        link.fail()
        await until(lambda: not store.peers.has_claim)
        with pytest.raises(StoreUnavailable):
            await store.write(note("a"), SERVER)
        link.up = True  # The server still has the old connection, with its locks.
        await until(back.is_set)
        await store.write(note("b"), SERVER)
        with databases.at(postgres).snapshot() as db:
            assert claims.running(db) == [FIRST] and notes(postgres) == ["b"]


async def test_a_process_that_has_lost_its_shards_to_another_must_stop(postgres, link, monkeypatch):
    async with PostgresDatabase(link.url, FIRST) as old:
        link.fail()
        link.tell_server()
        async with PostgresDatabase(postgres, FIRST):
            monkeypatch.setattr(claims, "PATIENCE_SECONDS", 0)
            link.up = True
            assert "took over shards 0/2" in str(await old.peers.replaced())
            with pytest.raises(StoreUnavailable):
                await old.write(note("a"), SERVER)


async def test_a_notice_is_heard_only_if_its_write_commits(postgres):
    heard = []
    async with PostgresDatabase(postgres, FIRST) as first, PostgresDatabase(postgres, SECOND) as second:
        second.peers.on_notice.append(heard.append)
        with pytest.raises(StoreBusy):
            await first.write(lambda db: first.peers.send(db, "undone"), SERVER, -1)
        await first.write(lambda db: first.peers.send(db, "done"), SERVER)
        await until(lambda: heard)
    assert heard == ["done"]


async def test_processes_take_turns_to_sync_and_to_log_in(postgres):
    first, second = (PostgresDatabase(postgres, shards).peers for shards in (FIRST, SECOND))

    async def is_refused(task, words):
        """Whether it is still waiting once it has asked the server twice."""
        asked, sql = set(), f"SELECT query_start FROM pg_stat_activity WHERE state = 'idle' AND query ~ '{words}'"
        await until(lambda: task.done() or asked.update(run_sql(postgres, sql)) or len(asked) > 3)
        return not task.done()

    async def sync():
        async with second.one_at_a_time():
            pass

    async with first.one_at_a_time():
        syncing = asyncio.create_task(sync())
        assert await is_refused(syncing, "pg_try_advisory_lock")
    await syncing

    await first.wait_to_log_in(first=True)
    logging_in = asyncio.create_task(second.wait_to_log_in(first=True))
    assert await is_refused(logging_in, "last_login")
    run_sql(postgres, "UPDATE installation SET last_login = last_login - 6")
    await logging_in
