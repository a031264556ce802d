"""A game's buttons, laid out so that a stray second tap costs nothing.

Every screen of a game has the same rows, each narrow enough not to wrap on a phone, and a button keeps its place
whether or not it can be used. Only insurance borrows a row, and that row holds nothing costly on the next screen.

    solo                                        table
    Hit | Stay | Double                         Hit | Stay | Double
    Split | Surrender | Hint or Review          Split | Surrender | Hint
    Deal again | Change bet                     Join | Change bet | Deal
    Bet less | Bet more, or insurance           Leave | Review, or insurance
"""

from collections.abc import Collection
from functools import lru_cache

from discord import ButtonStyle

from bot.core import Move, Phase
from bot.core.rules import INSURANCE_MOVES
from bot.discord_ui.controls import Item, Rows, button, rows
from bot.present import terms
from bot.present.labels import labels
from bot.present.language import Language
from bot.service.turns import INSURANCE_STEP
from bot.service.views import (
    ClosedTableView,
    EntrantView,
    LobbyView,
    Play,
    SoloHandView,
    SoloResultView,
    Stage,
    TableRoundView,
    TournamentView,
    View,
)

MOVE_ROWS = ((Move.HIT, Move.STAY, Move.DOUBLE), (Move.SPLIT, Move.SURRENDER))
_STYLES = {Move.HIT: ButtonStyle.primary, Move.STAY: ButtonStyle.success, Move.DECLINE: ButtonStyle.primary}


def game_buttons(view: View, language: Language) -> Rows:
    match view:
        case SoloHandView():
            return _solo_hand(view, view.play, language)
        case SoloResultView():
            return _solo_result(view, language)
        case TableRoundView():
            return _table_round(view, language)
        case LobbyView():
            return _lobby(view, language)
        case ClosedTableView():
            return rows()
        case TournamentView():
            return _tournament(view, language)
        case EntrantView():
            return _entrant(view, language)


def question_buttons(offered: Collection[Move], language: Language, *id_parts: object) -> Rows:
    """For a drill or the challenge. No move has a colour, which would hint at it."""
    return rows(
        *(
            [button(terms.move(move, language), *id_parts, move, enabled=move in offered) for move in row]
            for row in MOVE_ROWS
        )
    )


def _solo_hand(view: View, play: Play, language: Language) -> Rows:
    words = labels(language)
    moves = _move_rows(view, play, language)
    moves[-1] += _hint(view, play, language)
    deal = [_off(words.deal_again, "again"), _off(words.change_bet, "bet")]
    steps = _insurance(play, language) or [_off(words.bet_less, "less"), _off(words.bet_more, "more")]
    return rows(*moves, deal, steps)


def _solo_result(view: SoloResultView, language: Language) -> Rows:
    words, play, offer = labels(language), view.play, view.offer
    player, limit = play.players[0], offer.limit or 0
    again = (
        ("again", play.id)
        if (offer.bet, offer.limit) == (player.bet, player.limit)
        else ("again-for", play.id, offer.bet, limit)
    )
    deal = [
        button(words.deal_again, *again, style=ButtonStyle.primary),
        button(words.change_bet, "stake-ask", play.id, offer.bet, limit),
    ]
    steps = [
        button(words.bet_less, "stake", play.id, offer.less, limit) if offer.less else _off(words.bet_less, "less"),
        button(words.bet_more, "stake", play.id, offer.more, limit) if offer.more else _off(words.bet_more, "more"),
    ]
    *moves, harmless = _move_rows(view, None, language)
    if offer.daily_now:
        harmless = [button(words.daily, "daily", play.id, style=ButtonStyle.success)]
    harmless.append(button(words.review, "review", play.id))
    return _result_rows(play, moves, harmless, deal, steps)


def _result_rows(
    play: Play | None, moves: list[list[Item]], harmless: list[Item], deal: list[Item], steps: list[Item]
) -> Rows:
    if play and play.step == 1 and play.round.seats[0].insured is not None:  # Insurance was the last press.
        return rows(*moves, steps, deal, harmless)
    return rows(*moves, harmless, deal, steps)


def _tournament(view: TournamentView, language: Language) -> Rows:
    words = labels(language)
    match view.stage:
        case Stage.SIGN_UP:
            return rows(
                [
                    button(words.enter, "t-enter", view.id, style=ButtonStyle.primary),
                    button(words.withdraw, "t-withdraw", view.id),
                    button(words.start, "t-start", view.id, style=ButtonStyle.success),
                ]
            )
        case Stage.PLAY:
            return rows([button(words.play, "t-play", view.id, style=ButtonStyle.success)])
        case Stage.OVER:
            return rows([button(words.own_result, "t-play", view.id)])
        case Stage.CALLED_OFF:
            return rows()


def _entrant(view: EntrantView, language: Language) -> Rows:
    words, play, offer, hand = labels(language), view.play, view.offer, (view.tournament, view.played)
    if play and not play.round.finished:
        return _solo_hand(view, play, language)
    review = button(words.review, "review", play.id) if play else _off(words.review, "review")
    if offer is None:
        return rows([review] if play else [])
    deal = [
        button(words.deal_again if play else words.deal, "t-deal", *hand, offer.bet, style=ButtonStyle.primary),
        button(words.change_bet, "t-bet-ask", *hand, offer.bet),
    ]
    steps = [
        button(words.bet_less, "t-bet", *hand, offer.less) if offer.less else _off(words.bet_less, "less"),
        button(words.bet_more, "t-bet", *hand, offer.more) if offer.more else _off(words.bet_more, "more"),
    ]
    *moves, harmless = _move_rows(view, None, language)
    return _result_rows(play, moves, [*harmless, review], deal, steps)


def _table_round(view: TableRoundView, language: Language) -> Rows:
    words, play = labels(language), view.play
    moves = _move_rows(view, play, language)
    moves[-1] += _hint(view, play, language)
    entering = [_off(words.join, "join"), _off(words.change_bet, "bet"), _off(words.deal, "deal")]
    return rows(
        *moves, entering, _insurance(play, language) or [_off(words.leave, "leave"), _off(words.review, "review")]
    )


def _lobby(view: LobbyView, language: Language) -> Rows:
    words, lobby, anyone = labels(language), (view.table, view.lobby), bool(view.seated)
    moves = _move_rows(view, None, language)
    if view.settings.hints:
        moves[-1].append(_off(words.hint, "hint"))
    entering = [
        button(words.join, "join", *lobby, style=ButtonStyle.primary),
        button(words.change_bet, "bet", *lobby),
        button(words.deal, "deal", *lobby, style=ButtonStyle.success, enabled=anyone),
    ]
    review = button(words.review, "review", view.last.id) if view.last else _off(words.review, "review")
    return rows(*moves, entering, [button(words.leave, "leave", *lobby, enabled=anyone), review])


def _move_rows(view: View, play: Play | None, language: Language) -> list[list[Item]]:
    """Without a `play`, all are disabled."""
    game = view.mode.game
    found = [[_move(move, play, language) for move in row if move in game.moves] for row in MOVE_ROWS]
    if game.asks_limit:
        label = labels(language).set_limit
        found[-1].append(button(label, "limit", *_turn(play)) if play else _off(label, "limit"))
    return [row for row in found if row]


def _move(move: Move, play: Play | None, language: Language) -> Item:
    label = terms.move(move, language)
    if play is None:
        return _off(label, move)
    return button(
        label, "move", *_turn(play), move, style=_STYLES.get(move, ButtonStyle.secondary), enabled=move in play.moves
    )


def _insurance(play: Play, language: Language) -> list[Item]:
    return [_move(move, play, language) for move in INSURANCE_MOVES] if play.round.phase is Phase.INSURANCE else []


def _hint(view: View, play: Play, language: Language) -> list[Item]:
    return [button(labels(language).hint, "hint", *_turn(play))] if view.settings.hints else []


def _turn(play: Play) -> tuple[int, int]:
    return play.id, INSURANCE_STEP if play.round.phase is Phase.INSURANCE else play.step


@lru_cache(maxsize=512)
def _off(label: str, name: str) -> Item:
    return button(label, "off", name, enabled=False)
