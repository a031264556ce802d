"""Drawing the common sprites at start-up, so that the first players do not wait for them."""

from bot.core import FairShoe, deal, limit_move, step
from bot.core.cards import DECK
from bot.present.art.parts.cards import LARGE, card_sprite
from bot.present.art.solo import solo_scene
from bot.present.language import ENGLISH


def warm_up() -> None:
    """Only what an ordinary solo hand needs, since a quiet bot keeps it all in memory."""
    for card in (*DECK, None):
        card_sprite(card, LARGE)
    for number, bet in enumerate((10, 25, 50, 100, 250, 500, 1_000) * 3):
        state = deal([bet], FairShoe(bytes([number])))
        solo_scene(state.view(), "", 12_345_678, state.events, ENGLISH)
        while not state.finished:
            state, story = step(state, limit_move(state, 15))
            solo_scene(state.view(), "", 12_345_678, story, ENGLISH)
