"""Handlers for grants, bars, resets and the log. The service checks Manage Server on every one of them."""

import discord

from bot.discord_ui.controls import confirmation, pager, rows
from bot.discord_ui.reply import Reply
from bot.present import admin as pages
from bot.present import podiums
from bot.service import admin
from bot.service.refusals import BotsDoNotPlay


async def give_chips(reply: Reply, player: discord.User | discord.Member, amount: int, reason: str) -> None:
    reply.keep_private()
    if player.bot:
        raise BotsDoNotPlay
    entry = await reply.write(admin.give_chips, player.id, player.display_name, amount, reason)
    await reply.page(pages.done_page(entry, reply.language))


async def bar(reply: Reply, player: discord.User | discord.Member, reason: str) -> None:
    reply.keep_private()
    if player.bot:
        raise BotsDoNotPlay
    entry = await reply.write(admin.bar, player.id, player.display_name, reason)
    await reply.page(pages.done_page(entry, reply.language))


async def unbar(reply: Reply, player: discord.User | discord.Member) -> None:
    reply.keep_private()
    await reply.page(pages.done_page(await reply.write(admin.unbar, player.id, player.display_name), reply.language))


async def ask_close(reply: Reply) -> None:
    reply.keep_private()
    games = await reply.read(admin.open_games)
    buttons = confirmation(reply.language, "close", games.table or 0, games.tournament.id if games.tournament else 0)
    await reply.page(pages.close_question(games, reply.language), buttons)


async def close(reply: Reply, table: int, tournament: int) -> None:
    await reply.replace(pages.done_page(await reply.write(admin.close, (table, tournament)), reply.language))


async def show_log(reply: Reply, page: int) -> None:
    reply.keep_private()
    log = await reply.read(admin.log, page)
    await reply.replace(pages.log_page(log, reply.language), rows(pager(page, log.more, reply.language, "log")))


async def ask_reset(reply: Reply, player: discord.User | discord.Member | None) -> None:
    reply.keep_private()
    settings, language = await reply.read(admin.settings_of), reply.language
    token = await reply.read(admin.reset_token, player.id if player else None)
    buttons = confirmation(language, "reset", player.id, token) if player else confirmation(language, "season", token)
    await reply.page(pages.reset_question(player.display_name if player else None, settings, language), buttons)


async def reset_player(reply: Reply, user: int, token: int) -> None:
    await reply.replace(pages.player_reset(await reply.write(admin.reset_player, user, token), reply.language))


async def new_season(reply: Reply, token: int) -> None:
    begun = await reply.write(admin.new_season, token)
    await reply.replace(pages.season_begun(begun.settings, begun.complete, reply.language))
    if podium := begun.podium:
        language = reply.shared_language(begun.settings)
        picture = podiums.picture_of(podium, language) if reply.draws(begun.settings) else None
        await reply.announce(podiums.season_page(podium, language), picture)
