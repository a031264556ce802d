from bot.discord_ui.command_mentions import remember, tappable
from bot.present import markup


async def test_pages_and_refusals_name_commands_so_that_they_can_be_tapped(club):
    with club.env._bot_scope():
        registered = await club.env.bot.tree.fetch_commands()
    ids = {each.name: each.id for each in registered}
    start = f"</blackjack start:{ids['blackjack']}>"
    await club.restart()  # Nothing is synced this time.
    assert start in (await club.ann.run("help")).text
    assert (await club.ben.press(await club.ann.deal("10S 10C 6H 9D"), "Stay")).refuses(start)
    assert tappable("`/blackjack start bet:0`") == f"{start} `bet:0`"
    assert tappable("`/blackjack-admin log`") == f"</blackjack-admin log:{ids['blackjack-admin']}>"
    for untouched in ("`/poker start`", markup.safe("`/blackjack forget x`")):
        assert tappable(untouched) == untouched
    remember(registered, in_embeds=True)  # As outside a simulation.
    assert start in (await club.ben.run("history")).message.embeds[0].description
