"""The casino's channel: its front door, and the weekly recap."""

import pytest

from bot.core import Card, Outcome
from bot.core import tournament as rules
from bot.core.rare_hands import Feat, rare_hand
from bot.core.state import Hand
from tests.cogs.blackjack.test_cup import LUCKY, WEEK, tried
from tests.cogs.blackjack.test_tournament import LOSS, TIE, WIN
from tests.harness.support import stored

BLACKJACK, SEVENS, FIVE_CARDS = "AS 9C KH 7D", "7S 10C 7H 9D 7C", "2S 10C 3H 9D 4C 5D 7S"


async def test_the_front_door_is_never_edited_and_outlasts_restarts(club):
    ann, door = club.ann, await club.boss.run("blackjack-admin channel")
    assert not door.private and door.buttons == ["Play", "Table", "Cup", "Challenge"]
    assert all(each.ephemeral for each in door.result.followups)
    await club.restart(down_seconds=2 * WEEK)
    club.stack(LOSS)
    hand, table, cup, challenge = [await ann.press(door, label) for label in door.buttons]
    assert "Hit" in hand.buttons and "Leave" in table.buttons and not (hand.private or table.private)
    assert "Deal" in cup.buttons and cup.private and challenge.private
    await club.ben.press(door, "Table")
    await club.wait(3_600)  # Every clock runs out.
    assert club.channel.history()[0].id == door.message.id and not club.channel.history()[0].edited_at


@pytest.mark.both_engines
async def test_a_recap_names_the_podium_the_sharpest_and_the_rarest_public_hand_once(club, monkeypatch):
    monkeypatch.setattr(rules, "CUP_HANDS", 3)
    ann, ben, cleo, dev, eve = club.ann, club.ben, *map(club.person, ("Cleo", "Dev", "Eve"))
    await ann.deal(BLACKJACK)
    await club.wait(WEEK)
    await club.boss.run("blackjack-admin channel", channel=club.other_channel)
    await tried(club, ann, LUCKY, WIN, WIN)
    await tried(club, ben, WIN, TIE, TIE)
    await cleo.deal(FIVE_CARDS, "Hit", "Hit", "Hit")
    await cleo.deal(BLACKJACK)
    await ben.deal(SEVENS, "Hit", private=True)
    for person in (dev, eve):
        await person.deal(SEVENS, "Hit")
    await dev.confirm("forget")
    await club.boss.run("blackjack-admin bar", player=eve)
    await club.restart(down_seconds=WEEK)
    await club.wait(10)
    await club.restart()
    await club.wait(WEEK)  # In which nobody plays.
    (recap,) = club.posted(club.other_channel)
    assert club.posted() == [] and recap.message.embeds[0].image.url and not recap.message.content
    assert recap.text.startswith("Ann wins the weekly cup!\n🥇 **Ann** · 2,150\n🥈 **Ben** · 2,050\n")
    for words in ("Sharpest: **Ben**", "Rarest hand: **Cleo**\n└ 21 in 5 cards\n`2♠ 3♥ 4♣ 5♦ 7♠`", "5 players"):
        assert words in recap.text

    await ann.deal(BLACKJACK)
    assert "recap is off" in (await club.boss.run("blackjack-admin channel", off=True)).text
    await club.wait(WEEK)
    assert len(club.posted(club.other_channel)) == 1
    assert f"{club.other_channel.mention} → none" in (await club.boss.run("blackjack-admin log")).text


@pytest.mark.both_engines
async def test_a_rare_hand_is_deleted_once_no_recap_can_need_it(club):
    await club.ann.deal(BLACKJACK)
    await club.restart(down_seconds=5 * WEEK)
    await club.wait(10)
    assert stored(club.database, "SELECT count(*) FROM rare_hands") == [(1,)]
    await club.wait(WEEK)
    assert stored(club.database, "SELECT count(*) FROM rare_hands") == [(0,)]


async def test_a_lost_permission_and_a_deleted_channel_show_in_the_report(club):
    async def report():
        return (await club.boss.run("blackjack-admin report")).text

    assert "Nothing is scheduled" in await report()
    await club.boss.run("blackjack-admin channel", channel=club.other_channel)
    assert f":R>\n└ {club.other_channel.mention}" in await report()
    await club.ann.deal(LOSS, "Stay")
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    await club.wait(WEEK)
    assert "need permission" in await report() and club.posted(club.other_channel) == []
    await club.ann.deal(LOSS, "Stay")
    await club.wait(WEEK)
    assert "⚠️" not in await report() and "1 player" in club.posted(club.other_channel)[0].text
    await club.env.bot.get_channel(club.other_channel.id).delete()
    await club.env.settle()
    assert "channel was deleted" in await report()


def test_hands_rank_by_how_seldom_they_come():
    def rare(cards, total=21, outcome=Outcome.WIN):
        return rare_hand(Hand(tuple(map(Card.parse, cards.split())), 10, total, False, outcome))

    rising = [
        rare("AS KH"),  # After a split.
        rare("AS KH", outcome=Outcome.BLACKJACK),
        rare("2S 3H 4C 5D 6S", 20),
        rare("AS KS", outcome=Outcome.BLACKJACK),
        rare("2 3 4 5 7"),
        rare("8S 6H 7C"),
        rare("2S 3H 4C 5D 6S AH"),
        rare("7S 7H 7C"),
        rare("8S 6S 7S"),
    ]
    assert sorted(rising) == rising and {each.feat for each in rising} == set(Feat)
    assert rare("KS QS", 20) is rare("2S 3H 4C 5D KS", 24, Outcome.BUST) is None
