"""Handlers for a tournament's public message, and for dealing in an entrant's private game."""

from contextlib import suppress

from bot.core.tournament import MAX_BET, MIN_BET
from bot.discord_ui.controls import Field, form
from bot.discord_ui.reply import Reply
from bot.present.labels import labels, number_range
from bot.present.tournament_page import entered_page
from bot.service import tournaments
from bot.service.tournaments import Terms
from bot.service.views import TournamentView
from bot.store import StoreUnavailable


async def open_tournament(reply: Reply, terms: Terms) -> None:
    await reply.game(await reply.write(tournaments.open_tournament, terms))


async def enter(reply: Reply, tournament: int) -> None:
    answer = await reply.write(tournaments.enter, tournament)
    await reply.game(answer)
    view = answer.view
    if not answer.note and isinstance(view, TournamentView) and (page := entered_page(view, reply.language)):
        reply.keep_private()
        await reply.page(page)


async def withdraw(reply: Reply, tournament: int) -> None:
    await reply.game(await reply.write(tournaments.withdraw, tournament))


async def start(reply: Reply, tournament: int) -> None:
    await reply.game(await reply.write(tournaments.start, tournament))


async def play(reply: Reply, tournament: int) -> None:
    reply.keep_private()
    answer = await reply.read(tournaments.play, tournament)
    await reply.game(answer, as_new_message=True)
    if reply.posted:
        with suppress(StoreUnavailable):  # Their next press does the same.
            await reply.write(tournaments.note_posted, tournament, reply.posted, answer.view.revision)


async def deal(reply: Reply, tournament: int, played: int, bet: int) -> None:
    await reply.game(await reply.write(tournaments.deal, tournament, played, bet))


async def step_bet(reply: Reply, tournament: int, played: int, bet: int) -> None:
    await reply.game(await reply.write(tournaments.choose_bet, tournament, played, str(bet)))


async def ask_bet(reply: Reply, tournament: int, played: int, bet: int) -> None:
    words = labels(reply.language)
    field = Field(words.bet_field, number_range(MIN_BET, MAX_BET, reply.language), str(bet))
    await reply.form(form(words.change_bet, ("t-bet-form", tournament, played), {"bet": field}))


async def set_bet(reply: Reply, tournament: int, played: int) -> None:
    await reply.game(await reply.write(tournaments.choose_bet, tournament, played, reply.typed_bet()))
