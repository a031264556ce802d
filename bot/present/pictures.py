"""The picture for a screen, with its alt text."""

import string

from bot.core import FairShoe, deal, limit_move, step
from bot.core.cards import DECK
from bot.core.state import RoundView
from bot.present import words
from bot.present.art.pieces import LARGE, card_sprite
from bot.present.art.scene import Scene
from bot.present.art.solo import solo_scene
from bot.present.art.table import lobby_scene, table_scene
from bot.present.page import Picture
from bot.service.views import Screen

_LONGEST_ALT = 1_024


def scene_of(screen: Screen) -> Scene:
    play = screen.shown_play
    if play is None:
        seated = [(player.name, player.bet) for player in screen.table.waiting] if screen.table else []
        return lobby_scene(screen.mode, screen.settings.rules, seated, closed=screen.session is None)
    if screen.table:
        return table_scene(play.round, [player.name for player in play.players])
    return solo_scene(play.round, play.players[0].name)


def game_picture(screen: Screen) -> Picture:
    if play := screen.shown_play:
        alt = _describe(play.round)
    else:
        alt = f"A blackjack table with {words.counted(len(screen.table.waiting) if screen.table else 0, 'seat')} taken."
    return Picture(scene_of(screen).png(), alt[:_LONGEST_ALT])


def warm_up() -> None:
    """Draw the common sprites now, so that the first players do not wait for them."""
    for card in (*DECK, None):
        card_sprite(card, LARGE)
    for number in range(40):
        state = deal([10 + 5 * number], FairShoe(bytes([number])))
        while not state.finished:
            solo_scene(state.view(), string.ascii_letters[number:] + string.digits).png()
            state, _ = step(state, limit_move(state, 15))
        solo_scene(state.view(), string.digits).png()


def _describe(view: RoundView) -> str:
    dealer = ", ".join(card.words for card in view.dealer)
    parts = [f"Dealer: {dealer}, " + (f"total {view.dealer_total}." if view.finished else "and a hidden card.")]
    solo = len(view.seats) == 1
    for number, seat in enumerate(view.seats, 1):
        hands = (
            ", ".join(
                [*(card.words for card in hand.cards if solo), f"total {hand.total}", *filter(None, [hand.outcome])]
            )
            for hand in seat.hands
        )
        parts.append(f"{'Player' if solo else f'Seat {number}'}: {'; '.join(hands)}.")
    return "A blackjack table. " + " ".join(parts)
