"""The bot under test as a real process, in a scratch folder."""

from __future__ import annotations

import asyncio
import contextlib
import os
import signal
import sys
from collections.abc import Iterator
from pathlib import Path

from tests.harness.wire.standin import Standin

LAUNCH = Path(__file__).with_name("launch.py")


class BotProcess:
    """Starts `python -m MODULE` with this interpreter, so the project must be installed in it."""

    def __init__(self, discord: Standin, folder: Path, module: str = "bot", **settings: str) -> None:
        self.discord, self.folder, self.module = discord, folder, module
        self.log = folder / f"{module}.log"
        self.env = os.environ | {
            "DISCORD_TOKEN": "OTAwMDAwMDAwMDAwMDAwMDAx.standin.loopback-only",
            "BLACKJACK_DB": str(folder / "blackjack.db"),
            **settings,
        }

    async def __aenter__(self) -> BotProcess:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop(signal.SIGKILL)

    async def spawn(self, *args: str) -> None:
        self.discord.connected.clear()
        with self.log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                sys.executable,
                str(LAUNCH),
                str(self.discord.port),
                self.module,
                *args,
                env=self.env,
                cwd=self.folder,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    async def start(self) -> None:
        await self.spawn()
        for _ in range(1500):
            if self.discord.connected.is_set() and self.discord.commands:
                return
            if self.process.returncode is not None:
                break
            await asyncio.sleep(0.02)
        await self.stop(signal.SIGKILL)
        raise RuntimeError(f"the bot did not connect and sync: {self.log.read_text()[-400:].strip()}")

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        if self.process.returncode is None:
            os.killpg(self.process.pid, how)
        return await self.process.wait()

    async def run_to_exit(self, *args: str) -> tuple[int, str]:
        """The status and the output of a run that ends by itself."""
        self.log.write_bytes(b"")
        await self.spawn(*args)
        try:
            return await asyncio.wait_for(self.process.wait(), 60), self.log.read_text()
        finally:
            await self.stop(signal.SIGKILL)

    def workers(self) -> list[int]:
        """The ids of the processes that the bot has running."""
        pid = self.process.pid
        return [int(each) for each in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]

    def cpu_seconds(self) -> float:
        return sum(int(ticks) for stat in self._stats() for ticks in stat[11:15]) / os.sysconf("SC_CLK_TCK")

    def rss_mb(self) -> float:
        return sum(int(stat[21]) for stat in self._stats()) * os.sysconf("SC_PAGE_SIZE") / 2**20

    def _stats(self) -> Iterator[list[str]]:
        """The fields of /proc/PID/stat after the name, for the bot and every worker that it started."""
        for path in Path("/proc").glob("[0-9]*/stat"):
            with contextlib.suppress(OSError):
                stat = path.read_text().rsplit(")", 1)[1].split()
                if int(stat[2]) == self.process.pid:
                    yield stat
