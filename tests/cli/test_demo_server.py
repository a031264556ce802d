import pytest

from bot.cli.demo_server import begin_duel, deal_first_hand, open_casino


@pytest.mark.parametrize(("cards", "will_do"), [("AS 9C KH 9D", False), ("5S AC 6H KD", False), ("10S 9C 7H 9D", True)])
async def test_only_a_first_hand_with_a_move_to_choose_will_do(club, cards, will_do):
    club.stack(cards)
    assert await deal_first_hand(club.ann.actor, club.channel) is will_do


@pytest.mark.parametrize(("cards", "will_do"), [("AS 9H 9C KH 7S 9D", False), ("10S 9H 9C 7H 7S 9D", True)])
async def test_a_duel_will_do_only_if_the_first_viewer_is_to_move(club, cards, will_do):
    club.stack(cards)
    assert await begin_duel(club.ann.actor, club.ben.actor, club.channel) is will_do


async def test_the_first_turn_of_the_duel_waits_for_the_page(club, monkeypatch):
    channel, (ann, ben, *_) = await open_casino(club.env)
    monkeypatch.setattr(club.env, "settle_timeout", 30)  # As in the demo. It is as long as a turn.
    club.stack("10S 9H 9C 7H 7S 9D")
    assert await begin_duel(ann, ben, channel)
    await ben.send(channel, "Your move")
    assert not any("ran out" in embed.description for each in channel.history() for embed in each.embeds)
