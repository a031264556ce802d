"""Runs functions as SQLite transactions. Several writes share one commit, and each is still all or nothing."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any, TypeVar

from bot.store import Db, StoreBusy, StoreUnavailable, is_damage

T = TypeVar("T")


@dataclass(slots=True)
class Job:
    """One write in a shared commit. `too_late` says whether whoever asked can no longer be told."""

    work: Callable[[Db], Any]
    too_late: Callable[[], bool] = lambda: False


def commit_together(db: Connection, jobs: list[Job]) -> list[Any]:
    """Run the jobs under one flush to disk, each all or nothing. A failed job's result is its exception."""
    results: list[Any] = []
    try:
        db.execute("BEGIN IMMEDIATE")
        for job in jobs:
            if results:  # The first job's savepoint is the transaction itself.
                db.execute("SAVEPOINT job")
            try:
                results.append(job.work(db))
            except Exception as error:
                if is_damage(error) or is_damage(error.__cause__):
                    # After meeting damage, SQLite allows no more writes in the same transaction.
                    return _commit_without(db, jobs, len(results), error)
                if isinstance(error, sqlite3.OperationalError):
                    raise
                for statement in ("ROLLBACK TO job",) if results else ("ROLLBACK", "BEGIN IMMEDIATE"):
                    db.execute(statement)
                results.append(error)
        for index, job in enumerate(jobs):
            if job.too_late() and not isinstance(results[index], Exception):
                return _commit_without(db, jobs, index, StoreBusy())
        db.execute("COMMIT")
    except sqlite3.OperationalError as error:
        raise StoreUnavailable(str(error)) from error
    finally:
        if db.in_transaction:
            db.rollback()
    return results


def _commit_without(db: Connection, jobs: list[Job], index: int, error: Exception) -> list[Any]:
    """Start again, without the job that failed and those that are by now too late."""
    db.rollback()
    failed: dict[int, Exception] = {number: StoreBusy() for number, job in enumerate(jobs) if job.too_late()}
    failed[index] = error
    results = iter(commit_together(db, [job for number, job in enumerate(jobs) if number not in failed]))
    return [failed[number] if number in failed else next(results) for number in range(len(jobs))]


def read_snapshot(db: Connection, work: Callable[[Db], T]) -> T:
    try:
        db.execute("BEGIN")
        return work(db)
    except sqlite3.OperationalError as error:
        raise StoreUnavailable(str(error)) from error
    finally:
        db.rollback()
