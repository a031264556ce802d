import discord
import pytest

from bot.core.house_rules import HOUSE_RULES, Rules
from bot.service.refusals import OutdatedButton
from bot.service.settings import changed_rules
from tests.harness.club import Seen
from tests.harness.wire.standin import walk

LOSS = "10S 10C 6H 9D"


async def test_the_commands_are_hidden_and_checked_again(club):
    assert not any("admin" in name for name in club.ann.actor.available_commands(club.channel))
    command = next(each for each in await club.env.bot.tree.fetch_commands() if each.name == "blackjack-admin")
    club.guild.set_command_permissions(command, {club.ann.actor: True})
    for name, options in (
        ("settings", {}),
        ("log", {}),
        ("reset", {}),
        ("report", {}),
        ("export", {}),
        ("chips", {"player": club.ann, "amount": 5}),
    ):
        assert (await club.ann.run(f"blackjack-admin {name}", **options)).refuses("Manage Server")


async def test_buttons_and_forms_stop_working_with_the_permission(club):
    boss = club.boss
    panel, question = await boss.run("blackjack-admin settings"), await boss.run("blackjack-admin reset")
    form = await boss.actor.click(panel.message, label="Clocks and cap")
    await next(role for role in club.env.bot.get_guild(club.guild.id).roles if role.name == "Manager").edit(
        permissions=discord.Permissions.none()
    )
    typed = dict.fromkeys(("solo_seconds", "lobby_seconds", "turn_seconds", "rounds_per_day"), "60")
    assert Seen(await boss.actor.submit_modal(form, typed)).refuses("Manage Server")
    assert (await boss.pick(panel, "mode", "simple")).refuses("Manage Server")
    for seen, label in ((panel, "House rules"), (panel, "Bets and chips"), (question, "Confirm")):
        assert (await boss.press(seen, label)).refuses("Manage Server")


async def test_rule_changes_show_their_edge_and_spare_open_rounds(club):
    hand = await club.ann.deal("10S 6D 8H AC 4S")
    panel = await club.configure("Hits soft 17: off")
    assert panel.message.ephemeral and "house edge: 0.53%" in panel.text
    for label in ("Pays 3:2", "Surrender: on", "Double after split: on", "Hints: on", "Pictures: on"):
        await club.configure(label)
    assert (await club.ann.press(hand, "Hint")).refuses("Hints are off")
    await club.ann.press(hand, "Stay")
    assert club.ann.funds == (1010, 0)
    assert "You win 12!" in (await club.ben.deal("AS 9C KH 7D")).text
    split = await club.ben.deal("8S 6D 8H 10C 3D", "Split")
    assert split.buttons == ["Hit", "Stay"] and not split.message.embeds[0].image.url


async def test_amounts_the_default_game_and_the_name(club):
    await club.configure(
        "Bets and chips", min_bet="50", max_bet="2k", starting_chips="5,000", daily_chips="7", chip_name="*gold*"
    )
    panel = await club.boss.run("blackjack-admin settings")
    games = panel.message.components[0]["components"][0]["options"]
    assert [each["description"] for each in games[:2]] == ["House edge: 0.33%", "House edge: 5.74%"]
    await club.boss.actor.select(panel.message, ["endless"], custom_id="bj:pick:mode")
    assert "5.74%" in panel.text and "0.33%" not in panel.text
    hand = await club.ann.deal(LOSS)
    assert hand.text.startswith("Endless") and "Bet 50 " in hand.text
    assert "4,957 \\*gold\\*" in (await club.ann.run("daily")).text
    assert (await club.ben.run("start", bet="2001")).refuses("from 50 to 2,000")


@pytest.mark.parametrize(
    ("form", "values", "words"),
    [
        ("Bets and chips", {"starting_chips": "1000000001"}, "from 0 to 1,000,000,000"),
        (
            "Bets and chips",
            {"min_bet": "600", "max_bet": "100"},
            "smallest bet (600) cannot be above the largest (100).",
        ),
        ("Bets and chips", {"max_bet": "5"}, "smallest bet (10) cannot be above the largest (5)."),
        ("Bets and chips", {"chip_name": "x" * 21}, "1 to 20"),
        ("Clocks and cap", {"turn_seconds": "nan"}, "from 10 to 600"),
    ],
)
async def test_a_bad_value_names_its_range_and_saves_nothing(club, form, values, words):
    before = (await club.boss.run("blackjack-admin settings")).text
    panel = await club.configure(form, **values)
    assert panel.message.ephemeral and words in panel.text and panel.text.count("saved") == 1 and "✓" not in panel.text
    assert (await club.boss.run("blackjack-admin settings")).text == before


async def test_allowed_channels_and_roles(club):
    hand, panel = await club.ann.deal(LOSS), await club.boss.run("blackjack-admin settings")
    gambler = club.guild.create_role("Gambler")
    await club.boss.press(panel, "Who may play")
    await club.boss.actor.select(panel.message, [club.other_channel], custom_id="bj:pick:channels")
    await club.ann.press(hand, "Stay")
    assert (await club.ann.press(hand, "Deal")).refuses(club.other_channel.mention)
    await club.boss.actor.select(panel.message, [gambler], custom_id="bj:pick:roles")
    assert (await club.ann.run("table", channel=club.other_channel)).refuses(gambler.mention)
    assert not (await club.person("Cy", gambler).run("start", channel=club.other_channel)).private


async def test_the_daily_cap_counts_seats_but_not_one_given_up(club):
    await club.configure("Clocks and cap", rounds_per_day="1")
    table = await club.ann.run("table")
    assert (await club.ann.run("start")).refuses("cap")
    await club.ann.press(table, "Leave")
    await club.ann.deal(LOSS, "Stay")
    assert (await club.ann.press(table, "Join")).refuses("cap")
    await club.wait(86_400)
    assert not (await club.ann.run("start")).private


async def test_chips_are_logged_capped_and_never_reach_a_stake(club):
    async def give(amount, reason="prize"):
        return await club.boss.run("blackjack-admin chips", player=club.ann, amount=amount, reason=reason)

    hand = await club.ann.deal(LOSS)
    for amount in (-991, 0, 10**15):
        assert (await give(amount)).refuses("from 1 to 1,000,000,000, or take from -1 to -990")
    await give(-990, "'; DROP TABLE ledger; @everyone")
    await club.ann.press(hand, "Stay")
    assert club.ann.funds == (0, 0)
    for _ in range(5):
        await give(10**9)
    log = await club.boss.run("blackjack-admin log")
    await club.boss.press(log, "Next")
    assert "\n**Ann** 990 → 0 (-990)\n└ Boss" in log.text
    assert "└ '; DROP TABLE" in log.text and "@everyone" not in log.text


async def test_a_new_season_settles_first_keeps_history_and_happens_once(club):
    hand = await club.ann.deal(LOSS, bet="500")
    table = await club.table("10S 5H 9D 9S 4H 8C 10H", club.ann, club.ben)
    await club.ben.run("table", channel=club.other_channel)
    await club.boss.press(await club.boss.run("blackjack-admin reset"), "Cancel")
    assert club.exported() == []
    twin = await club.boss.run("blackjack-admin reset")
    assert "Season 2" in (await club.boss.confirm("blackjack-admin reset")).text
    assert (await club.boss.press(twin, "Confirm")).refuses("already been done")
    assert "You lose 500" in hand.text and len(club.exported()) == 2
    assert "A new season began" in hand.text and "1,000 chips" in hand.text
    assert "A new season began, so this table has closed" in table.text and "has 1," not in table.text
    assert club.ann.funds == club.ben.funds == (1000, 0)
    assert "Dealer" not in (await club.ann.run("score")).text
    assert "No hands played" in (await club.ann.run("stats")).text
    assert "-500" in (await club.ann.run("history")).text


@pytest.mark.both_engines
async def test_one_players_reset_waits_for_their_shared_round(club):
    assert (await club.boss.run("blackjack-admin reset", player=club.ben)).refuses("not played")
    table = await club.table("10S 5H 9D 9S 4H 8C 10H", club.ann, club.ben)
    assert "Ben will start afresh" in (await club.boss.confirm("blackjack-admin reset", player=club.ben)).text
    assert (await club.ben.run("start")).refuses("when your round ends")
    assert (await club.boss.run("blackjack-admin chips", player=club.ben, amount=500)).refuses("about to be reset")
    await club.ann.press(table, "Stay")
    assert (club.ann.funds, club.ben.funds, club.ben.account["wins"]) == ((1010, 0), (1000, 0), 0)
    assert "**Ben** started afresh" in (await club.boss.run("blackjack-admin log")).text


async def test_a_new_season_in_mid_insurance_settles_those_who_have_answered(club):
    table = await club.table("10S 10H AD 9S 9H 7C", club.ann, club.ben)
    await club.ann.press(table, "Insurance")
    await club.boss.confirm("blackjack-admin reset")
    assert club.exported()[0]["moves"] == ["insure", "decline", "stay", "stay"]
    assert club.ann.funds == club.ben.funds == (1000, 0)


async def test_leaving_a_seat_taken_yesterday_buys_no_round_today(club):
    await club.configure("Clocks and cap", rounds_per_day="1")
    await club.wait(86_400 - 5)
    table = await club.ann.run("table")
    await club.wait(10)
    await club.ann.deal(LOSS, "Stay")
    await club.ann.press(table, "Leave")
    assert (await club.ann.run("start")).refuses("cap")


@pytest.mark.both_engines
async def test_a_form_saves_its_good_values_and_names_every_bad_one(club):
    panel = await club.configure("Bets and chips", min_bet="x", daily_chips="7", chip_name=" ")
    for words in (
        "**Smallest bet** was not saved",
        "**What chips are called** was not saved",
        "✓ **Daily chips** 200 → 7",
    ):
        assert words in panel.text
    assert "now have **1,007 chips**" in (await club.ann.run("daily")).text


async def test_outside_the_allowed_channels_and_when_quiet_only_games_are_public(club):
    async def public(**where):
        return [
            name for name in ("score", "stats", "rules", "daily") if not (await club.ann.run(name, **where)).private
        ]

    panel = await club.boss.run("blackjack-admin settings")
    await club.boss.press(panel, "Who may play")
    await club.boss.actor.select(panel.message, [club.channel], custom_id="bj:pick:channels")
    assert await public(channel=club.other_channel) == [] and club.ann.account is None
    assert await public() == ["score", "stats", "rules"]
    await club.configure("Quiet: off")
    await club.wait(86_400)
    assert await public() == [] and club.ann.funds == (1400, 0)
    assert not (await club.ann.run("start")).private and not (await club.ann.run("table")).private


async def test_an_allowed_channel_or_role_that_is_deleted_leaves_play_closed(club):
    panel, role = await club.boss.run("blackjack-admin settings"), club.guild.create_role("Gambler")
    await club.boss.press(panel, "Who may play")
    await club.boss.actor.select(panel.message, [club.other_channel], custom_id="bj:pick:channels")
    await club.boss.actor.select(panel.message, [role], custom_id="bj:pick:roles")
    await club.env.bot.get_channel(club.other_channel.id).delete()
    await club.env.bot.get_guild(club.guild.id).get_role(role.id).delete()
    await club.env.settle()
    for command in ("start", "table", "daily"):
        assert (await club.ann.run(command)).refuses("Ask an admin")
    panel = await club.boss.run("blackjack-admin settings")
    assert "last allowed channel was deleted" in panel.text and "last allowed role was deleted" in panel.text
    await club.boss.press(panel, "Who may play")
    await club.boss.actor.select(panel.message, [club.channel], custom_id="bj:pick:channels")
    assert "channel was deleted" not in panel.text and (await club.ann.run("start")).refuses("Ask an admin")
    await club.boss.press(panel, "Allow everyone")
    assert "deleted" not in panel.text and not (await club.ann.run("start")).private
    assert "**Allowed roles** none → all" in (await club.boss.run("blackjack-admin log")).text


@pytest.mark.both_engines
async def test_every_menu_sets_what_it_offers_at_the_edge_that_it_shows_and_is_logged(club):
    boss, panel = club.boss, await club.boss.run("blackjack-admin settings")
    changed = []

    def menus():
        return {each["custom_id"]: each["options"] for each in walk(panel.message.components) if each["type"] == 3}

    for steps in (["House rules", "The moves"], ["Back", "The dealer"], ["Back"], ["Back", "Hints and privacy"]):
        for step in steps:
            await boss.press(panel, step)
        for custom_id in menus():
            other = next(each for each in menus()[custom_id] if not each["default"])
            await boss.pick(panel, custom_id.removeprefix("bj:pick:"), other["value"])
            assert [each["value"] for each in menus()[custom_id] if each["default"]] == [other["value"]]
            assert other["description"].removeprefix("House edge: ") in panel.text or "%" not in other["description"]
            changed.append(custom_id.removeprefix("bj:pick:"))
    assert set(changed) == {*HOUSE_RULES, "preset", "lasting_shoe", "hints", "private_hands"}
    await boss.pick(panel, "hints", "off")  # It is off already, so the log gains nothing.
    log = (await boss.run("blackjack-admin log")).text
    assert log.startswith("Admin log\n**Private solo hands** off → on\n└ Boss") and "**Decks** 1 → 6" in log


def test_a_players_own_rules_take_the_same_picks():
    assert changed_rules(Rules(decks=2), "blackjack_pays", "6:5") == Rules(decks=2, blackjack_pays="6:5")
    assert changed_rules(Rules(decks=2), "preset", "atlantic") == Rules(decks=8)
    for key, picked in (("decks", "9"), ("hints", "on"), ("peek", "maybe")):
        with pytest.raises(OutdatedButton):
            changed_rules(Rules(), key, picked)


async def test_solo_hands_can_be_private_for_those_who_have_not_chosen(club):
    await club.ben.deal(LOSS, "Stay", private=False)
    await club.configure("Private solo hands: off")
    assert (await club.ann.deal(LOSS, "Stay")).private and not (await club.ben.deal(LOSS, "Stay")).private
    await club.configure("Private solo hands: on")
    assert not (await club.ann.deal(LOSS, "Stay")).private


@pytest.mark.both_engines
async def test_a_new_season_gives_the_forgotten_their_chips_too(club):
    await club.ann.deal(LOSS, "Stay")
    await club.ann.confirm("forget")
    await club.wait(1)
    assert "Everyone starts with 1,000" in (await club.boss.confirm("blackjack-admin reset")).text
    assert "1,000 chips" in (await club.ann.run("stats")).text


async def test_a_large_season_goes_in_steps_and_survives_a_restart(club, monkeypatch):
    people = [club.person(f"P{number}") for number in range(5)]
    for person in people:
        await person.deal(LOSS, bet="100", channel=club.guild.create_text_channel(f"room-{person.id}"))
    monkeypatch.setattr("bot.service.management.seasons.SESSIONS_A_STEP", 2)
    monkeypatch.setattr("bot.service.management.seasons.ACCOUNTS_A_STEP", 2)
    with monkeypatch.context() as killed:
        killed.setattr("bot.service.management.seasons.starting", lambda _: [])
        assert "takes a moment" in (await club.boss.confirm("blackjack-admin reset")).text
        assert len(club.exported()) == 2
        for command in ("start", "daily", "score", "table"):
            assert (await club.ann.run(command)).refuses("season is being set up")
    await club.restart()
    assert [person.funds for person in people] == [(1000, 0)] * 5 and len(club.exported()) == 5
    assert not (await club.ann.run("start")).private
