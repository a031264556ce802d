"""/blackjack score and champions: who leads, and who has won."""

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.discord_ui.client import Interaction, answering
from bot.discord_ui.controls import button, pager, rows
from bot.discord_ui.reply import Reply
from bot.discord_ui.routing import PageNumber, action
from bot.present import podiums
from bot.present.labels import labels
from bot.present.language import ENGLISH
from bot.present.stats.champions import champions_page
from bot.present.stats.leaderboard import leaderboard_page, leaderboard_picture, ranking_words, span_words
from bot.service.stats import champions, leaderboard
from bot.store.periods import Span
from bot.store.scores import Ranking
from cogs.blackjack.cup import show_standings
from cogs.descriptions import TEXT


class BoardCommands(commands.Cog):
    """The commands that show boards."""

    @app_commands.command(description=TEXT["score"])
    @app_commands.describe(by=TEXT["score.by"], period=TEXT["score.period"])
    @app_commands.choices(
        by=[Choice(name=words, value=ranking.value) for ranking, words in ranking_words(ENGLISH).items()],
        period=[Choice(name=words, value=span.name.lower()) for span, words in span_words(ENGLISH).items()],
    )
    async def score(
        self, interaction: Interaction, by: Choice[str] | None = None, period: Choice[str] | None = None
    ) -> None:
        """Show the leaderboard."""
        async with answering(interaction) as reply:
            ranking = Ranking(by.value) if by else Ranking.WINNINGS
            span = Span[period.value.upper()] if period else Span.ALL
            await show_board(reply, interaction.user.id, ranking, span, 0)

    @app_commands.command(description=TEXT["champions"])
    async def champions(self, interaction: Interaction) -> None:
        """Show the latest podiums."""
        async with answering(interaction) as reply:
            await show_champions(reply, 0)


@action("score")
async def show_board(reply: Reply, asker: int, ranking: Ranking, span: Span, page: PageNumber) -> None:
    """A page of the leaderboard. Someone who pages another's board gets a private copy, with their own row."""
    user = reply.caller.user
    if user == asker:
        await reply.choose_audience()
    else:
        reply.keep_private()
    if ranking is Ranking.ACCURACY:
        await reply.services.grader.catch_up()
    board, language = await reply.read(leaderboard.leaderboard, ranking, span, page), reply.language
    paging = pager(
        board.page, board.page + 1 < board.pages, language, lambda to: show_board.id(user, ranking, span, to)
    )
    picture = leaderboard_picture(board, language) if reply.draws(board.settings) else None
    buttons = rows(paging, [button(labels(language).cup_standings, show_standings.id())] if reply.caller.guild else [])
    await (reply.replace if user == asker else reply.page)(leaderboard_page(board, language), buttons, picture)


@action("champions")
async def show_champions(reply: Reply, page: PageNumber) -> None:
    """A page of podiums."""
    await reply.choose_audience()
    await reply.services.cups.catch_up(reply.caller.guild)
    found, language = await reply.read(champions.latest, page), reply.language
    picture = podiums.picture_of(found.podiums[0], language) if found.podiums and reply.draws(found.settings) else None
    buttons = rows(pager(page, found.more, language, show_champions.id))
    await reply.replace(champions_page(found, language), buttons, picture)
