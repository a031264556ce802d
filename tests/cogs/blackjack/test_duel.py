import asyncio
from types import SimpleNamespace

import pytest

from bot.core.proof import verify
from bot.service.management import export
from tests.harness.fake_discord import OUTSIDE_CHATS, FakeInteraction
from tests.harness.stories import ANN, BEN, BOSS, story

FIRST_WINS, TIES = "10S 10H 9D KS 6H 8C", "10S 10H 10D KS KH KD"
CY, DEE = (SimpleNamespace(id=n, display_name=name, admin=False, bot=False) for n, name in ((4, "Cy"), (5, "Dee")))


def records(db, kind):
    return [each for each in export.export(db, int, with_tournaments=True) if each["type"] == kind]


async def press(told, user, message, label, guild=1):
    """Press a button of the message as it is now."""
    await asyncio.sleep(0.6)
    message = told.now_showing(message)
    return await FakeInteraction.press(
        told.discord, user, guild, message, message.buttons[message.labels.index(label)]
    ).arrive()


async def begin(told, cards=FIRST_WINS, guild=1, channel=10):
    duel = (await told.command(ANN, "duel", player=BEN, guild=guild, channel=channel)).shown
    told.stacker.waiting[:] = [cards]
    await press(told, BEN, duel, "Accept", guild)
    return duel


async def refusal(told, user, rival, **where):
    shown = (await told.command(user, "duel", player=rival, **where)).shown
    assert shown.private
    return shown.text


@pytest.mark.both_engines
async def test_five_rounds_a_tally_and_a_rematch(club):
    ann, ben = club.ann, club.ben
    duel = await ann.run("duel", player=ben)
    (sent,) = [each.json["data"] for each in club.env.http_requests if each.path.endswith("/callback")]
    assert (sent["content"], sent["allowed_mentions"]) == (f"<@{ben.id}>", {"parse": [], "users": [ben.id]})
    assert ben.account is None and (await ann.press(duel, "Accept")).refuses("Only **Ben**")
    assert "The bet is always 50" in (await ann.press(duel, "Rules")).text
    for number, (first, second) in enumerate([(ann, ben), (ben, ann)] * 2 + [(ann, ben)]):
        club.stack(FIRST_WINS)
        await ben.press(duel, "Next hand" if number else "Accept")
        assert f"Hand {number + 1} of 5 · {first.name}'s turn" in duel.text and "Hint" not in duel.buttons
        await first.press(duel, "Stay")
        await second.press(duel, "Stay")
    text = duel.text.replace("\N{NO-BREAK SPACE}", " ")
    assert "Ann wins the duel!" in text and "**Ann** 1,050 · **Ben** 950" in text
    assert "Duels won: **Ann** 1 · **Ben** 0" in text and "**Duelist** for Ann" in text
    assert club.exported() == [] and (ann.funds, ben.funds, ann.account["wins"]) == ((1000, 0), (1000, 0), 0)
    assert (await club.boss.press(duel, "Rematch")).refuses("not yours")
    assert "Ben challenges Ann" in (await ben.press(duel, "Rematch")).text
    club.stack(TIES)
    assert "Ben's turn" in (await ann.press(duel, "Rematch")).text and "wins the duel" in duel.text
    await ben.confirm("forget")
    assert ben.account is None


@story
async def test_real_cards_have_proofs_and_outlive_restarts_where_the_bot_is_absent(told):
    duel = (await told.command(ANN, "duel", player=BEN, guild=None, channel=OUTSIDE_CHATS[0])).shown
    history = (await told.command(ANN, "history", guild=None, channel=OUTSIDE_CHATS[0])).shown
    promised = (await press(told, ANN, history, "Fairness", None)).shown.text
    await press(told, BEN, duel, "Accept", None)
    await asyncio.sleep(12)  # Long enough for a nudge, which must not be tried.
    await told.restart(5_000)
    while "Rematch" not in (labels := told.now_showing(duel).labels):
        label = next(each for each in ("Next hand", "No insurance", "Stay") if each in labels)
        for user in (ANN, BEN):
            if label in told.now_showing(duel).labels:
                await press(told, user, duel, label, None)
    hands, (result,) = (records(told.store.observer, kind) for kind in ("tournament_round", "tournament"))
    assert [verify(each) for each in hands] == [True] * 5 and hands[0]["proof"]["commitment"] in promised
    assert (result["kind"], result["guild"], told.timed_out, told.discord.faults) == ("duel", None, 0, [])


@story
async def test_a_challenge_cannot_pester(told):
    assert "takes two" in await refusal(told, ANN, ANN)
    assert "Only you and I" in await refusal(told, ANN, BEN, guild=None, channel=30)
    duel = (await told.command(ANN, "duel", player=BEN)).shown
    assert "One duel at a time" in await refusal(told, ANN, CY, channel=11)
    assert "One duel at a time" in await refusal(told, ANN, BEN)
    assert "Press **Accept**" in await refusal(told, BEN, ANN)
    assert "cannot take" in await refusal(told, CY, BEN)
    assert "Only **Ben**" in (await press(told, CY, duel, "Decline")).shown.text
    assert "declined" in (await press(told, BEN, duel, "Decline")).shown.text
    assert "ask again" in await refusal(told, ANN, BEN, guild=2, channel=20)
    ignored = (await told.command(ANN, "duel", player=CY)).shown
    await asyncio.sleep(118)
    assert "Accept" in told.now_showing(ignored).labels
    await asyncio.sleep(4)
    assert "lapsed" in told.now_showing(ignored).text and "ask again" in await refusal(told, ANN, CY)
    assert "lapsed" in (await told.press(CY, ignored, "duel-accept")).shown.text
    await asyncio.sleep(900)
    assert told.value("SELECT count(*) FROM holds") == 0
    assert "Accept" in (await told.command(ANN, "duel", player=BEN)).shown.labels


@story
async def test_nobody_learns_why_a_rival_cannot_play(told):
    challenge = (await told.command(ANN, "duel", player=BEN, channel=11)).shown
    await told.confirm(BEN, "break", length="day")
    await told.command(BOSS, "admin bar", player=CY)
    await asyncio.sleep(1)
    assert "lapsed" in told.now_showing(challenge).text and told.value("SELECT count(rival) FROM sessions") == 0
    answers = [(await refusal(told, DEE, rival)).replace(rival.display_name, "") for rival in (BEN, CY)]
    assert answers[0] == answers[1] and "break" not in answers[0]
    assert "on a break" in await refusal(told, BEN, DEE) and "barred" in await refusal(told, CY, DEE)


@story
async def test_one_who_stays_plays_on_and_a_duel_that_both_have_left_has_no_result(told):
    duel = await begin(told)
    assert "not yours" in (await press(told, CY, duel, "Stay")).shown.text
    await press(told, ANN, duel, "Stay")
    await asyncio.sleep(200)
    result = told.now_showing(duel)
    told.stacker.waiting[:] = [TIES]
    assert [(await told.press(user, result, "duel-next")).notes for user in (ANN, BEN)] == [[], []]
    assert told.seconds_on_show(duel) < 11 and "Hand 2 of 5" in told.now_showing(duel).text
    await asyncio.sleep(80)
    assert "no result" in told.now_showing(duel).text and told.now_showing(duel).labels == ["Review"]
    assert [len(records(told.store.observer, kind)) for kind in ("tournament_round", "tournament")] == [2, 0]


@story
async def test_whatever_takes_a_player_out_ends_the_duel_with_no_result(told):
    for user, command, options in (
        (BOSS, "admin close", {}),
        (BOSS, "admin reset", {}),
        (BOSS, "admin reset", {"player": BEN}),
        (BEN, "forget", {}),
    ):
        duel = await begin(told)
        await told.confirm(user, command, **options)
        await asyncio.sleep(1)
        assert "no result" in told.now_showing(duel).text and told.value("SELECT count(*) FROM sessions") == 0
    assert "Ben" not in told.now_showing(duel).text and told.value("SELECT count(user) FROM accounts") == 1


@story
async def test_a_damaged_round_ends_the_duel_and_leaves_nothing_to_refund(told):
    duel = await begin(told)
    told.store.observer.execute("UPDATE rounds SET rules = '{'")
    assert "is damaged" in (await press(told, ANN, duel, "Stay")).shown.text
    await asyncio.sleep(1)
    assert "no result" in told.now_showing(duel).text
