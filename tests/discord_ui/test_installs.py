"""Play where the bot is a player's own app."""

import asyncio

from tests.harness.fake_discord import OUTSIDE_CHATS, FakeInteraction
from tests.harness.stories import ANN, BOSS, story

GROUP, THEIR_CHANNEL = OUTSIDE_CHATS
THEIR_SERVER = 880_000_000_000_000_001


@story
async def test_a_hand_is_played_on_the_players_own_wallet_and_names_no_server(told):
    hand = (await told.start(bet="100", guild=THEIR_SERVER, channel=THEIR_CHANNEL)).shown
    stay = hand.buttons[hand.labels.index("Stay")]
    await FakeInteraction.press(told.discord, ANN, THEIR_SERVER, hand, stay).arrive()
    nicknamed = FakeInteraction.command(told.discord, BOSS, THEIR_SERVER, THEIR_CHANNEL, "practice")
    nicknamed.event["member"]["nick"] = "Nickname"
    await nicknamed.arrive()
    in_group = (await told.start(bet="50", guild=None, channel=GROUP)).shown
    assert not in_group.private and "850 chips" in in_group.text
    assert "840 chips" in (await told.start(guild=None, channel=30)).shown.text
    stored = "\n".join(told.store.observer.iterdump())
    assert [each for each in (THEIR_SERVER, *OUTSIDE_CHATS, "Nickname") if str(each) in stored] == []


@story
async def test_a_clock_uses_only_the_interactions_token(told):
    hand = (await told.start(guild=None, channel=GROUP)).shown
    await asyncio.sleep(610)
    assert "Time ran out" in told.now_showing(hand).text
    await told.start(guild=None, channel=GROUP)
    await told.restart()
    await asyncio.sleep(8 * 86_400)
    assert told.staked == 0 and told.discord.faults == []


@story
async def test_what_needs_the_bot_in_the_server_gives_the_invite_link(told):
    for name in ("table", "tournament", "cup", "champions"):
        answer = (await told.command(BOSS, name, guild=THEIR_SERVER, channel=THEIR_CHANNEL)).shown
        assert answer.private and "oauth2/authorize" in answer.text
