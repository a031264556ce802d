"""The same crowd on SQLite and on PostgreSQL, with the server's CPU: python -m benchmarks.postgres [PLAYERS SECONDS]"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

from tests.harness.postgres import Server, why_no_server
from tests.harness.support import faults_in
from tests.harness.wire.load import measure
from tests.harness.wire.process import BotProcess
from tests.harness.wire.standin import Json, Standin

# Few enough that neither run sheds pictures.
PLAYERS, SECONDS = 300, 60
THINK_SECONDS = 5
_COUNTS = """SELECT pg_current_wal_lsn() - '0/0', pg_snapshot_xmax(pg_current_snapshot())::text::bigint"""


async def run(players: int, seconds: int, **settings: str) -> Json:
    with tempfile.TemporaryDirectory() as folder:
        async with Standin(latency=0.05) as discord, BotProcess(discord, Path(folder), **settings) as bot:
            return await measure(discord, bot, players, seconds, THINK_SECONDS)


def run_on_postgres(players: int, seconds: int) -> Json:
    """The server has its default settings, so it flushes each commit. Its figures include the bot's start."""
    with Server(durable=True) as server:
        url = server.empty_database()
        cpu, ((log_bytes, commits),) = server.cpu_seconds(), server.administer(_COUNTS)
        figures = asyncio.run(run(players, seconds, BLACKJACK_DB=url.text))
        cpu_after, ((log_bytes_after, commits_after),) = server.cpu_seconds(), server.administer(_COUNTS)
        presses = figures["actions"]
        return figures | {
            "server_cpu_ms_per_action": round((cpu_after - cpu) * 1000 / presses, 2),
            "commits_per_action": round((commits_after - commits) / presses, 2),
            "log_kb_per_action": round(int(log_bytes_after - log_bytes) / presses / 1024, 1),
            "faults": figures["faults"] + faults_in(url),
        }


def main(players: int = PLAYERS, seconds: int = SECONDS) -> None:
    sqlite, postgres = asyncio.run(run(players, seconds)), run_on_postgres(players, seconds)
    print(f"{players:,} players for {seconds} s", f"SQLite: {json.dumps(sqlite)}", sep="\n")
    print(f"PostgreSQL: {json.dumps(postgres)}")
    server_ms = postgres["server_cpu_ms_per_action"]
    ratio = (postgres["cpu_ms_per_action"] + server_ms) / sqlite["cpu_ms_per_action"]
    print(f"CPU {ratio:.2f} times SQLite's, with the server's")
    print(f"On paper, {0.5 * 1000 / server_ms * THINK_SECONDS:,.0f} players for each core of the server, half busy")


if __name__ == "__main__":
    if reason := why_no_server():
        print(f"Skipped: {reason}.")
    else:
        main(*map(int, sys.argv[1:]))
