"""From a game's view to its text."""

from bot.present.badge_words import shared_badge_lines, with_lines
from bot.present.game import solo_page, table_page
from bot.present.game.duel_page import duel_page
from bot.present.game.entrant_page import entrant_page
from bot.present.game.practice_page import practice_page
from bot.present.game.tournament_page import tournament_page
from bot.present.language import Language
from bot.present.page import Page
from bot.service.views import (
    ClosedTableView,
    DuelView,
    EntrantView,
    LobbyView,
    PracticeView,
    SoloHandView,
    SoloResultView,
    TableRoundView,
    TournamentView,
    View,
    play_of,
)


def game_page(view: View, now: float, language: Language) -> Page:
    """The text for any game's view. A clock that has yet to start is shown as starting `now`."""
    page, play = _page(view, now, language), play_of(view)
    has_badges_already = isinstance(view, LobbyView | ClosedTableView)  # Right under the result.
    if play and any(play.badges.values()) and not has_badges_already:
        return with_lines(page, shared_badge_lines(play.badges, [each.name for each in play.players], language))
    return page


def _page(view: View, now: float, language: Language) -> Page:
    match view:
        case SoloHandView():
            return solo_page.hand_page(view, now, language)
        case SoloResultView():
            return solo_page.result_page(view, language)
        case PracticeView():
            return practice_page(view, language)
        case TableRoundView():
            return table_page.round_page(view, now, language)
        case LobbyView():
            return table_page.lobby_page(view, now, language)
        case ClosedTableView():
            return table_page.closed_page(view, language)
        case DuelView():
            return duel_page(view, now, language)
        case TournamentView():
            return tournament_page(view, now, language)
        case EntrantView():
            return entrant_page(view, now, language)
