"""/blackjack practice: a private table with the player's own rules, where the coach points out mistakes."""

from contextlib import suppress
from enum import StrEnum, auto
from functools import partial

from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.coach.review import judge
from bot.core import Move
from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import Field, Rows, button, form, menu, rows
from bot.discord_ui.game_buttons import game_buttons
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present import terms
from bot.present.game import practice_page as pages
from bot.present.labels import bet_range, deal_label, labels
from bot.present.language import Language
from bot.present.management.settings_panel import Panel, page_titles
from bot.present.rule_choices import DEALER_RULES, MOVE_RULES
from bot.service.context import Answer
from bot.service.learning import practice
from bot.service.refusals import Busy, WorkerTimedOut
from bot.service.settings import Settings
from bot.service.views import PracticeView
from cogs.blackjack.bets import bet_row
from cogs.blackjack.chart import PRESET_CHOICES, open_indexes, show_chart
from cogs.blackjack.turn import give_figures, give_hint, move_rows, moves_in
from cogs.descriptions import TEXT
from cogs.rule_menus import preset_menu, rule_menus


class PracticeRulesPage(StrEnum):
    """A page of a practice table's rules."""

    GAME = auto()
    DEALER = auto()
    MOVES = auto()


_MENUS = {PracticeRulesPage.DEALER: DEALER_RULES, PracticeRulesPage.MOVES: MOVE_RULES}


class PracticeCommands(commands.Cog):
    """The command that opens a practice table."""

    @app_commands.command(name="practice", description=TEXT["practice"])
    @app_commands.describe(preset=TEXT["practice.preset"])
    @app_commands.choices(preset=PRESET_CHOICES)
    async def open_practice(self, interaction: Interaction, preset: str | None = None) -> None:
        """Open the caller's practice table, or show its open hand again."""
        async with answering(interaction, private=True) as reply:
            answer = await reply.write(practice.open_table, preset)
            await reply.game(answer)
            await _look_ahead(reply, answer)


@action("practice-deal", single_tap=True)
async def deal(reply: Reply, serial: int, bet: int) -> None:
    """Deal: the next hand."""
    answer = await reply.write(practice.deal, serial, bet)
    await reply.game(answer)
    await _look_ahead(reply, answer)


@action("practice-move", single_tap=True)
async def move(reply: Reply, serial: int, step: int, chosen: Move) -> None:
    """Hit, Stay or any other move. If the coach is not ready with its verdict, word of a mistake follows."""
    answer, unjudged = await reply.write(practice.move, serial, step, chosen, reply.services.lookahead.known)
    await reply.game(answer)
    if unjudged:
        with suppress(Busy, WorkerTimedOut):  # The move itself has gone through.
            verdict = await reply.services.worker.run(judge, *unjudged)
            await reply.write(practice.file_late_verdict, verdict)
            if not verdict.right:
                await reply.page(pages.mistake_page(verdict, reply.language))
    await _look_ahead(reply, answer)


@action("practice-hint")
async def hint(reply: Reply, serial: int, step: int) -> None:
    """Hint: the best move."""
    reply.keep_private()
    await give_hint(reply, await reply.write(practice.ask_hint, serial, step), partial(figures.id, serial, step))


@action("practice-figures")
async def figures(reply: Reply, serial: int, step: int, offered: str) -> None:
    """Why?, under a hint."""
    reply.keep_private()
    await give_figures(reply, await reply.read(practice.recall_hint, serial, step, moves_in(offered)))


@action("practice-count", single_tap=True)
async def answer_count(reply: Reply, serial: int, given: int) -> None:
    """An answer to "What is the running count?"."""
    await reply.game(await reply.write(practice.answer_count, serial, given))


@action("practice-bet")
async def step_bet(reply: Reply, serial: int, bet: int) -> None:
    """Less or More: put another bet on Deal."""
    await reply.game(await reply.write(practice.choose_bet, serial, str(bet)))


@action("practice-bet-ask", single_tap=True)
async def ask_bet(reply: Reply, serial: int, bet: int) -> None:
    """Bet…: open its form."""
    title = labels(reply.language).bet_field
    field = Field(title, bet_range(Settings(), reply.language), str(bet))
    await reply.form(form(title, set_bet.id(serial), {"bet": field}))


@action("practice-bet-form")
async def set_bet(reply: Reply, serial: int) -> None:
    """The form of Bet…."""
    await reply.game(await reply.write(practice.choose_bet, serial, reply.typed_bet()))


@action("practice-refill", single_tap=True)
async def refill(reply: Reply) -> None:
    """Refill: bring the stack back up."""
    await reply.game(await reply.write(practice.refill))


@action("practice-rules", single_tap=True)
async def open_rules(reply: Reply) -> None:
    """Rules: the menus, in place of the table."""
    await turn_page(reply, PracticeRulesPage.GAME)


@action("practice-page")
async def turn_page(reply: Reply, page: PracticeRulesPage) -> None:
    """The name of a page of rules, or Back from one."""
    await _show_rules(reply, page, await reply.read(practice.show))


@action("practice-pick")
async def pick(reply: Reply, key: str) -> None:
    """A menu: a preset, the depth of the shoe, or one house rule."""
    page = next((page for page, names in _MENUS.items() if key in names), PracticeRulesPage.GAME)
    await _show_rules(reply, page, await reply.write(practice.change_terms, key, " ".join(reply.picked)))


@action("practice-table")
async def back_to_table(reply: Reply) -> None:
    """Back: from the rules to the table."""
    await reply.game(Answer(await reply.read(practice.show)))


@action("practice-chart")
async def chart(reply: Reply) -> None:
    """Chart: basic strategy for the player's rules, in a message of its own."""
    reply.leave_message()
    await show_chart(reply, practice.OWN_RULES, "picture")


@game_buttons.register
def _table_buttons(view: PracticeView, language: Language) -> Rows:
    words, serial, offer = labels(language), view.serial, view.offer
    if offer is None:
        assert view.play is not None
        return move_rows(view.play, language, hints=True, id_of_move=move.id, id_of_hint=hint.id)
    if view.count_choices:
        above = [button(terms.signed_count(each), answer_count.id(serial, each)) for each in view.count_choices]
    elif pages.is_out_of_chips(view):
        above = [button(words.refill, refill.id(), style=ButtonStyle.success)]
    else:
        above = bet_row(offer, language, lambda bet: step_bet.id(serial, bet), ask_bet.id(serial, offer.bet))
    dealing = button(deal_label(offer.bet, language), deal.id(serial, offer.bet), style=ButtonStyle.primary)
    indexes = button(words.indexes, open_indexes.id(practice.OWN_RULES))
    return rows(above, [dealing, button(words.rules, open_rules.id()), indexes])


async def _look_ahead(reply: Reply, answer: Answer) -> None:
    """Have the coach work on the open decision, now that the press has been answered."""
    if isinstance(answer.view, PracticeView) and answer.view.open_decision:
        with suppress(Busy, WorkerTimedOut):
            await reply.services.lookahead.prepare(*answer.view.open_decision)


async def _show_rules(reply: Reply, page: PracticeRulesPage, view: PracticeView) -> None:
    language, words, rules = reply.language, labels(reply.language), view.settings.rules
    panel = page_titles(language)
    titles = {
        PracticeRulesPage.GAME: words.rules,
        PracticeRulesPage.DEALER: panel[Panel.DEALER],
        PracticeRulesPage.MOVES: panel[Panel.MOVES],
    }
    if page is PracticeRulesPage.GAME:
        refilling = [button(words.refill, refill.id())] if view.can_refill else []
        controls = rows(
            *preset_menu(rules, language, pick.id),
            [menu(pick.id("depth"), pages.depth_choices(view, language))],
            [button(titles[each], turn_page.id(each)) for each in _MENUS],
            [button(words.back, back_to_table.id()), button(words.chart, chart.id()), *refilling],
        )
    else:
        back = button(words.back, turn_page.id(PracticeRulesPage.GAME))
        controls = rows(*rule_menus(_MENUS[page], rules, language, pick.id), [back])
    await reply.replace(pages.rules_page(titles[page], view, language), controls)
