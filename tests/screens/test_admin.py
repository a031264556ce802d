import json

STRANGER = 411_111_111_111_111_123


async def test_the_settings_panel(club, look):
    boss = club.boss
    panel = await boss.run("blackjack-admin settings")
    await look("settings", panel, viewer=boss, most_words=20)
    await boss.fill(panel, "Bets and chips", min_bet="600", max_bet="100", daily_chips="250")
    await look("crossed bets", panel, viewer=boss, most_words=45)
    for steps in (
        "House rules",
        "The dealer",
        "Back, The moves",
        "Back, Back, Hints and privacy",
        "Back, Who may play",
    ):
        for step in steps.split(", "):
            await boss.press(panel, step)
        await look(step, panel, viewer=boss, most_words=25)
    await look("a channel picked", await boss.pick(panel, "channels", club.channel), viewer=boss, most_words=30)
    await boss.press(panel, "Back")
    await look("Messages", await boss.press(panel, "Messages"), viewer=boss, most_words=20)
    await look("a preset picked", await club.configure("European"), viewer=boss, most_words=45)


async def test_looking_after_players(club, look):
    boss, ann = club.boss, club.ann

    async def ask(caption, command, **options):
        seen = await boss.run(f"blackjack-admin {command}", **options)
        await look(caption, seen, viewer=boss, most_words=45)
        if "Confirm" in seen.buttons:
            await look(f"{caption}: done", await boss.press(seen, "Confirm"), viewer=boss, most_words=15)

    await club.configure("Decks", decks="2")
    await ask("chips", "chips", player=ann, amount=500, reason="Quiz night")
    await ask("bar", "bar", player=club.ben, reason="Spam")
    await ask("unbar", "unbar", player=club.ben)
    balances = {ann.id: 5_000, club.ben.id: -20} | {STRANGER + n: 1_250 * n for n in range(40)}
    await ask("import", "import", file=("bank.json", json.dumps(balances).encode()))
    await look("log", await boss.run("blackjack-admin log"), viewer=boss, most_words=60)
    await ann.run("table")
    await boss.run("tournament", buy_in=100)
    await ask("close", "close")
    await ask("reset", "reset", player=ann)
    await ask("season", "reset")
