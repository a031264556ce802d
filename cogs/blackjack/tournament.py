"""/blackjack tournament: its public messages, and dealing in an entrant's private game."""

from contextlib import suppress

from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.core.chips import MAX_CHIPS
from bot.core.tournament import HANDS, MAX_BET, MIN_BET, MINUTES
from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import Field, Rows, button, form, rows
from bot.discord_ui.delivery.announcer import Assignment, Post, writes
from bot.discord_ui.delivery.outgoing import Outgoing
from bot.discord_ui.game_buttons import game_buttons
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present.game.tournament_page import call_text, final_podium_picture, podium_page
from bot.present.labels import deal_label, labels, number_range
from bot.present.language import Language
from bot.service.game.contests import tournaments
from bot.service.game.contests.tournaments import TournamentRequest
from bot.service.views import EntrantView, Stage, TournamentView
from bot.store import StoreUnavailable
from bot.store.announcements import Topic
from bot.store.tournaments import ContestKind
from cogs.blackjack.bets import bet_row
from cogs.blackjack.cup import between_hands
from cogs.blackjack.history import review
from cogs.blackjack.turn import move_rows
from cogs.descriptions import TEXT


class TournamentCommands(commands.Cog):
    """The command that opens a tournament."""

    @app_commands.command(name="tournament", description=TEXT["tournament"])
    @app_commands.describe(
        hands=TEXT["tournament.hands"], minutes=TEXT["tournament.minutes"], buy_in=TEXT["tournament.buy_in"]
    )
    async def open_tournament(
        self,
        interaction: Interaction,
        hands: app_commands.Range[int, HANDS[0], HANDS[-1]] | None = None,
        minutes: app_commands.Range[int, MINUTES[0], MINUTES[-1]] | None = None,
        buy_in: app_commands.Range[int, 0, MAX_CHIPS] | None = None,
    ) -> None:
        """Open the channel's tournament and enter it, or bring the open one to the bottom."""
        async with answering(interaction) as reply:
            await reply.game(await reply.write(tournaments.open_tournament, TournamentRequest(hands, minutes, buy_in)))


@action("t-enter")
async def enter(reply: Reply, tournament: int) -> None:
    """Enter: sign up or come in late, and stake any buy-in."""
    await reply.game(await reply.write(tournaments.enter, tournament))


@action("t-withdraw")
async def withdraw(reply: Reply, tournament: int) -> None:
    """Withdraw: leave the sign-up, with the buy-in."""
    await reply.game(await reply.write(tournaments.withdraw, tournament))


@action("t-start")
async def start(reply: Reply, tournament: int) -> None:
    """Start: end the sign-up early."""
    await reply.game(await reply.write(tournaments.start, tournament))


@action("t-play")
async def play(reply: Reply, tournament: int) -> None:
    """Play, or My result: send an entrant their own game."""
    reply.keep_private()
    answer = await reply.read(tournaments.play, tournament)
    await reply.game(answer, as_new_message=True)
    if reply.posted:
        with suppress(StoreUnavailable):  # Their next press does the same.
            await reply.write(tournaments.note_posted, tournament, reply.posted, answer.view.revision)


@action("t-deal", single_tap=True)
async def deal(reply: Reply, tournament: int, played: int, bet: int) -> None:
    """Deal: an entrant's next hand. `played` counts those before it, so that each is dealt once."""
    await reply.game(await reply.write(tournaments.deal, tournament, played, bet))


@action("t-bet")
async def step_bet(reply: Reply, tournament: int, played: int, bet: int) -> None:
    """Less or More."""
    await reply.game(await reply.write(tournaments.choose_bet, tournament, played, str(bet)))


@action("t-bet-ask", single_tap=True)
async def ask_bet(reply: Reply, tournament: int, played: int, bet: int) -> None:
    """Bet…: open its form."""
    words = labels(reply.language)
    field = Field(words.bet_field, number_range(MIN_BET, MAX_BET, reply.language), str(bet))
    await reply.form(form(words.bet_field, set_bet.id(tournament, played), {"bet": field}))


@action("t-bet-form")
async def set_bet(reply: Reply, tournament: int, played: int) -> None:
    """The form of Bet…."""
    await reply.game(await reply.write(tournaments.choose_bet, tournament, played, reply.typed_bet()))


@writes(Topic.TOURNAMENT_START)
async def _call_entrants(assignment: Assignment) -> Post | None:
    """The one mention of every entrant, with a way to their game."""
    announcement, services, language, _ = assignment
    users = await services.runner.read(tournaments.to_call, announcement.number, announcement.part)
    buttons = rows([button(labels(language).play, play.id(announcement.number), style=ButtonStyle.success)])
    return Post(Outgoing(call_text(language), buttons), users) if users else None


@writes(Topic.TOURNAMENT_PODIUM)
async def _show_podium(assignment: Assignment) -> Post:
    """The podium, as a new message."""
    announcement, services, language, draws = assignment
    view = await services.runner.read(tournaments.public_view, announcement.number)
    picture = final_podium_picture(view, language) if draws else None
    return Post(Outgoing(podium_page(view, language), _public_buttons(view, language), picture))


@game_buttons.register
def _public_buttons(view: TournamentView, language: Language) -> Rows:
    words = labels(language)
    match view.stage:
        case Stage.SIGN_UP:
            return rows(
                [
                    button(words.enter, enter.id(view.id), style=ButtonStyle.primary),
                    button(words.withdraw, withdraw.id(view.id)),
                    button(words.start, start.id(view.id), style=ButtonStyle.success),
                ]
            )
        case Stage.PLAY:
            late = [button(words.enter, enter.id(view.id))] if view.takes_latecomers else []
            return rows([button(words.play, play.id(view.id), style=ButtonStyle.success), *late])
        case Stage.OVER:
            return rows([button(words.own_result, play.id(view.id))])
        case Stage.CALLED_OFF:
            return rows()


@game_buttons.register
def _entrant_buttons(view: EntrantView, language: Language) -> Rows:
    words, last, offer, hand = labels(language), view.play, view.offer, (view.tournament, view.played)
    if last and not last.round.finished:
        return move_rows(last, language, hints=False, contest=view.tournament)
    to_review = [button(words.review, review.id(last.id))] if last else []
    if view.kind is ContestKind.CUP:
        return between_hands(view, to_review, language)
    if offer is None:
        return rows(to_review)
    dealing = button(deal_label(offer.bet, language), deal.id(*hand, offer.bet), style=ButtonStyle.primary)
    betting = bet_row(offer, language, lambda bet: step_bet.id(*hand, bet), ask_bet.id(*hand, offer.bet))
    return rows(betting, [dealing, *to_review])
