"""Taking a turn, in any game: the moves, Hint and Set limit.

Every screen of a game has the same rows, each narrow enough not to wrap on a phone, and a button keeps its place
whether or not it can be used. Only insurance borrows a row, and that row holds nothing costly on the next screen.
"""

from collections.abc import Callable, Collection

from discord import ButtonStyle

from bot.coach.advice import advise
from bot.core import Move, Phase
from bot.core.rules import INSURANCE_MOVES
from bot.discord_ui.controls import Field, Item, Rows, button, form, placeholder, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present import terms
from bot.present.labels import labels
from bot.present.language import Language
from bot.present.learning.hint import hint_page
from bot.service.context import Answer
from bot.service.game import turns
from bot.service.game.turns import INSURANCE_STEP
from bot.service.views import Play, View

MOVE_ROWS = ((Move.HIT, Move.STAY, Move.DOUBLE), (Move.SPLIT, Move.SURRENDER))
_STYLES = {Move.HIT: ButtonStyle.primary, Move.STAY: ButtonStyle.success, Move.DECLINE: ButtonStyle.primary}


@action("move")
async def move(reply: Reply, round_id: int, step: int, chosen: Move) -> None:
    """Hit, Stay or any other move. `step` counts the decisions so far, so that a stale press changes nothing."""
    await reply.game(await reply.write(turns.move, round_id, step, chosen))


@action("hint")
async def hint(reply: Reply, round_id: int, step: int) -> None:
    """Hint: the best move, in private."""
    reply.keep_private()
    asked = await reply.write(turns.ask_hint, round_id, step)
    if isinstance(asked, Answer):
        await reply.game(asked)
        return
    advice = await reply.services.worker.run(advise, asked.position, asked.moves)
    await reply.page(hint_page(advice, asked.bet, asked.settings, reply.language))


@action("limit")
async def ask_limit(reply: Reply, round_id: int, step: int) -> None:
    """Set limit: open its form."""
    if outdated := await reply.write(turns.check, round_id, step):
        await reply.game(outdated)
        return
    words = labels(reply.language)
    fields = {"limit": Field(words.limit_field, words.limit_range)}
    await reply.form(form(words.limit_title, set_limit.id(round_id, step), fields))


@action("limit-form")
async def set_limit(reply: Reply, round_id: int, step: int) -> None:
    """The form of Set limit: let the hand play itself."""
    await reply.game(await reply.write(turns.set_limit, round_id, step, reply.typed.get("limit", "")))


def move_rows(view: View, play: Play | None, language: Language) -> Rows:
    """The game's moves, and Hint. Without a `play`, the moves only hold their places."""
    game, words = view.mode.game, labels(language)
    found = [[_move_button(each, play, language) for each in row if each in game.moves] for row in MOVE_ROWS]
    if game.asks_limit:
        found[-1].append(
            button(words.set_limit, ask_limit.id(*_turn(play))) if play else placeholder(words.set_limit, "limit")
        )
    found = rows(*found)
    if play and view.settings.hints:
        found[-1].append(button(words.hint, hint.id(*_turn(play))))
    return found


def insurance_row(play: Play, language: Language) -> list[Item]:
    """The two answers, while insurance is on offer."""
    offered = INSURANCE_MOVES if play.round.phase is Phase.INSURANCE else ()
    return [_move_button(each, play, language) for each in offered]


def question_rows(offered: Collection[Move], language: Language, id_of_move: Callable[[Move], str]) -> Rows:
    """The moves as answers to a drill or the challenge. None has a colour, which would hint at it."""
    return [
        [button(terms.move(each, language), id_of_move(each), enabled=each in offered) for each in row]
        for row in MOVE_ROWS
    ]


def _move_button(chosen: Move, play: Play | None, language: Language) -> Item:
    label = terms.move(chosen, language)
    if play is None:
        return placeholder(label, chosen)
    style = _STYLES.get(chosen, ButtonStyle.secondary)
    return button(label, move.id(*_turn(play), chosen), style=style, enabled=chosen in play.moves)


def _turn(play: Play) -> tuple[int, int]:
    return play.id, INSURANCE_STEP if play.round.phase is Phase.INSURANCE else play.step
