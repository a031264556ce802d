import asyncio
import itertools

from bot.discord_ui.delivery.pacer import Pacer
from tests.harness.virtual import run_virtually


def test_requests_are_spaced_overall_and_in_each_channel_with_the_urgent_first():
    async def main():
        pacer, sent = Pacer(), []

        async def send(channel, urgent=False):
            await pacer.wait(channel, urgent=urgent)
            sent.append((asyncio.get_running_loop().time(), channel, urgent))

        given_up = asyncio.create_task(send(7))
        routine = [asyncio.create_task(send(number % 30)) for number in range(120)]
        await asyncio.sleep(0)
        given_up.cancel()
        await asyncio.sleep(1.5)
        await asyncio.gather(send(0, urgent=True), *routine)
        return sent

    sent = run_virtually(main())
    assert len(sent) == 122 and min(b[0] - a[0] for a, b in itertools.pairwise(sent)) > 0.049
    in_channel = [moment for moment, channel, _ in sent if channel == 0]
    assert min(b - a for a, b in itertools.pairwise(in_channel)) > 0.99
    assert next(moment for moment, _, urgent in sent if urgent) < 2.6


def test_a_process_with_a_quarter_of_the_shards_sends_a_quarter_as_fast():
    async def seconds_for_many(share):
        pacer = Pacer(share=share)
        await asyncio.gather(*(pacer.wait(None, urgent=False) for _ in range(101)))
        return asyncio.get_running_loop().time()

    assert [round(run_virtually(seconds_for_many(share))) for share in (1, 0.25)] == [5, 20]
