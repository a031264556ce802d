"""The timer of the daily backup: one for each UTC day by Discord's time, tried again until it works."""

import asyncio
import logging
from contextlib import closing, suppress
from datetime import UTC, date, datetime
from pathlib import Path

from bot.service.management import backups
from bot.service.management.backups import BackupFailure
from bot.service.refusals import Busy, WorkerTimedOut
from bot.service.runtime.alarm import Alarm
from bot.service.runtime.environment import Environment
from bot.service.runtime.runner import Runner
from bot.service.runtime.worker import Duty, Worker
from bot.store import Lock, StoreUnavailable, StoreUnusable, is_damage
from bot.store.periods import DAY_SECONDS
from bot.store.sqlite import daily_backups
from bot.store.sqlite.daily_backups import BackupPlan

log = logging.getLogger(__name__)

START_DELAY_SECONDS = 3  # The start itself goes first.
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 60, 3_600
_BACKING_UP = Duty(question_seconds=6 * 3_600, niceness=19, idle_seconds=0)


class Backups:
    """Makes the daily backups. With no `plan`, as on PostgreSQL and in the demo, it does nothing.

    `last_success` is when the newest backup was made, in this run or an earlier one. `failing` says that the latest
    try failed.
    """

    def __init__(self, runner: Runner, plan: BackupPlan | None, environment: Environment) -> None:
        self._runner, self._plan, self._environment = runner, plan, environment
        self.last_success: float | None = None
        self.failing = False
        self._retry_seconds = FIRST_RETRY_SECONDS
        self._alarm = Alarm(runner.now, self._do_what_is_due)

    def resume(self) -> None:
        """Look soon for a backup that is due: after a start, or a jump in the time."""
        if self._plan:
            self._alarm.due = None  # After a jump, the timer that is set is wrong.
            self._alarm.ring_by(self._runner.now() + START_DELAY_SECONDS)

    async def close(self) -> None:
        await self._alarm.close()

    async def _do_what_is_due(self, _late: float) -> None:
        assert self._plan
        database, folder = self._plan
        now = self._runner.now()
        failure = await self._back_up(database, folder, datetime.fromtimestamp(now, UTC).date()) if folder else None
        self.failing = failure is not None
        if failure:
            log.warning("The daily backup failed, and will be tried again. %s", failure.reason)
            self._runner.damaged |= failure.damaged
            self._alarm.ring_by(self._runner.now() + self._retry_seconds)
            self._retry_seconds = min(2 * self._retry_seconds, LONGEST_RETRY_SECONDS)
        else:
            self._retry_seconds = FIRST_RETRY_SECONDS
            self._alarm.ring_by((now // DAY_SECONDS + 1) * DAY_SECONDS)
        if not self._runner.damaged:  # Else a `.bak` file may be the only sound copy.
            await _delete_expired_copies(database)
        await self._note(failure)

    async def _back_up(self, database: Path, folder: Path, today: date) -> BackupFailure | None:
        """Make today's backup, unless it is there already."""
        try:
            tag = await self._runner.read(backups.database_tag)
            if newest := await asyncio.to_thread(daily_backups.newest, database, folder, tag, today):
                self.last_success = self.last_success or (await asyncio.to_thread(newest.file.stat)).st_mtime
                if newest.day == today:
                    return None
            # A worker of its own, so that neither hints nor grading and imports wait for it.
            with closing(Worker(self._environment.make_worker, _BACKING_UP)) as worker:
                outcome = await worker.run(backups.make, database, folder, today)
        except (Busy, WorkerTimedOut):
            return BackupFailure(
                "Its process died, hung or could not start. Check the machine's memory, and the disk of the backups."
            )
        except Exception as error:
            log.debug("The daily backup failed.", exc_info=True)
            return BackupFailure(f"It met this: {error}. Check {database} and {folder}.", is_damage(error))
        if isinstance(outcome, BackupFailure):
            return outcome
        self.last_success = self._runner.now()
        log.info("Backed up the database to %s.", outcome)
        return None

    async def _note(self, failure: BackupFailure | None) -> None:
        """Leave word for `doctor`. If a full disk or damage prevents that, `doctor` finds those by itself."""
        try:
            with suppress(StoreUnavailable):
                await self._runner.write(Lock(), backups.note_failure, failure.reason if failure else "")
        except Exception as error:
            if not is_damage(error):
                raise


async def _delete_expired_copies(database: Path) -> None:
    try:
        for file in await asyncio.to_thread(daily_backups.delete_expired_copies, database):
            log.info("Deleted %s, since no copy is kept for over 30 days.", file)
    except StoreUnusable as error:
        log.warning("An old .bak file could not be deleted. %s", error)
