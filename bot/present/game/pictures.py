"""From a game's view to its picture, with the alt text."""

from collections.abc import Callable
from functools import partial

from bot.core import Card
from bot.core.state import Hand
from bot.present import markup, terms
from bot.present.art.canvas.scene import Scene
from bot.present.art.lobby import lobby_scene
from bot.present.art.parts.shoe import ShoeLevel
from bot.present.art.solo import before_deal_scene, solo_scene
from bot.present.art.table import table_scene
from bot.present.game.duel_page import duel_picture_scene
from bot.present.game.entrant_result import has_result, result_picture
from bot.present.game.tournament_page import tournament_picture
from bot.present.language import Language
from bot.present.page import LONGEST_ALT, Picture, sentences
from bot.service.views import (
    ClosedTableView,
    DuelView,
    EntrantView,
    LobbyView,
    Play,
    PracticeView,
    SoloHandView,
    SoloResultView,
    TournamentView,
    View,
)


def game_picture(view: View, language: Language) -> Picture | None:
    if isinstance(view, DuelView):
        if (duel := duel_picture_scene(view, language.drawn)) is None:
            return None
        return Picture(duel.png(), _describe(view.play, language) if view.play else language.say("A blackjack table."))
    if isinstance(view, TournamentView):
        return tournament_picture(view, language)
    if isinstance(view, EntrantView) and has_result(view):
        return result_picture(view, language)
    play = view.last if isinstance(view, LobbyView | ClosedTableView) else view.play
    if play:
        return Picture(_round_scene(view, play, language.drawn).png(), _describe(play, language))
    if isinstance(view, PracticeView):
        bet = view.offer.bet if view.offer else 0
        scene = before_deal_scene(view.name, view.stack_tenths, bet, 0, language.drawn, view.style)
        return Picture(scene.png(), language.say("A blackjack table."))
    if isinstance(view, EntrantView):
        if view.offer is None:
            return None
        own = view.own
        scene = before_deal_scene(
            own.name, own.stack_tenths, view.offer.bet, own.place or 0, language.drawn, view.style
        )
        return Picture(scene.png(), language.say("A blackjack table."))
    seated = [(player.name, player.bet) for player in view.joined] if isinstance(view, LobbyView) else []
    scene = lobby_scene(
        view.mode, view.settings.rules, seated, language.drawn, closed=isinstance(view, ClosedTableView)
    )
    alt = language.plural(
        "A blackjack table with {count} seat taken.", "A blackjack table with {count} seats taken.", len(seated)
    )
    return Picture(scene.png(), alt)


def _round_scene(view: View, play: Play, language: Language) -> Scene:
    shoe = None
    if state := play.shoe:
        shoe = ShoeLevel(state.left, state.size, state.cut, shuffled=state.shuffle is not None)
    player = play.players[0]
    own_hand = partial(solo_scene, play.round, player.name, player.chips_tenths, play.story, language, style=play.style)
    if isinstance(view, EntrantView):
        return own_hand(place=view.own.place or 0)
    if isinstance(view, PracticeView):
        return own_hand(shoe=shoe, place=0)
    if isinstance(view, SoloHandView | SoloResultView):
        return own_hand(shoe=shoe)
    return table_scene(play.round, [player.name for player in play.players], play.story, language, shoe=shoe)


def _describe(play: Play, language: Language) -> str:
    """The alt text: with the cards' names while those fit, then their ranks, and then totals alone."""
    ways: list[Callable[[Card], str]] = [
        lambda card: terms.card_name(card, language),
        lambda card: card.rank,
        lambda _: "",
    ]
    for name_card in ways:
        if markup.length(text := _description(play, name_card, language)) <= LONGEST_ALT:
            return text
    return text[: LONGEST_ALT // 2]


def _description(play: Play, name_card: Callable[[Card], str], language: Language) -> str:
    say, view = language.say, play.round

    def describe(hand: Hand) -> str:
        parts = [*map(name_card, hand.cards), say("total {total}", total=hand.total)]
        if hand.outcome:
            parts.append(terms.outcome(hand.outcome, language))
        return ", ".join(filter(None, parts))

    dealer = ", ".join(name_card(card) or card.rank for card in view.dealer)
    if view.finished:
        lines = [say("Dealer: {cards}, total {total}.", cards=dealer, total=view.dealer_total)]
    else:
        lines = [say("Dealer: {cards}, and a hidden card.", cards=dealer)]
    for number, seat in enumerate(view.seats, 1):
        held = "; ".join(map(describe, seat.hands))
        lines.append(
            say("Seat {number}: {hands}.", number=number, hands=held)
            if len(view.seats) > 1
            else say("Player: {hands}.", hands=held)
        )
    return sentences(say("A blackjack table."), *lines)
