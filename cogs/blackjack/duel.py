"""/blackjack duel: five hands between two friends, and the buttons around them."""

import discord
from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.discord_ui import private_api
from bot.discord_ui.caller import name_of
from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import Rows, button, rows
from bot.discord_ui.game_buttons import game_buttons
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import action
from bot.present.labels import labels
from bot.present.language import Language
from bot.service.game.contests import duels
from bot.service.game.contests.duels import Opponent
from bot.service.refusals import BotsDoNotPlay
from bot.service.views import DuelStage, DuelView
from cogs.blackjack.history import review
from cogs.blackjack.rules import show_contest_rules
from cogs.blackjack.turn import move_rows
from cogs.descriptions import TEXT


class DuelCommands(commands.Cog):
    """The command that challenges a friend."""

    @app_commands.command(description=TEXT["duel"])
    @app_commands.describe(player=TEXT["duel.player"])
    async def duel(self, interaction: Interaction, player: discord.User | discord.Member) -> None:
        """Challenge one member, in public."""
        async with answering(interaction) as reply:
            if player.bot:
                raise BotsDoNotPlay
            roles = private_api.role_ids(player) if isinstance(player, discord.Member) else ()
            rival = Opponent(player.id, name_of(player, interaction), roles)
            answer, mention = await reply.write(duels.challenge, rival)
            await reply.game(answer, mention=mention)


@action("duel-accept", single_tap=True)
async def accept(reply: Reply, duel: int) -> None:
    """Accept: deal the first hand."""
    await reply.game(await reply.write(duels.accept, duel))


@action("duel-decline", single_tap=True)
async def decline(reply: Reply, duel: int) -> None:
    """Decline: turn the challenge down, or take it back."""
    await reply.game(await reply.write(duels.decline, duel))


@action("duel-next", single_tap=True)
async def next_hand(reply: Reply, duel: int, played: int) -> None:
    """Next hand: deal the one that follows `played` others."""
    await reply.game(await reply.write(duels.next_hand, duel, played))


@action("duel-rematch", single_tap=True)
async def rematch(reply: Reply, duel: int) -> None:
    """Rematch: challenge the other player, in a new message."""
    reply.leave_message()
    answer, mention = await reply.write(duels.rematch, duel)
    await reply.game(answer, mention=mention)


@game_buttons.register
def _duel_buttons(view: DuelView, language: Language) -> Rows:
    """The buttons under a duel. Whatever deals stands first in the second row, where a hand has nothing costly."""
    words, play = labels(language), view.play
    if view.stage is DuelStage.CHALLENGE:
        accepting = button(words.accept, accept.id(view.id), style=ButtonStyle.success)
        rules = button(words.rules, show_contest_rules.id(view.id))
        return rows([rules], [accepting, button(words.decline, decline.id(view.id))])
    if play is None:
        return rows()
    if not play.round.finished:
        return move_rows(play, language, hints=False, contest=view.id)
    going_on = {
        DuelStage.PLAY: [button(words.next_hand, next_hand.id(view.id, view.played), style=ButtonStyle.primary)],
        DuelStage.OVER: [button(words.rematch, rematch.id(view.id), style=ButtonStyle.primary)],
    }
    return rows([button(words.review, review.id(play.id))], going_on.get(view.stage, []))
