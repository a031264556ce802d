import sys

import pytest

from tests.harness.support import faults_in
from tests.harness.wire.process import BotProcess
from tests.harness.wire.trouble import TroubledStandin


@pytest.fixture
async def discord():
    if sys.platform != "linux":
        pytest.skip("the loopback stand-in for Discord needs Linux")
    async with TroubledStandin() as standin:
        yield standin
    assert standin.faults == []


@pytest.fixture
def stopped(discord, tmp_path):
    return BotProcess(discord, tmp_path)


@pytest.fixture
async def bot(stopped, database):
    async with stopped as running:
        yield running
    log = running.log.read_text()
    assert running.env["DISCORD_TOKEN"] not in log and "An interaction failed" not in log
    assert faults_in(database) == []
