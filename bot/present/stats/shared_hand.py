"""A past hand as its player shares it: their own seat, without their balance or the coach's verdict."""

from dataclasses import replace

from bot.present import hands, terms
from bot.present.art.solo import solo_scene
from bot.present.headline import lead_of
from bot.present.language import Language
from bot.present.page import Page, Picture, Tone, paragraphs
from bot.present.stats.history import result_words
from bot.service.stats.history import PastRound
from bot.service.table_style import stored_style


def shared_hand_page(past: PastRound, language: Language) -> Page:
    """The cards and the result."""
    name = past.row.seats[past.seat].account.name
    lines = [
        hands.dealer_line(past.view, language),
        *hands.player_lines(past.view, past.seat, terms.name(name, language), language),
        result_words(past, language),
    ]
    title = language.say("{name} shared a hand", name=terms.plain_name(name, language))
    return Page(title, paragraphs(lines), tone=Tone.of(lead_of(past.view.seats[past.seat])))


def shared_hand_picture(past: PastRound, language: Language) -> Picture:
    """In the player's own style. A seat at a table is drawn by itself."""
    account, alone = past.row.seats[past.seat].account, replace(past.view, seats=(past.view.seats[past.seat],))
    style = stored_style(account.felt, account.card_back)
    scene = solo_scene(alone, account.name, None, (), language.drawn, style=style)
    return Picture(scene.png(), language.say("A blackjack table."))
