"""Drawing the common sprites at start-up, so that the first players do not wait for them."""

from collections.abc import Iterator

from bot.core import FairShoe, deal, limit_move, step
from bot.core.cards import DECK
from bot.present.art.cards import LARGE, MEDIUM, card_sprite
from bot.present.art.podium import Step, podium_png
from bot.present.art.scene import Scene
from bot.present.art.solo import BLACKJACK_TILT, solo_scene
from bot.present.language import ENGLISH


def warm_up() -> None:
    for card in (*DECK, None):
        card_sprite(card, LARGE)
    podium_png("", "", [Step(place, "", "0") for place in (1, 2, 3)], ENGLISH, celebrate=False)
    for number, bet in enumerate((10, 25, 50, 100, 250, 500, 1_000) * 3):
        list(_scenes(bet, bytes([number])))


def warm_up_further() -> Iterator[object]:
    """Draws one thing at a time: the strips of common hands, a blackjack's tilted cards, and a split's small ones."""
    for number in range(25):
        for scene in _scenes(10, bytes([number, 1])):
            yield scene.png()
    for card in DECK:
        if card.points in (1, 10):
            yield card_sprite(card, LARGE, BLACKJACK_TILT)
            yield card_sprite(card, LARGE, -BLACKJACK_TILT)
    for card in DECK:
        yield card_sprite(card, MEDIUM)


def _scenes(bet: int, secret: bytes) -> Iterator[Scene]:
    state = deal([bet], FairShoe(secret))
    yield solo_scene(state.view(), "", 12_345_678, state.events, ENGLISH)
    while not state.finished:
        state, story = step(state, limit_move(state, 15))
        yield solo_scene(state.view(), "", 12_345_678, story, ENGLISH)
