"""/blackjack start: a hand of one's own, and the buttons under its result."""

from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.core import Mode
from bot.core.rules import LIMITS
from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import Field, Rows, button, form, rows
from bot.discord_ui.game_buttons import game_buttons
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present.amounts import in_plain_digits
from bot.present.labels import bet_range, deal_label, labels
from bot.present.language import Language
from bot.service.game import solo
from bot.service.game.live_round import LARGEST_SEED
from bot.service.game.solo import DealRequest
from bot.service.refusals import Refusal
from bot.service.views import SoloHandView, SoloResultView
from cogs.blackjack.bets import GameName, bet_row, suggest_bets
from cogs.blackjack.history import review
from cogs.blackjack.turn import move_rows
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
        limit: app_commands.Range[int, LIMITS[0], LIMITS[-1]] | None = None,
        private: bool | None = None,
        seed: app_commands.Range[int, 0, LARGEST_SEED] | None = None,
    ) -> None:
        """Deal a hand, or show the open one again, as privately as before."""
        async with answering(interaction, private=bool(private)) as reply:
            bet = bet and in_plain_digits(bet, reply.language)
            await _start(reply, DealRequest(bet, Mode(mode) if mode else None, limit, seed, private))


@action("play", single_tap=True)
async def play(reply: Reply) -> None:
    """Play: what `/blackjack start` does, in a message of its own."""
    reply.leave_message()
    await _start(reply, DealRequest())


async def _start(reply: Reply, request: DealRequest) -> None:
    answer = await reply.write(solo.start, request)
    if isinstance(answer, Refusal):
        raise answer
    if request.private is None and answer.view.address.private:
        reply.keep_private()
    await reply.game(answer)


@action("again-for", single_tap=True)
async def deal_again(reply: Reply, round_id: int, bet: int, limit: int) -> None:
    """Deal: the next hand, for the bet and the limit that the result names. A limit of 0 is none."""
    await reply.game(await reply.write(solo.deal_again, round_id, bet, limit or None))


@action("stake")
async def step_bet(reply: Reply, round_id: int, bet: int, limit: int) -> None:
    """Less or More: put another bet on Deal."""
    await reply.game(await reply.write(solo.choose_stake, round_id, str(bet), str(limit)))


@action("stake-ask", single_tap=True)
async def ask_bet(reply: Reply, round_id: int, bet: int, limit: int) -> None:
    """Bet…: open its form."""
    settings, mode = await reply.read(solo.terms_of, round_id)
    words = labels(reply.language)
    fields = {"bet": Field(words.bet_field, bet_range(settings, reply.language), str(bet))}
    if limit or mode.game.asks_limit:
        fields["limit"] = Field(
            words.optional_limit_field, words.limit_range, str(limit) if limit else None, required=False
        )
    await reply.form(form(words.bet_field, set_bet.id(round_id), fields))


@action("stake-form")
async def set_bet(reply: Reply, round_id: int) -> None:
    """The form of Bet…."""
    await reply.game(await reply.write(solo.choose_stake, round_id, reply.typed_bet(), reply.typed.get("limit", "")))


@action("daily")
async def collect_daily(reply: Reply, round_id: int) -> None:
    """Daily chips, under the result of a player who has run out."""
    reply.keep_private()
    await reply.game(await reply.write(solo.collect_daily, round_id))


@game_buttons.register
def _hand_buttons(view: SoloHandView, language: Language) -> Rows:
    return move_rows(view.play, language, hints=view.settings.hints)


@game_buttons.register
def _result_buttons(view: SoloResultView, language: Language) -> Rows:
    words, last, offer, limit = labels(language), view.play.id, view.offer, view.offer.limit or 0
    betting = bet_row(offer, language, lambda bet: step_bet.id(last, bet, limit), ask_bet.id(last, offer.bet, limit))
    if offer.daily_now:
        betting = [button(words.daily, collect_daily.id(last), style=ButtonStyle.success)]
    deal = button(deal_label(offer.bet, language), deal_again.id(last, offer.bet, limit), style=ButtonStyle.primary)
    return rows(betting, [deal, button(words.review, review.id(last))])
