"""The pictures of the drills' questions."""

import math
from collections.abc import Sequence

from bot.coach.odds import Position
from bot.core import Card
from bot.core.cards import count
from bot.core.state import Hand
from bot.present import terms
from bot.present.art import solo
from bot.present.art.canvas.lettering import HEADING, LARGE_TEXT, SMALL_TEXT, TEXT, label
from bot.present.art.canvas.marks import Mark
from bot.present.art.canvas.scene import Area, Scene
from bot.present.art.parts import felt, results
from bot.present.art.parts.cards import LARGE, MEDIUM, card_sprite
from bot.present.art.parts.fan import put_fan
from bot.present.art.parts.plaques import BLACK, GILT, NAVY, pill, put_ribbon
from bot.present.art.parts.rail import CREAM_INLAY
from bot.present.art.parts.shoe import shoe_sprite
from bot.present.house_rules import key_rules_line
from bot.present.language import Language

_COUNTING_LAYOUT = solo.LAYOUT._replace(arc=58, bands=())
_COUNTING_RIBBON_Y = 50
_CARDS = Area(20, 100, 600, 300)
_MOST_IN_A_ROW = 5
_GAP = 8
_MOST_DECKS = 8


def question_png(position: Position, language: Language, true_count: int | None = None) -> bytes:
    return question_scene(position, language, true_count).png()


def running_count_png(cards: Sequence[Card], language: Language) -> bytes:
    return running_count_scene(cards, language).png()


def true_count_png(decks_left: float, language: Language) -> bytes:
    return true_count_scene(decks_left, language).png()


def question_scene(position: Position, language: Language, true_count: int | None = None) -> Scene:
    scene = felt.empty_table(solo.LAYOUT)
    if position.mode.game.has_blackjack:
        _put_on_rail(scene, key_rules_line(position.rules, language))
    for words, area in ((language.say("DEALER"), solo.DEALER_CARDS), (language.say("YOU"), solo.HAND)):
        scene.print_on_felt(label(words, TEXT, felt.CREAM_PRINT, room=solo.COLUMN), solo.LEFT, area.middle)
    put_fan(scene, (position.up, None), solo.DEALER_CARDS, language)
    if position.insurance:
        put_ribbon(scene, solo.RIBBON_Y, NAVY, language.say("INSURANCE?"), mark=Mark.SHIELD)
    else:
        put_ribbon(scene, solo.RIBBON_Y, NAVY, language.say("YOUR MOVE?"))
    put_fan(scene, position.cards, solo.HAND, language)
    hand = Hand(position.cards, 0, *count(position.cards, soft_aces=position.mode.game.soft_aces))
    total = pill(results.total_words(hand, language), LARGE_TEXT, GILT, room=solo.HAND.width)
    scene.put(total, solo.HAND.centre, solo.TOTAL_Y)
    if true_count is not None:
        _put_true_count(scene, true_count, language)
    if position.hands > 1:
        split = pill(language.say("AFTER SPLIT"), SMALL_TEXT, BLACK, room=solo.COLUMN)
        scene.put(split, solo.RIGHT, solo.HAND.middle)
    return scene


def running_count_scene(cards: Sequence[Card], language: Language) -> Scene:
    """The cards to count."""
    scene = _counting_table(language.say("RUNNING COUNT?"), language)
    _spread(scene, cards, _CARDS)
    return scene


def true_count_scene(decks_left: float, language: Language) -> Scene:
    """The shoe, with the decks to divide by."""
    scene = _counting_table(language.say("TRUE COUNT?"), language)
    scene.put(shoe_sprite(decks_left / _MOST_DECKS, zoom=3), _CARDS.centre, 208)
    words = label(_decks_words(decks_left, language), HEADING, felt.CREAM_PRINT, room=_CARDS.width)
    scene.print_on_felt(words, _CARDS.centre, 340)
    return scene


def _counting_table(question: str, language: Language) -> Scene:
    scene = felt.empty_table(_COUNTING_LAYOUT)
    _put_on_rail(scene, language.say("Hi-Lo count"))
    put_ribbon(scene, _COUNTING_RIBBON_Y, NAVY, question)
    return scene


def _put_true_count(scene: Scene, true_count: int, language: Language) -> None:
    words = label(language.say("TRUE COUNT"), SMALL_TEXT, felt.CREAM_PRINT, room=solo.COLUMN)
    scene.print_on_felt(words, solo.RIGHT, solo.HAND.middle - 36)
    number = pill(terms.signed_count(true_count), HEADING, BLACK, room=solo.COLUMN)
    scene.put(number, solo.RIGHT, solo.HAND.middle + 16)


def _put_on_rail(scene: Scene, words: str) -> None:
    scene.put(label(words, TEXT, CREAM_INLAY, room=solo.WIDTH - 40), solo.WIDTH // 2, solo.RAIL_Y)


def _spread(scene: Scene, cards: Sequence[Card], area: Area) -> None:
    """In even rows, with no card over another."""
    rows = math.ceil(len(cards) / _MOST_IN_A_ROW)
    in_row = math.ceil(len(cards) / rows)
    size = LARGE if rows * (LARGE.height + _GAP) - _GAP <= area.height else MEDIUM
    step, drop = size.width + _GAP, size.height + _GAP
    for row in range(rows):
        shown = cards[row * in_row : (row + 1) * in_row]
        first_x, y = area.centre - step * (len(shown) - 1) // 2, area.middle + drop * (2 * row - rows + 1) // 2
        for place, card in enumerate(shown):
            scene.put(card_sprite(card, size), first_x + step * place, y)


def _decks_words(decks: float, language: Language) -> str:
    if decks == int(decks):
        return language.plural("{count} DECK LEFT", "{count} DECKS LEFT", int(decks))
    return language.say("{decks} DECKS LEFT", decks=language.chips(round(decks * 10)))  # It writes any tenths.
