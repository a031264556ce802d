"""Each translation is whole, up to date, and within Discord's limits on the worst screens."""

import re
from collections import Counter
from dataclasses import replace

import pytest
from babel.messages.pofile import read_po

from bot.coach.chart import chart
from bot.coach.indexes import indexes
from bot.core import Mode, Move, Rules
from bot.core.chips import MAX_CHIPS
from bot.present import fonts, markup, strategy_rows
from bot.present.art.indexes import indexes_scene
from bot.present.art.strategy import strategy_scene
from bot.present.commands import descriptions
from bot.present.game.game_page import game_page
from bot.present.game.pictures import game_picture
from bot.present.labels import bet_range, labels
from bot.present.language import language_for
from bot.present.learning import help as help_pages
from bot.present.learning import rules as rules_pages
from bot.present.learning.challenge import challenge_page, review_pages
from bot.present.learning.strategy import chart_message
from bot.present.management import settings_panel
from bot.present.management.setting_names import setting_names
from bot.present.management.settings_panel import Panel
from bot.present.stats.champions import champions_page
from bot.present.stats.leaderboard import leaderboard_page
from bot.service import languages
from bot.service.learning import challenge_questions
from bot.service.learning.challenge import ChallengeView
from bot.service.settings import Settings
from bot.service.stats.champions import Champions
from bot.service.stats.leaderboard import Leaderboard
from bot.service.views import LobbyView
from bot.store.challenges import ChallengeTry, Result
from bot.store.periods import Span
from bot.store.podiums import Contest, Placed, Podium
from bot.store.scores import Board, Ranking, Standing, Tally
from scripts.catalogues import template
from tests.present.art.scenes import check_sound, solo, table
from tests.present.screens import AWKWARD, SOLO, TABLES, TOURNAMENTS, buttons_of

CODES = [code for code in languages.available() if code != "en"]
each_catalogue = pytest.mark.parametrize("code", CODES)
each_language = pytest.mark.parametrize(
    "language", list(map(language_for, languages.available())), ids=lambda each: each.code
)
BIG = MAX_CHIPS * 10
FULL = replace(
    Settings(), min_bet=MAX_CHIPS, max_bet=MAX_CHIPS, chip_name="*" * 20, lasting_shoe=True, rounds_per_day=99
)
FULL = replace(FULL, channels=(2**62,) * 25, roles=(2**62,) * 25, pruned=("channels", "roles"), min_account_days=999)


@pytest.fixture(scope="module")
def sentences():
    return {(each.context, each.id) for each in template() if each.id}


def catalogue(code):
    with (languages.CATALOGUES / f"{code}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def fixed_parts(text):
    """Placeholders and what is typed as it stands. A plural's number may be spelled out."""
    return set(re.findall(r"\{\w*\}|`[^`]*`", text)) - {"{count}"}


def marks(text):
    return Counter(re.findall(r"\*\*|`|[{}✓✗]", re.sub(r"\{\w+\}", "", text)))


def test_the_promised_languages_are_there():
    assert {"es", "pt-BR", "fr", "de", "ru", "tr", "ja"} <= set(CODES)


@each_catalogue
def test_it_has_every_sentence_and_no_other(code, sentences):
    messages = [each for each in catalogue(code) if each.id]
    assert {(each.context, each.id) for each in messages} == sentences, "run `make catalogues`"
    assert [
        each.id for each in messages if each.fuzzy or not all(each.string if each.pluralizable else [each.string])
    ] == []


@each_catalogue
def test_its_placeholders_commands_and_markup_are_those_of_the_english(code):
    wrong = []
    for message in filter(lambda each: each.id, catalogue(code)):
        english, forms = (message.id[1], message.string) if message.pluralizable else (message.id, [message.string])
        wrong += [form for form in forms if (fixed_parts(form), marks(form)) != (fixed_parts(english), marks(english))]
        if ("{count}" in english) != ("{count}" in forms[-1]):
            wrong.append(forms[-1])
    assert wrong == []


@each_language
def test_descriptions_and_forms_fit(language):
    words, forms = labels(language), settings_panel.form_titles(language) | setting_names(language)
    in_forms = [words.bet_field, words.limit_title, words.limit_field, words.optional_limit_field]
    assert [each for each in [*descriptions(language).values(), bet_range(FULL, language)] if len(each) > 100] == []
    assert [each for each in [*in_forms, *forms.values()] if len(each) > 45] == []


@each_language
def test_the_worst_games_fit(language):
    for view in (*SOLO.values(), *TABLES.values(), *TOURNAMENTS.values()):
        if isinstance(view, LobbyView):
            view = replace(view, joined=view.last.players, returned=view.last.players)
        page, picture = game_page(view, 0, language), game_picture(view, language)
        assert markup.length(page.plain) <= 2_000 and len(page.title) <= 256
        assert picture is None or markup.length(picture.alt) <= 1_024
        names = [item.label for row in buttons_of(view, language) for item in row]
        assert len(set(names)) == len(names)


@each_language
def test_a_row_of_a_games_buttons_fits_a_phone(language):
    font = fonts.font(fonts.Face.FIRA, 140, shaped=False)
    for view in (SOLO["open"], SOLO["won"], TABLES["insurance"], *TOURNAMENTS.values()):
        for row in buttons_of(view, language):
            names = [each.label for each in row]
            # Matched to the demo at 360 px, where a row has this much room for the text of three buttons.
            width = sum(13 if ord(letter) > 0x2E7F else font.getlength(letter) / 10 for letter in "".join(names))
            assert width <= 174 + 38 * (3 - len(names)), names


@each_language
def test_the_worst_pages_fit(language):
    questions = challenge_questions.from_json(challenge_questions.choose_json(b"", Rules()))
    missed = [Move.STAY if each.best is Move.HIT else Move.HIT for each in questions.puzzles]
    own = ChallengeTry(account=1, guild=1, day=1, answers=missed, cost=10**6, finished=1)
    top = (Result(1, AWKWARD, 0, 10**6),) * 5
    rows = [(999, Standing(n, AWKWARD, BIG, -BIG, *[10**6] * 7)) for n in range(11)]
    podium = Podium(Contest.TOURNAMENT, 1, 10**9, [Placed(1, 1, AWKWARD, BIG, BIG)] * 10)
    pages = [
        help_pages.commands_page(FULL, language),
        rules_pages.rules_page(replace(FULL, rules=Rules(peek=False)), language),
        rules_pages.fine_print_page(FULL, language),
        chart_message(Rules(), True, language)[0],
        *review_pages(ChallengeView(questions=questions, own=own, name="", settings=FULL), language),
        champions_page(Champions(FULL, [podium] * 3, 9, True), language),
        challenge_page(
            ChallengeView(questions=questions, own=own, name="", settings=FULL, top=top, place=999), language
        ),
        *(settings_panel.panel_page(page, FULL, language) for page in Panel),
    ]
    for ranking in Ranking:
        board = Board(1, Span.WEEK, 1, ranking)
        pages.append(
            leaderboard_page(
                Leaderboard(FULL, board, rows[1:], rows[0][1], None, Tally(BIG, BIG, BIG, BIG), 9, 99), language
            )
        )
    assert [page.title for page in pages if markup.length(page.plain) > 2_000] == []


@each_language
def test_the_charts_codes_differ_and_are_short(language):
    codes = [each.code for each in strategy_rows._wordings(language).values()]
    assert len(set(codes)) == len(codes) and all(len(each) <= 2 and ord(max(each)) < 0x2E7F for each in codes)
    letters = [each.code for each in strategy_rows._wordings(language, narrow=True).values()]
    assert len(set(letters)) == len("".join(letters)) == len(codes)


@each_language
def test_pictures_hold_the_words_of_each_language(language):
    drawn = language.drawn
    assert drawn is language
    check_sound(solo("AS AC KH KD", "insure", bet=MAX_CHIPS, balance=BIG, language=drawn))
    check_sound(solo("KS QH 6D 9C", "surrender", name="", language=drawn))
    check_sound(table("KS 5H AD 9D QH KC", "insure insure", language=drawn))
    check_sound(table("9 5 10 9 4 8", "stay stay", mode=Mode.SIMPLE, language=drawn))
    check_sound(strategy_scene(chart(Rules()), drawn))
    check_sound(indexes_scene(indexes(Rules()), drawn))
