"""From a button, menu or form to its handler. The actions and their values are public: only ever add to them."""

from collections.abc import Awaitable, Callable

from bot.core import Move
from bot.discord_ui import ids, looking, managing, personal, playing
from bot.discord_ui.ids import Reader, number, page
from bot.discord_ui.inputs import custom_id
from bot.discord_ui.reply import Reply
from bot.service.context import Refusal
from bot.store.scores import Ranking, Span

ROUTES: dict[str, tuple[Callable[..., Awaitable[None]], tuple[Reader, ...]]] = {
    "move": (playing.move, (number, number, Move)),
    "hint": (playing.hint, (number, number)),
    "limit": (playing.ask_limit, (number, number)),
    "limit-form": (playing.set_limit, (number, number)),
    "again": (playing.deal_again, (number,)),
    "join": (playing.join, (number, number)),
    "leave": (playing.leave, (number, number)),
    "deal": (playing.deal, (number, number)),
    "bet": (playing.ask_bet, (number, number)),
    "bet-form": (playing.set_bet, (number, number)),
    "score": (looking.score, (number, Ranking, lambda text: Span(number(text)), page)),
    "history": (looking.recent_rounds, (page,)),
    "review": (looking.review, (number,)),
    "past": (looking.review, (number, page)),
    "ask-break": (personal.ask_break, (str,)),
    "break": (personal.take_break, (number, str)),
    "forget": (personal.forget, (number,)),
    "cancel": (personal.cancel, ()),
    "set": (managing.set_value, (str, str)),
    "pick": (managing.set_picked, (str,)),
    "edit": (managing.open_form, (str,)),
    "settings-form": (managing.set_typed, (str,)),
    "log": (managing.show_log, (page,)),
    "reset": (managing.reset_player, (number, number)),
    "season": (managing.new_season, (number,)),
}


async def route(reply: Reply) -> None:
    pressed = custom_id(reply.interaction)
    if (action := ids.action_of(pressed)) not in ROUTES:
        raise Refusal(ids.OUTDATED)
    handler, readers = ROUTES[action]
    await handler(reply, *ids.values_of(pressed, readers))
