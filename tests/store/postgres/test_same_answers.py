"""The simulation, with each statement run on both engines. They must give the same rows."""

import sqlite3
from contextlib import closing

from bot.store.postgres.connection import Connection
from tests.harness.virtual import FlakyStore
from tests.soak import simulation

# SQLite uses an id again after a rollback.
RENUMBER = ";".join(
    f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), coalesce(max(id), 0) + 1, false) FROM {table}"
    for table in ("accounts", "ledger", "admin_log")
)


class Rows(list):
    def fetchone(self):
        return self[0] if self else None

    def fetchall(self):
        return list(self)


class Both:
    """Stands in for the simulation's connection."""

    def __init__(self, sqlite, postgres, differences):
        self._sqlite, self._postgres, self._differences = sqlite, postgres, differences

    def __getattr__(self, name):
        return getattr(self._sqlite, name)

    def execute(self, sql, values=()):
        cursor = sqlite3.Connection.execute(self._sqlite, sql, values)  # Not the simulation's, which fails at random.
        rows = Rows(cursor.fetchall())
        rows.rowcount = cursor.rowcount
        other = self._postgres.execute(sql.replace("BEGIN IMMEDIATE", "BEGIN"), values)
        others = other.fetchall() if other.description else []
        # Equal times, and rows in no stated order, may come either way round.
        in_order = list if "ORDER BY" in sql and "wake_at" not in sql else sorted
        if rows.rowcount not in (-1, other.rowcount) or in_order(map(repr, rows)) != in_order(map(repr, others)):
            self._differences.append((sql, values, rows))
        if sql.startswith("ROLLBACK"):
            self._postgres.run(RENUMBER)
        return rows

    def rollback(self):
        self._sqlite.rollback()
        self._postgres.run(f"ROLLBACK; {RENUMBER}")


def test_both_engines_give_the_same_answers(postgres, monkeypatch):
    differences, reopen, configure = [], FlakyStore.open, simulation.Episode._configure

    def open_both(store):
        reopen(store)
        store.db = Both(store.db, db, differences)

    def configure_both(episode):
        configure(episode)
        db.run(f"DELETE FROM meta; {RENUMBER}")
        for table in ("meta", "settings"):
            for row in episode.store.observer.execute(f"SELECT * FROM {table}"):
                db.execute(f"INSERT INTO {table} VALUES (?, ?)", row)

    monkeypatch.setattr(FlakyStore, "open", open_both)
    monkeypatch.setattr(simulation.Episode, "_configure", configure_both)
    monkeypatch.setattr(simulation, "TROUBLES", [each for each in simulation.TROUBLES if each != "lose disk"])
    with closing(Connection(postgres)) as db:
        assert simulation.run_episode(2, 400).rounds > 10
    assert differences[:1] == []
