"""Taking a turn, in any game: the moves, Hint and Set limit.

A hand has two rows of buttons, and only those that work. The second row begins with a harmless one, since that is
where Deal stands on a result, and a slow second tap may land on it.
"""

from collections.abc import Callable, Collection
from functools import partial

from discord import ButtonStyle

from bot.coach.advice import advise
from bot.core import Move, Phase
from bot.core.rules import INSURANCE_MOVES
from bot.discord_ui.controls import Field, Item, Rows, button, form, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present import terms
from bot.present.labels import labels
from bot.present.language import Language
from bot.present.learning.hint import figures_page, hint_page
from bot.service.context import Answer
from bot.service.game import hints, turns
from bot.service.game.turns import INSURANCE_STEP
from bot.service.views import Play
from cogs.blackjack.rules import show_contest_rules, show_rules

MOVE_ROWS = ((Move.HIT, Move.STAY, Move.DOUBLE), (Move.SPLIT, Move.SURRENDER))
_STYLES = {Move.HIT: ButtonStyle.primary, Move.STAY: ButtonStyle.success, Move.DECLINE: ButtonStyle.primary}


@action("move", single_tap=True)
async def move(reply: Reply, round_id: int, step: int, chosen: Move) -> None:
    """Hit, Stay or any other move. `step` counts the decisions so far, so that a stale press changes nothing."""
    await reply.game(await reply.write(turns.move, round_id, step, chosen))


@action("hint")
async def hint(reply: Reply, round_id: int, step: int) -> None:
    """Hint: the best move, in private."""
    reply.keep_private()
    await give_hint(reply, await reply.write(hints.ask_hint, round_id, step), partial(show_figures.id, round_id, step))


@action("figures")
async def show_figures(reply: Reply, round_id: int, step: int, offered: str) -> None:
    """Why?, under a hint: what each move is worth. `offered` lists the moves that the player could afford."""
    reply.keep_private()
    await give_figures(reply, await reply.read(hints.recall_hint, round_id, step, moves_in(offered)))


@action("limit", single_tap=True)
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


async def give_hint(reply: Reply, asked: hints.HintRequest | Answer, id_of_figures: Callable[[str], str]) -> None:
    """Send the coach's hint. For a press that was out of date, show the game instead."""
    if isinstance(asked, Answer):
        await reply.game(asked)
        return
    advice = await reply.services.worker.run(advise, asked.position, asked.moves)
    why = button(labels(reply.language).why, id_of_figures(",".join(asked.moves)))
    await reply.page(hint_page(advice, reply.language), rows([why]))


async def give_figures(reply: Reply, asked: hints.HintRequest) -> None:
    """Put what each move is worth in place of a hint."""
    advice = await reply.services.worker.run(advise, asked.position, asked.moves)
    await reply.replace(figures_page(advice, asked.bet, asked.settings, reply.language))


def moves_in(offered: str) -> tuple[Move, ...]:
    """The moves that `give_hint` put on its button."""
    return tuple(each for each in Move if each in offered.split(","))


def move_rows(
    play: Play,
    language: Language,
    *,
    hints: bool,
    contest: int | None = None,
    id_of_move: Callable[[int, int, Move], str] = move.id,
    id_of_hint: Callable[[int, int], str] = hint.id,
) -> Rows:
    """The buttons of an open hand.

    Without `hints`, Rules takes Hint's place if there is a second row of moves. It shows the `contest`'s, if any.
    """
    words, turn = labels(language), _turn(play)

    def offered(moves: Collection[Move]) -> list[Item]:
        return [
            button(terms.move(each, language), id_of_move(*turn, each), style=_STYLES.get(each, ButtonStyle.secondary))
            for each in moves
            if each in play.moves
        ]

    first, second = offered((*INSURANCE_MOVES, *MOVE_ROWS[0])), offered(MOVE_ROWS[1])
    if hints:
        second.insert(0, button(words.hint, id_of_hint(*turn)))
    elif second:
        second.insert(0, button(words.rules, show_contest_rules.id(contest) if contest else show_rules.id()))
    if play.round.mode.game.asks_limit:
        second.append(button(words.set_limit, ask_limit.id(*turn)))
    return rows(first, second)


def question_rows(offered: Collection[Move], language: Language, id_of_move: Callable[[Move], str]) -> Rows:
    """The moves as answers to a drill or the challenge. None has a colour, which would hint at it."""
    return rows(
        *(
            [button(terms.move(each, language), id_of_move(each)) for each in row if each in offered]
            for row in (INSURANCE_MOVES, *MOVE_ROWS)
        )
    )


def _turn(play: Play) -> tuple[int, int]:
    return play.id, INSURANCE_STEP if play.round.phase is Phase.INSURANCE else play.step
