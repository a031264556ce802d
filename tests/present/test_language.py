"""Every word that a player sees goes through gettext, as a whole sentence."""

import dataclasses
import gettext
import re
import string
from dataclasses import replace

import pytest

from bot.core import Mode, Move
from bot.core.chips import BadBet, BetProblem
from bot.core.house_rules import HOUSE_RULES
from bot.core.rules import BadLimit
from bot.present.commands import descriptions
from bot.present.game.game_page import game_page
from bot.present.game.pictures import game_picture
from bot.present.house_rules import rule_words
from bot.present.language import ENGLISH, Language
from bot.present.learning.help import basics_page, commands_page, moves_page
from bot.present.learning.rules import fine_print_page, other_games_page, rules_page
from bot.present.management.settings_panel import Panel, panel_page
from bot.present.refusals import refusal_text
from bot.service.management.balance_file import Problem
from bot.service.refusals import Refusal
from bot.service.settings import Settings
from scripts.catalogues import calls
from tests.harness.support import ROOT
from tests.present.screens import SOLO, TABLES, buttons_of, play_of


class Unlettered(gettext.NullTranslations):
    def gettext(self, message):
        return re.sub(r"\{\w+\}|[A-Za-z]", lambda found: found[0] if len(found[0]) > 1 else "ж", message)

    def pgettext(self, _, message):
        return self.gettext(message)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


PSEUDO = Language("en", Unlettered())
SAMPLES = {
    "int": 3,
    "float": 3.0,
    "str": "Ж",
    "bool": True,
    "Mode": Mode.SIMPLE,
    "Move": Move.HIT,
    "Problem": Problem.BAD_ID,
    "tuple": ("3",),
}


def english_in(text):
    """Commands stay English, and so do the games' names, which are typed in them."""
    return set(re.findall(r"[A-Za-z]{2,}", re.sub("`/.*?`", "", text))) - set(Mode)


def test_every_sentence_is_in_present_and_gets_its_values():
    found = list(calls())
    assert len(found) > 700
    for file, name, call, texts in found:
        wanted = {key for each in texts for _, key, _, _ in string.Formatter().parse(each) if key}
        given = {each.arg for each in call.keywords} | (wanted & {"count"} if name == "plural" else set())
        assert wanted == given, (file, call.lineno)
    others = (file for file in (ROOT / "bot").rglob("*.py") if not {"present", "cli"} & set(file.parts))
    assert [file for file in others if re.search(r"\b(say|say_as|plural)\(", file.read_text())] == []


@pytest.mark.parametrize("view", [*SOLO.values(), *TABLES.values()], ids=[*SOLO, *TABLES])
def test_no_game_screen_bypasses_the_catalogue(view):
    page, names = game_page(view, 0, PSEUDO), " ".join(player.name for player in play_of(view).players)
    labels = [item.label for row in buttons_of(view, PSEUDO) for item in row]
    found = english_in(" ".join([page.plain, game_picture(view, PSEUDO).alt, *labels]))
    assert {word for word in found if word not in names} == set()


def test_no_guide_or_description_bypasses_the_catalogue():
    settings = replace(Settings(), channels=(1,), rounds_per_day=1, pruned=("roles",))
    guides = basics_page, moves_page, commands_page, rules_page, other_games_page, fine_print_page
    pages = [page(settings, PSEUDO).plain for page in guides]
    pages += [panel_page(page, settings, PSEUDO).plain for page in Panel]
    assert english_in(" ".join([*pages, *descriptions(PSEUDO).values()])) == set()
    assert set(rule_words(settings.rules, ENGLISH)) == set(HOUSE_RULES)


@pytest.mark.parametrize("kind", Refusal.__subclasses__(), ids=lambda kind: kind.__name__)
def test_every_refusal_has_its_sentence(kind):
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    refusal = kind(*(SAMPLES.get(getattr(each.type, "__name__", ""), 3) for each in fields))
    assert len(refusal_text(refusal, ENGLISH).split()) > 3 and not english_in(refusal_text(refusal, PSEUDO))


def test_bad_bets_and_limits_have_theirs():
    errors = [BadBet(problem, funds_tenths=500, minimum=10, maximum=20) for problem in BetProblem]
    assert len({refusal_text(error, PSEUDO) for error in (*errors, BadLimit())}) == 5


def test_the_service_holds_no_markup():
    source = "".join(file.read_text() for file in (ROOT / "bot" / "service").rglob("*.py"))
    assert not re.search(r"<t:|<#|<@|/blackjack", source)
