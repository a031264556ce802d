"""From a button, menu or form to its handler. The actions and their values are public: only ever add to them."""

from collections.abc import Awaitable, Callable

from bot.core import Move
from bot.discord_ui import ids
from bot.discord_ui.handlers import (
    account,
    admin,
    balance_import,
    challenge,
    info,
    play,
    settings,
    table,
    teaching,
    tournament,
)
from bot.discord_ui.ids import Reader, number, page
from bot.discord_ui.inputs import custom_id
from bot.discord_ui.reply import Reply
from bot.service.refusals import OutdatedButton
from bot.store.scores import Ranking, Span

ROUTES: dict[str, tuple[Callable[..., Awaitable[None]], tuple[Reader, ...]]] = {
    "move": (play.move, (number, number, Move)),
    "hint": (play.hint, (number, number)),
    "limit": (play.ask_limit, (number, number)),
    "limit-form": (play.set_limit, (number, number)),
    "again": (play.deal_again, (number,)),
    "again-for": (play.deal_again_for, (number, number, number)),
    "stake": (play.step_stake, (number, number, number)),
    "stake-ask": (play.ask_stake, (number, number, number)),
    "stake-form": (play.set_stake, (number,)),
    "daily": (play.collect_daily, (number,)),
    "join": (table.join, (number, number)),
    "leave": (table.leave, (number, number)),
    "deal": (table.deal, (number, number)),
    "bet": (table.ask_bet, (number, number)),
    "bet-form": (table.set_bet, (number, number)),
    "t-enter": (tournament.enter, (number,)),
    "t-withdraw": (tournament.withdraw, (number,)),
    "t-start": (tournament.start, (number,)),
    "t-play": (tournament.play, (number,)),
    "t-deal": (tournament.deal, (number, number, number)),
    "t-bet": (tournament.step_bet, (number, number, number)),
    "t-bet-ask": (tournament.ask_bet, (number, number, number)),
    "t-bet-form": (tournament.set_bet, (number, number)),
    "challenge": (challenge.answer, (number, number, Move)),
    "share": (challenge.share, (number,)),
    "champions": (info.show_champions, (page,)),
    "score": (info.score, (number, Ranking, lambda text: Span(number(text)), page)),
    "history": (info.recent_rounds, (page,)),
    "review": (info.review, (number,)),
    "past": (info.review, (number, page)),
    "proof": (info.proof, (number, page)),
    "chart": (teaching.chart, (str, str)),
    "drill": (teaching.answer, (number, str)),
    "ask-break": (account.ask_break, (str,)),
    "break": (account.take_break, (number, str)),
    "forget": (account.forget, (number,)),
    "cancel": (account.cancel, ()),
    "panel": (settings.show, (str,)),
    "set": (settings.set_value, (str, str)),
    "pick": (settings.set_picked, (str,)),
    "edit": (settings.open_form, (str,)),
    "settings-form": (settings.set_typed, (str,)),
    "log": (admin.show_log, (page,)),
    "import": (balance_import.confirm, (number,)),
    "import-cancel": (balance_import.cancel, (number,)),
    "close": (admin.close, (number, number)),
    "reset": (admin.reset_player, (number, number)),
    "season": (admin.new_season, (number,)),
}


async def route(reply: Reply) -> None:
    pressed = custom_id(reply.interaction)
    if (action := ids.action_of(pressed)) not in ROUTES:
        raise OutdatedButton
    handler, readers = ROUTES[action]
    await handler(reply, *ids.values_of(pressed, readers))
