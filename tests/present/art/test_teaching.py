import gettext
import io
from itertools import combinations

import pytest
from PIL import Image

from bot.coach.chart import chart
from bot.coach.odds import Position
from bot.core import Card, Mode, Move, Rules
from bot.present.art.drill import question_png, question_scene, running_count_scene, true_count_png, true_count_scene
from bot.present.art.strategy import cell_sprite, strategy_png, strategy_scene
from bot.present.language import ENGLISH, Language
from bot.present.strategy_rows import first_moves, key, sections
from tests.present.art.scenes import check_sound, places_of, words_in

EVERY_CODE = Rules(dealer_hits_soft_17=True)
TEN = "2S KH 5D 10C AS 7H QD 3C 9S JH"


class Wordy(gettext.NullTranslations):
    def gettext(self, message):
        return f"Ещё ещё {message} ещё ещё"


def cards(text):
    return tuple(map(Card.parse, text.split()))


def position(hand, up, **options):
    return Position(Mode.CASINO, Rules(decks=1, peek=False), cards(hand), Card.parse(up), **options)


def size_of(file):
    return Image.open(io.BytesIO(file)).size


@pytest.mark.slow
def test_the_strategy_picture_has_every_cell_in_reading_order_and_then_the_key():
    strategy = chart(EVERY_CODE)
    scene = strategy_scene(strategy, ENGLISH)
    tiles = [(x, y, sprite) for sprite, x, y in scene.placed if sprite.shadow]
    row_height = tiles[0][2].height + 2
    code_of = {cell_sprite(code, move, row_height): code for code, move in first_moves(strategy, ENGLISH).items()}
    tiles.sort(key=lambda tile: (tile[0] > scene.background.width // 2, tile[1], tile[0]))
    cells = [code for section in sections(strategy, ENGLISH) for row in section.rows for code in row.codes]
    assert [code_of[sprite] for _, _, sprite in tiles] == [*cells, *key(strategy, ENGLISH)]


def test_codes_of_one_colour_differ_in_their_letters():
    assert len({cell_sprite(code, Move.SURRENDER, 44).fill.tobytes() for code in ("R", "Rs", "Rp")}) == 3


def test_the_strategy_picture_is_nearly_square_and_names_its_rules():
    assert size_of(strategy_png(chart(EVERY_CODE), ENGLISH)) == (900, 920)
    assert {"6 decks", "Dealer hits soft 17", "Dealer peeks"} <= set(words_in(strategy_scene, chart(EVERY_CODE)))


@pytest.mark.parametrize("language", [ENGLISH, Language("en", Wordy())], ids=["English", "wordy"])
def test_the_teaching_pictures_are_sound(language):
    check_sound(strategy_scene(chart(EVERY_CODE), language))
    check_sound(question_scene(position("8S 2H 3D AC AH", "KD", hands=2), language))
    check_sound(running_count_scene(cards(TEN), language))
    check_sound(true_count_scene(7.5, language))


def test_a_question_shows_its_cards_and_rules_and_names_no_move():
    asked = position("AS 7H", "9D")
    assert size_of(question_png(asked, ENGLISH)) == (640, 480)
    assert all(places_of(question_scene(asked, ENGLISH), card) for card in ("AS", "7H", "9D"))
    rules = {"1 deck", "Dealer stays on soft 17", "No peek"}
    assert set(words_in(question_scene, asked)) == {"DEALER", "YOU", "YOUR MOVE?", "SOFT 18", *rules}
    assert "INSURANCE?" in words_in(question_scene, position("KS 7H", "AD", insurance=True))
    assert "AFTER SPLIT" in words_in(question_scene, position("8S 3H", "6D", hands=2))


@pytest.mark.parametrize("number", [3, 5, 7, 10])
def test_no_card_to_count_lies_over_another(number):
    shown = TEN.split()[:number]
    scene = running_count_scene(cards(" ".join(shown)), ENGLISH)
    spots = [spot for card in shown for spot in places_of(scene, card)]
    assert len(spots) == number
    for (x, y, width), (other_x, other_y, _) in combinations(spots, 2):
        assert abs(x - other_x) > width or abs(y - other_y) > width * 1.4


@pytest.mark.parametrize(("decks", "words"), [(0.5, "0.5 DECKS LEFT"), (1.0, "1 DECK LEFT"), (4.0, "4 DECKS LEFT")])
def test_the_true_count_question_gives_the_decks_left(decks, words):
    assert set(words_in(true_count_scene, decks)) == {"Hi-Lo count", "TRUE COUNT?", words}
    assert size_of(true_count_png(decks, ENGLISH)) == (640, 480)
