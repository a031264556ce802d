"""/blackjack start: a hand of one's own, and the buttons under its result."""

from collections.abc import Callable

from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.core import Mode
from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import Field, Item, Rows, button, form, placeholder, rows
from bot.discord_ui.game_buttons import game_buttons
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present.amounts import in_plain_digits
from bot.present.labels import bet_range, labels
from bot.present.language import Language
from bot.service.game import solo
from bot.service.game.solo import DealRequest
from bot.service.refusals import Refusal
from bot.service.views import Offer, Play, SoloHandView, SoloResultView, View
from cogs.blackjack.bets import GameName, suggest_bets
from cogs.blackjack.history import review
from cogs.blackjack.turn import insurance_row, move_rows
from cogs.descriptions import TEXT


class SoloCommands(commands.Cog):
    """The command that deals a solo hand."""

    @app_commands.command(description=TEXT["start"])
    @app_commands.describe(
        bet=TEXT["start.bet"],
        mode=TEXT["start.mode"],
        limit=TEXT["start.limit"],
        private=TEXT["start.private"],
        seed=TEXT["start.seed"],
    )
    @app_commands.autocomplete(bet=suggest_bets)
    async def start(
        self,
        interaction: Interaction,
        bet: str | None = None,
        mode: GameName | None = None,
        limit: app_commands.Range[int, 2, 20] | None = None,
        private: bool | None = None,
        seed: app_commands.Range[int, 0, 999_999_999_999_999] | None = None,
    ) -> None:
        """Deal a hand, or show the open one again, as privately as before."""
        async with answering(interaction, private=bool(private)) as reply:
            bet = bet and in_plain_digits(bet, reply.language)
            answer = await reply.write(
                solo.start, DealRequest(bet, Mode(mode) if mode else None, limit, seed, bool(private))
            )
            if isinstance(answer, Refusal):
                raise answer
            if private is None and answer.view.address.private:
                reply.keep_private()
            await reply.game(answer)


@action("again-for")
async def deal_again(reply: Reply, round_id: int, bet: int, limit: int) -> None:
    """Deal again, for the bet and the limit that the result names. A limit of 0 is none."""
    await reply.game(await reply.write(solo.deal_again, round_id, bet, limit or None))


@action("stake")
async def step_bet(reply: Reply, round_id: int, bet: int, limit: int) -> None:
    """Bet less or Bet more: put another bet on Deal again."""
    await reply.game(await reply.write(solo.choose_stake, round_id, str(bet), str(limit)))


@action("stake-ask")
async def ask_bet(reply: Reply, round_id: int, bet: int, limit: int) -> None:
    """Change bet: open its form."""
    settings, mode = await reply.read(solo.terms_of, round_id)
    words = labels(reply.language)
    fields = {"bet": Field(words.bet_field, bet_range(settings, reply.language), str(bet))}
    if limit or mode.game.asks_limit:
        fields["limit"] = Field(
            words.optional_limit_field, words.limit_range, str(limit) if limit else None, required=False
        )
    await reply.form(form(words.change_bet, set_bet.id(round_id), fields))


@action("stake-form")
async def set_bet(reply: Reply, round_id: int) -> None:
    """The form of Change bet."""
    await reply.game(await reply.write(solo.choose_stake, round_id, reply.typed_bet(), reply.typed.get("limit", "")))


@action("daily")
async def collect_daily(reply: Reply, round_id: int) -> None:
    """Daily chips, under the result of a player who is short."""
    reply.keep_private()
    await reply.game(await reply.write(solo.collect_daily, round_id))


@game_buttons.register
def _hand_buttons(view: SoloHandView, language: Language) -> Rows:
    return open_hand_rows(view, view.play, language)


@game_buttons.register
def _result_buttons(view: SoloResultView, language: Language) -> Rows:
    words, play, offer, limit = labels(language), view.play, view.offer, view.offer.limit or 0
    deal = [
        button(words.deal_again, deal_again.id(play.id, offer.bet, limit), style=ButtonStyle.primary),
        button(words.change_bet, ask_bet.id(play.id, offer.bet, limit)),
    ]
    steps = bet_steps(offer, language, lambda bet: step_bet.id(play.id, bet, limit))
    *moves, harmless = move_rows(view, None, language)
    if offer.daily_now:
        harmless = [button(words.daily, collect_daily.id(play.id), style=ButtonStyle.success)]
    return result_rows(play, moves, [*harmless, button(words.review, review.id(play.id))], deal, steps)


def open_hand_rows(view: View, play: Play, language: Language) -> Rows:
    """The buttons of a hand that one player is playing alone."""
    words = labels(language)
    deal = [placeholder(words.deal_again, "again"), placeholder(words.change_bet, "bet")]
    steps = [placeholder(words.bet_less, "less"), placeholder(words.bet_more, "more")]
    return rows(*move_rows(view, play, language), deal, insurance_row(play, language) or steps)


def bet_steps(offer: Offer, language: Language, id_of_bet: Callable[[int], str]) -> list[Item]:
    """Bet less and Bet more."""
    words = labels(language)
    return [
        button(words.bet_less, id_of_bet(offer.less)) if offer.less else placeholder(words.bet_less, "less"),
        button(words.bet_more, id_of_bet(offer.more)) if offer.more else placeholder(words.bet_more, "more"),
    ]


def result_rows(play: Play | None, moves: Rows, harmless: list[Item], deal: list[Item], steps: list[Item]) -> Rows:
    """A result's rows, in an order that puts nothing costly under the button that was last pressed."""
    if play and play.step == 1 and play.round.seats[0].insured is not None:  # Insurance was the last press.
        return rows(*moves, steps, deal, harmless)
    return rows(*moves, harmless, deal, steps)
