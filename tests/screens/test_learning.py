import pytest

from bot.coach.indexes import indexes
from bot.core import Card, Rules
from bot.store.rounds import RoundRow


@pytest.fixture
def proved(monkeypatch):
    """Stacked cards follow from no secret, so a tour would show only the alarm."""
    monkeypatch.setattr("bot.service.stats.history.verify", lambda record: True)


async def test_help_and_the_rules(club, look):
    guide = await club.ann.run("help")
    await look("help", guide, most_words=70)
    for label in ("Moves", "Commands"):
        await club.ann.press(guide, label)
        await look(f"help: {label}", guide, most_words=70)
    rules = await club.ann.run("rules")
    await look("rules", rules, most_words=70)
    more = await club.ann.press(rules, "Other games")
    await look("rules: other games", more, most_words=70)
    await club.ann.press(more, "Fine print")
    await look("rules: fine print", more)


async def test_the_chart(club, look):
    chart = await club.ann.run("chart")
    await look("chart", chart, most_words=70)
    await club.ann.press(chart, "Show as text")
    await look("chart as text", chart)
    indexes(Rules())  # On a busy machine, simcord would not wait for the first calculation.
    listed = await club.ann.press(chart, "Indexes")
    await look("indexes", listed, most_words=30)
    await club.ann.press(listed, "Show as text")
    await look("indexes as text", listed)
    await look("a hand looked up", await club.ann.run("chart", hand="A7", up="4"), most_words=70)
    await look("a hand that cannot be read", await club.ann.run("chart", hand="banana", up="9"), most_words=30)


async def test_a_hint_a_review_and_a_proof(club, look, proved):
    hand = await club.ann.deal("10S 5D 4H 10C 5S 10D", bet="100")
    hint = await club.ann.press(hand, "Hint")
    await look("hint", hint, most_words=15)
    await club.ann.press(hint, "Why?")
    await look("hint: why", hint, most_words=70)
    await club.ann.press(hand, "Hit")
    await club.ann.press(hand, "Stay")
    review = await club.ann.press(hand, "Review")
    await look("review", review, most_words=70)
    for label in ("Proof", "Check it yourself"):
        await club.ann.press(review, label)
        await look(f"proof: {label}", review)


async def test_history_and_fairness(club, look):
    await look("history: none", await club.ann.run("history"))
    await club.ann.deal("AS 9C KH 7D")
    await club.ann.deal("8S 6D 8H 10C 10S 10H 9D", "Split", "Stay", "Stay", bet="100")
    await club.ann.deal("10S 10C 6H 9D", "Surrender", bet="25")
    await club.ann.deal("10S 10C 6H 9D", "Stay", bet="1000")
    await club.ann.deal("10S 10C KH 9D", "Stay", bet="50")
    await club.ann.deal("AS 9C KH 7D", bet="25")
    history = await club.ann.run("history")
    await look("history", history, most_words=50)
    await club.ben.run("table")
    await look("fairness", await club.ann.press(history, "Fairness"), most_words=70)


async def test_a_hint_and_a_review_on_a_lasting_shoe(club, look, proved, monkeypatch):
    gone = tuple(map(Card.parse, ("2S 3S 4S 5S 6S 2H 3H 4H 5H 6H " * 4 + "KS KH QS QH " * 5).split()))
    monkeypatch.setattr(RoundRow, "gone", property(lambda row: gone))
    hand = await club.ann.deal("10S AD 6H 9C 4S", bet="100")
    await club.ann.press(hand, "Insurance")
    await look("hint by the count", await club.ann.press(hand, "Hint"), most_words=40)
    await club.ann.press(hand, "Hit")
    await club.ann.press(hand, "Stay")
    await look("review by the count", await club.ann.press(hand, "Review"))
