"""/blackjack-admin channel: the casino's front door, and the weekly recap that is posted beside it."""

from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import Item, Rows, button, rows
from bot.discord_ui.delivery.announcer import Assignment, Post, writes
from bot.discord_ui.delivery.outgoing import Outgoing
from bot.present.front_door import door_page, door_picture
from bot.present.labels import labels
from bot.present.language import Language
from bot.present.management import scheduled as pages
from bot.present.stats.recap import recap_page, recap_picture
from bot.service.management import casino_channel
from bot.service.stats.recap import recap_to_post
from bot.store.announcements import Topic
from cogs.admin.obstacles import obstacles_here
from cogs.blackjack.challenge import open_challenge
from cogs.blackjack.cup import open_cup
from cogs.blackjack.solo import play
from cogs.blackjack.table import open_table
from cogs.descriptions import TEXT


class ChannelCommands(commands.Cog):
    """The command that chooses the casino's channel."""

    @app_commands.command(description=TEXT["channel"])
    @app_commands.describe(off=TEXT["channel.off"])
    async def channel(self, interaction: Interaction, off: bool = False) -> None:
        """Post the front door here, and have the recaps come here. Or stop the recaps."""
        async with answering(interaction, private=off) as reply:
            if off:
                await reply.page(pages.no_channel_page(await reply.write(casino_channel.turn_off), reply.language))
                return
            status = await reply.write(casino_channel.choose)
            shared = reply.shared_language(status.settings)
            picture = door_picture(shared) if reply.draws(status.settings) else None
            await reply.page(door_page(shared), _door_buttons(shared), picture)
            reply.keep_private()
            await reply.page(pages.channel_page(status, obstacles_here(reply, status.settings), reply.language))


@writes(Topic.RECAP)
async def _write_recap(assignment: Assignment) -> Post | None:
    """A week's recap, with the way into the next cup."""
    announcement, services, language, draws = assignment
    if (recap := await services.runner.read(recap_to_post, announcement)) is None:
        return None
    picture = recap_picture(recap, language) if draws else None
    buttons = rows([_play_button(language), button(labels(language).cup, open_cup.id())])
    return Post(Outgoing(recap_page(recap, language), buttons, picture))


def _door_buttons(language: Language) -> Rows:
    """The front door's buttons.

    Each answers in a message of its own, and its id holds no state, so the door never changes or goes stale.
    """
    words = labels(language)
    return rows(
        [_play_button(language), button(words.table, open_table.id())],
        [button(words.cup, open_cup.id()), button(words.challenge, open_challenge.id())],
    )


def _play_button(language: Language) -> Item:
    return button(labels(language).play, play.id(), style=ButtonStyle.success)
