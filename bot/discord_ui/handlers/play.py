"""Handlers for a solo hand, and for a turn at any game."""

from bot.coach.advice import advise
from bot.core import Move
from bot.discord_ui.controls import Field, form
from bot.discord_ui.inputs import typed
from bot.discord_ui.reply import Reply
from bot.present import account
from bot.present.amounts import in_plain_digits
from bot.present.hint import hint_page
from bot.present.labels import bet_range, labels
from bot.service import solo, turns
from bot.service.context import Answer
from bot.service.refusals import Refusal
from bot.service.solo import Wish


async def start(reply: Reply, wish: Wish, private: bool | None = None) -> None:
    """With `private` left out, an open hand is shown again as it was dealt."""
    if private:
        reply.keep_private()
    bet = wish.bet and in_plain_digits(wish.bet, reply.language)
    answer = await reply.write(solo.start, wish._replace(bet=bet, private=bool(private)))
    if isinstance(answer, Refusal):
        raise answer
    if private is None and answer.view.address.private:
        reply.keep_private()
    await reply.game(answer)


async def deal_again(reply: Reply, round_id: int) -> None:
    await reply.game(await reply.write(solo.deal_again, round_id))


async def deal_again_for(reply: Reply, round_id: int, bet: int, limit: int) -> None:
    await reply.game(await reply.write(solo.deal_again, round_id, (bet, limit or None)))


async def step_stake(reply: Reply, round_id: int, bet: int, limit: int) -> None:
    await reply.game(await reply.write(solo.choose_stake, round_id, str(bet), str(limit)))


async def ask_stake(reply: Reply, round_id: int, bet: int, limit: int) -> None:
    settings, mode = await reply.read(solo.terms_of, round_id)
    words = labels(reply.language)
    fields = {"bet": Field(words.bet_field, bet_range(settings, reply.language), str(bet))}
    if limit or mode.game.asks_limit:
        fields["limit"] = Field(
            words.optional_limit_field, words.limit_range, str(limit) if limit else None, required=False
        )
    await reply.form(form(words.change_bet, ("stake-form", round_id), fields))


async def set_stake(reply: Reply, round_id: int) -> None:
    values = typed(reply.interaction)
    await reply.game(await reply.write(solo.choose_stake, round_id, reply.typed_bet(), values.get("limit", "")))


async def collect_daily(reply: Reply, round_id: int) -> None:
    reply.keep_private()
    answer, collected = await reply.write(solo.collect_daily, round_id)
    await reply.game(answer)
    if collected:
        await reply.page(account.daily_page(collected, reply.language))


async def move(reply: Reply, round_id: int, step: int, chosen: Move) -> None:
    await reply.game(await reply.write(turns.move, round_id, step, chosen))


async def hint(reply: Reply, round_id: int, step: int) -> None:
    reply.keep_private()
    asked = await reply.write(turns.ask_hint, round_id, step)
    if isinstance(asked, Answer):
        await reply.game(asked)
        return
    advice = await reply.services.coach.think(advise, asked.position, asked.moves)
    await reply.page(hint_page(advice, asked.bet, asked.settings, reply.language))


async def ask_limit(reply: Reply, round_id: int, step: int) -> None:
    if outdated := await reply.write(turns.check, round_id, step):
        await reply.game(outdated)
        return
    words = labels(reply.language)
    await reply.form(
        form(words.limit_title, ("limit-form", round_id, step), {"limit": Field(words.limit_field, words.limit_range)})
    )


async def set_limit(reply: Reply, round_id: int, step: int) -> None:
    await reply.game(await reply.write(turns.set_limit, round_id, step, typed(reply.interaction).get("limit", "")))
