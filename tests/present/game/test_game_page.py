import statistics
from dataclasses import replace

import pytest

from bot.core import FairShoe, deal, limit_move, step
from bot.present import markup
from bot.present.game import story
from bot.present.game.game_page import game_page
from bot.present.game.pictures import game_picture
from bot.present.language import ENGLISH
from bot.service.views import LobbyView
from tests.harness.support import played
from tests.present.screens import SOLO, TABLES, play_of, screen, view_of


def text_of(view):
    return game_page(view, 0, ENGLISH).plain.replace(markup.AS_TEXT, "")


@pytest.mark.parametrize("view", [*SOLO.values(), *TABLES.values()], ids=[*SOLO, *TABLES])
def test_the_text_holds_every_hand_within_a_plain_message(view):
    play = play_of(view)
    if isinstance(view, LobbyView):
        view = replace(view, joined=play.players, returned=play.players)
    hands = [markup.cards(hand.cards).replace(markup.AS_TEXT, "") for seat in play.round.seats for hand in seat.hands]
    assert markup.length(game_page(view, 0, ENGLISH).plain) <= 2_000
    is_narrated = view.mode in story.NARRATED and "total of" in text_of(view)
    assert is_narrated or all(text_of(view).count(hand) >= hands.count(hand) for hand in hands)
    assert 0 < markup.length(game_picture(view, ENGLISH).alt) <= 1_024


def test_an_ordinary_casino_result_is_complete_in_30_words():
    counts = []
    for seed in range(1_000):
        state = deal([1_000], FairShoe(bytes(32), [str(seed)]))
        while not state.finished:
            state, _ = step(state, limit_move(state, 16))
        page = game_page(view_of(state), 0, ENGLISH)
        counts.append(len(f"{page.title} {page.body} {page.footer}".split()))
        assert all(card.symbol in page.body for card in state.cards)
    assert max(counts) <= 30 and statistics.median(counts) <= 22


def test_endless_and_simple_keep_their_narration():
    text = text_of(screen("QH 9D 2C 4C 3S 5D", "hit stay", mode="endless"))
    for words in (
        "You drew the Three of Spades `3♠`, for 15.",
        "hidden card is the Four of Clubs",
        "stays on 18",
    ):
        assert words in text
    assert [text.count(card) for card in ("Q♥", "9♦", "2♣", "4♣", "3♠", "5♦")] == [1] * 6
    assert "**Ann** stayed on 19." in text_of(screen("10 5 9 9 4 8", "stay", (10, 10), mode="simple"))


def test_an_insured_blackjack_is_offered_as_even_money_only_where_it_is():
    assert text_of(screen("AS AC KH KD")).startswith("**Even money?**")
    assert text_of(screen("AS AC KH KD", blackjack_pays="6:5")).startswith("**Insurance?**")
    paid = text_of(screen("AS AC KH KD", "insure", (10,)))
    assert paid.startswith("**Even money. You win 10!**")


def test_nobody_is_said_to_have_stayed_who_had_no_choice():
    def told(state, **options):
        return " ".join(story.narrate(state.view(), state.events, markup.cards, ENGLISH, **options))

    aces, idle = told(played("AS 9C AH 8D KD 5H", "split")), told(played("10S 9C 6H 8D", "stay"), idle=[0])
    assert "You stayed" not in aces + idle and "A split ace gets one card" in aces and "by itself" in idle


def test_a_tables_alt_text_has_its_cards_while_they_fit():
    assert "Seat 2: Five of Hearts, Queen of Hearts, total 15." in game_picture(TABLES["insurance"], ENGLISH).alt
    assert "Seat 7: 2, 10, A, A, total 14" in game_picture(TABLES["seven splitting"], ENGLISH).alt
