import asyncio

import discord
import pytest

from bot.discord_ui.reply import Reply
from bot.service.game import solo_session
from tests.harness.club import Seen


@pytest.mark.both_engines
async def test_a_hand_from_deal_to_result(club):
    hand = await club.ann.deal("6H 7C 5S 3D 8S 7H", bet="100")
    assert not hand.private
    assert "`7♣ ??`" in hand.text and "`6♥ 5♠` **11**" in hand.text and "3♦" not in hand.text
    assert hand.buttons == ["Hit", "Stay", "Double", "Hint", "Surrender"] and "Bet 100 · 900 chips" in hand.text
    assert club.ann.funds == (900, 100)

    await club.ann.press(hand, "Hit")
    assert "`6♥ 5♠ 8♠` **19**" in hand.text
    assert hand.layout == [["Hit", "Stay"], ["Hint"]]

    requests = len(club.env.http_requests)
    await club.ann.press(hand, "Stay")
    assert len(club.env.http_requests) == requests + 1
    assert hand.text.splitlines() == [
        "You win 100!",
        "**Dealer** `7♣ 3♦ 7♥` **17**",
        "**Ann** `6♥ 5♠ 8♠` **19**",
        "1,100 chips · You 1, dealer 0",
    ]
    assert hand.layout == [["Less", "More", "Bet…"], ["Deal 100", "Review"]]
    assert len(club.channel.history()) == 1
    assert hand.message.embeds[0].image.url


@pytest.mark.parametrize(
    ("cards", "presses", "options", "shown", "chips"),
    [
        ("AS 9C AH 8D KD 9H", ["Hit", "Hit"], {}, "`A♠ A♥ K♦ 9♥` **21**", 1010),
        ("10S 4C 6H KD 10H", ["Stay"], {}, "`4♣ K♦ 10♥` **24**", 1010),
        ("10S KC 6H 10D 4S", ["Stay"], {}, "`K♣ 10♦` **20**", 990),
        ("10S 9C 8H 9D", ["Stay"], {}, "A tie at 18", 1000),
        ("10 9 8 9", ["Stay"], {"mode": "simple"}, "The dealer wins a tie. You lose 10.", 990),
        ("AS 9C KH 7D", [], {"bet": "15"}, "Blackjack! You win 22.5!", 1022.5),
        ("KS KS 9H 8D", ["Stay"], {}, "You win", 1010),
        ("6S 6D 5H 10C 2D 10S", ["Double"], {}, "You win 20!", 1020),
        ("10S KD 6H 9C", ["Surrender"], {"bet": "15"}, "Surrendered. You lose 7.5.", 992.5),
        ("KS 6D 10H 10C 4D QS 9C 8H", ["Split", "Hit", "Stay"], {}, "Your hands break even", 1000),
        ("10S AD 9H KC", ["Insurance"], {"bet": "25"}, "Insurance won 25, so in all: **0**", 1000),
        ("10S AD 9H KC", ["No insurance"], {}, "Dealer blackjack. You lose 10.", 990),
        ("10S AD 9H KC", [], {"bet": "all"}, "**Daily chips** are waiting", 0),
        ("5S AC 4H 7D 7S 3C", [], {"limit": 16}, "with limit 16", 1010),
        ("AS AC KH KD", ["Insurance"], {}, "Even money. You win 10!", 1010),
        ("AS 9C AH 8D KD 5H", ["Split"], {}, "Split aces get one card each.", 1000),
        ("10S 6D 6H 10C KD", ["Hit"], {"bet": "0"}, "Bust! You lose.", 1000),
        ("10S AD KH 8C", ["Insurance", "Stay"], {"bet": "100"}, "Insurance lost 50, so in all: **+50**", 1050),
    ],
)
async def test_results(club, cards, presses, options, shown, chips):
    hand = await club.ann.deal(cards, *presses, **options)
    assert shown in hand.text
    assert "Review" in hand.buttons and "Hit" not in hand.buttons
    assert club.ann.funds == (chips, 0)


async def test_endless_names_cards_and_takes_a_limit_for_that_hand_alone(club):
    hand = await club.ann.deal("QH 9D 2C 9C 3S 5D", mode="endless", bet="50")
    assert "Queen of Hearts" in hand.text and "Set limit" in hand.buttons
    assert (await club.ann.fill(hand, "Set limit", limit="21")).refuses("from 2 to 20")
    await club.ann.fill(hand, "Set limit", limit=" 15 ")
    club.stack("KH 9D 5C 9C 4S")
    await club.ann.press(hand, "Deal")
    summary = [(each["mode"], each["moves"], each["seats"][0]["bet"]) for each in club.exported()]
    assert (
        summary
        == [
            ("endless", ["hit", "hit", "stay"], 50),
        ]
        and "Hit" in hand.buttons
    )
    assert len(club.channel.history()) == 1


@pytest.mark.parametrize("bet", ["-1", "nan", "1e30", "10.5", "9", "10001"])
async def test_a_bad_bet_moves_nothing(club, bet):
    assert (await club.ann.run("start", bet=bet)).refuses("from 10 to 10,000")
    assert club.exported() == club.exported("player") == []


async def test_staked_chips_cannot_be_bet_again(club):
    hand = await club.ann.deal("8S 6D 8H 10C", bet="all")
    assert not {"Double", "Split"} & set(hand.buttons)
    assert (await club.ann.run("start", bet="500", channel=club.other_channel)).refuses("**Daily chips** are waiting")
    assert club.ann.funds == (0, 1000)


async def test_a_double_that_was_affordable_when_shown_is_checked_again(club):
    hand = await club.ann.deal("6S 6D 5H 10C", bet="400")
    await club.ann.deal("6S 6D 5H 10C", bet="400", channel=club.other_channel)
    assert (await club.ann.press(hand, "Double")).refuses("costs 400, and you have 200 left")
    assert club.ann.funds == (200, 800)


async def test_a_broke_player_plays_for_nothing(club):
    lost = await club.ann.deal("10S 10C 6H 9D", "Stay", bet="all")
    club.stack("10S 10C 6H 9D")
    await club.ann.press(lost, "Deal")
    assert "No bet" in lost.text and "Hit" in lost.buttons


async def test_a_strangers_presses_are_refused(club):
    hand = await club.ann.deal("10S 10C 6H 9D")
    for label in ("Stay", "Hint"):
        assert (await club.ben.press(hand, label)).refuses("**Ann**'s hand")
    await club.ann.press(hand, "Stay")
    assert (await club.ben.press(hand, "Deal")).refuses("**Ann**'s hand")
    assert (await club.ben.press(hand, "Review")).refuses("your own")


async def test_start_shows_the_open_hand_and_its_old_copy_redraws(club):
    old = await club.ann.deal("2S 10C 3H 7D 4S")
    new = await club.ann.run("start", bet="500")
    assert "no new bet" in new.note and not (await club.ann.run("start")).note
    await club.ann.press(new, "Hit")
    assert not (await club.ann.press(old, "Hit")).note  # The same press again.
    assert "`2♠ 3♥ 4♠` **9**" in old.text
    assert club.ann.funds == (990, 10)


async def test_a_press_that_is_not_acted_on_says_why(club):
    copies = [await club.ann.deal("2S 10C 3H 7D 4S 5S 6S")] + [await club.ann.run("start") for _ in range(3)]
    await club.ann.press(copies[0], "Hit")
    assert "moved on" in (await club.ann.press(copies[1], "Stay")).note
    assert "moved on" in (await club.ann.press(copies[2], "Hint")).note
    await club.wait(601)
    assert "time had run out" in (await club.ann.press(copies[3], "Stay")).note


async def test_a_private_hand_stays_private_to_its_end_and_beyond(club):
    hand = await club.ann.deal("10S 10C 6H 9D", private=True)
    assert hand.private
    await club.wait(601)
    assert "Time ran out" in hand.text
    club.stack("10S 10C 6H 9D")
    await club.ann.press(hand, "Deal")
    await club.restart()
    await club.wait(601)
    assert len(club.exported()) == 2 and club.channel.history(viewer=club.ben.actor) == []


async def test_a_deleted_message_comes_back_and_a_lost_one_ends_by_the_clock(club):
    for _ in range(2):
        hand = await club.ann.deal("5S 10C 4H 7D 9S")
        assert "`5♠ 4♥`" in hand.text
        await hand.message.message.delete()
    await club.wait(601)
    assert club.ann.funds == (1010, 0)


async def test_a_blackjack_does_not_block_the_next_hand(club):
    await club.ann.deal("AS 9C KH 7D")
    assert "Hit" in (await club.ann.deal("5S 9C 4H 7D")).buttons


async def test_an_idle_hand_plays_by_limit_11_which_deal_again_does_not_repeat(club):
    hand = await club.ann.deal("5S 10C 4H 7D 9S")
    await club.wait(599)
    assert "Hit" in hand.buttons
    await club.wait(2)
    assert "Time ran out" in hand.text and club.exported()[0]["moves"] == ["hit", "stay"]
    club.stack("5S 10C 4H 7D")
    await club.ann.press(hand, "Deal")
    assert "Hit" in hand.buttons


async def test_downtime_is_not_idle_time_and_old_buttons_work(club):
    hand = await club.ann.deal("2H 7C 3S 3D 4S 10S 7H", "Hit")
    await club.restart(down_seconds=5_000)
    await club.wait(599)
    await club.ann.press(hand, "Hit")
    await club.restart()
    await club.wait(601)
    assert "You win 10!" in hand.text


async def test_clocks_stand_still_while_the_gateway_is_down(club):
    hand = await club.ann.deal("10S 10C 6H 9D")
    await club.gateway("disconnect")
    await club.wait(1_000)
    await club.gateway("disconnect", shard=1)  # The brief outage that ends last must not hide the long one.
    await club.gateway("resumed")
    await club.gateway("resumed", shard=1)
    await club.wait(599)
    assert "Hit" in hand.buttons
    await club.wait(2)
    assert "Review" in hand.buttons


async def test_the_clock_edits_after_the_token_has_expired(club):
    await club.configure("Clocks and cap", solo_seconds="3600")
    hand = await club.ann.deal("10S 10C 6H 9D")
    await club.wait(3_601)
    assert "Time ran out" in hand.text


async def test_threads_share_the_servers_chips_and_direct_messages_do_not(club):
    thread = await club.env.bot.get_channel(club.channel.id).create_thread(
        name="side", type=discord.ChannelType.public_thread
    )
    await club.ann.deal("AS 9C KH 7D", channel=next(each for each in club.channel.threads if each.id == thread.id))
    for person in (club.ben, club.ann):
        club.stack("10S 10C 6H 9D")
        hand = Seen(await person.actor.user.slash("blackjack start"))
        await person.actor.user.click(hand.message, label="Stay")
    assert "990 chips" in hand.text and club.ann.funds == (1015, 0)
    board = Seen(await club.ann.actor.user.slash("blackjack score")).text
    assert "Ann" in board and "Ben" not in board
    assert Seen(await club.ann.actor.user.slash("blackjack table")).refuses("needs a server")


@pytest.mark.parametrize("permission", ["attach_files", "embed_links"])
async def test_without_a_permission_the_game_goes_on_in_text(club, permission):
    bare = club.guild.create_text_channel(
        "bare", overwrites={club.guild.default_role: discord.PermissionOverwrite(**{permission: False})}
    )
    hand = await club.ann.deal("10S 10C 6H 9D", channel=bare)
    assert "`10♠ 6♥`" in hand.text and not hand.message.embeds
    await club.restart()
    await club.wait(601)
    assert "The dealer wins" in hand.message.content and not hand.message.embeds


async def test_a_refused_upload_is_sent_again_as_text(club):
    hand = await club.ann.deal("10S 10C 6H 9D")
    club.env.inject_error("POST", "/interactions/*/callback", status=403, code=400001)
    await club.ann.press(hand, "Stay")
    assert "The dealer wins" in hand.message.content
    assert not hand.message.embeds and not hand.message.attachments


async def test_an_answer_that_discord_rejects_is_explained_and_repaired(club):
    hand = await club.ann.deal("10S 10C 6H 9D")
    club.env.inject_error("POST", "/interactions/*/callback", status=500)
    assert (await club.ann.press(hand, "Stay")).refuses("what you did is saved")
    assert "The dealer wins" in hand.text


async def test_an_unexpected_exception_is_answered_and_changes_nothing(club, monkeypatch, caplog):
    hand = await club.ann.deal("6S 6D 5H 10C 2D 10S")
    monkeypatch.setattr(solo_session, "view", lambda *_: 1 / 0)
    assert (await club.ann.press(hand, "Double")).refuses("Something went wrong")
    assert (await club.ann.run("start")).refuses("Something went wrong")
    assert club.ann.funds == (990, 10) and "ZeroDivisionError" in caplog.text
    caplog.clear()


async def test_bets_autocomplete_to_what_is_affordable(club):
    await club.ann.deal("10S 10C 6H 9D", "Stay", bet="900")

    async def offered(typed):
        return [
            each["value"] for each in await club.ann.actor.autocomplete(club.channel, "blackjack start", "bet", typed)
        ]

    assert await offered("") == ["10", "50", "100", "half", "all", "0"]
    assert await offered("75") == ["75", "10", "50", "100", "half", "all", "0"]
    assert await offered("H") == ["half"]


async def test_every_kind_of_answer_still_arrives_after_a_deferral(club, monkeypatch):
    was_deferred = Reply._has_answered

    async def slowly(reply):
        await asyncio.sleep(0.02)
        return await was_deferred(reply)

    monkeypatch.setattr(Reply, "_has_answered", slowly)
    monkeypatch.setattr("bot.discord_ui.deadlines.DEFER_SECONDS", 0)
    hand = await club.ann.deal("10S 10C 6H 9D")
    assert "PATCH" in [request.method for request in club.env.http_requests]
    assert hand.message.embeds[0].image.url
    hint = await club.ann.actor.click(hand.message, label="Hint")
    assert [each.ephemeral for each in hint.followups] == [True]
    await club.ben.actor.slash(club.channel, "blackjack start", bet="nan")
    refusal = club.channel.history(viewer=club.ben.actor)[-1]
    assert refusal.flags.ephemeral and "whole number" in refusal.content
    assert (await club.ann.run("history")).private
    await club.ann.press(hand, "Stay")
    assert "The dealer wins" in hand.text
