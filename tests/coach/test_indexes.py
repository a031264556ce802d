import pytest

from bot.coach.indexes import indexes
from bot.core import Rules

# Hand, up card, index, and the move from that count up: Schlesinger's Illustrious 18, less insurance, and his Fab 4.
PUBLISHED = """16 10 0 stay; 15 10 4 stay; 10,10 5 5 split; 10,10 6 4 split; 10 10 4 double; 12 3 2 stay; 12 2 3 stay;
11 A 1 double; 9 2 1 double; 10 A 4 double; 9 7 3 double; 16 9 5 stay; 13 2 -1 stay; 12 4 0 stay; 12 5 -2 stay;
12 6 -1 stay; 13 3 -2 stay; 14 10 3 surrender; 15 10 0 surrender; 15 9 2 surrender; 15 A 1 surrender"""


@pytest.fixture
def six_decks():
    return indexes(Rules())


def test_six_decks_agree_within_one_count_with_the_illustrious_18_and_the_fab_4(six_decks):
    found = six_decks.to_json()
    ours = {(each["hand"], each["up"], each["at_or_above"]): each["index"] for each in found["plays"]}
    published = {(hand, up, move): int(index) for hand, up, index, move in map(str.split, PUBLISHED.split(";"))}
    assert found["insurance"] == 3 and len(published) == 21
    assert {play: ours[play] for play, index in published.items() if abs(ours[play] - index) > 1} == {}
    assert {"hand": "12", "up": "2", "index": 3, "at_or_above": "stay", "below": "hit"} in found["plays"]


def test_about_twenty_are_worth_most_and_16_against_10_leads(six_decks):
    assert 20 <= len(six_decks.most_valuable) <= 24 and str(six_decks.most_valuable[0].cell) == "hard:16:10"
