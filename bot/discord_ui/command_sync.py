"""Telling Discord about our commands, only when they have changed."""

import hashlib
import json
from typing import Any

import discord
from discord import app_commands

from bot.service import languages
from bot.store import Db, config

Tree = app_commands.CommandTree[Any]


def fingerprint(tree: Tree) -> str:
    """A hash of our commands. Any change to a catalogue counts, so that none need be loaded to find out."""
    commands = [[command.to_dict(tree) for command in tree.get_commands()], languages.digests()]
    return hashlib.sha256(json.dumps([tree.client.application_id, commands], sort_keys=True).encode()).hexdigest()


def recorded(db: Db, guild: int | None) -> str | None:
    return config.meta_text(db, _key(guild))


def record(db: Db, guild: int | None, value: str) -> None:
    config.set_meta(db, _key(guild), value)


async def registered(tree: Tree, guild: int | None) -> list[app_commands.AppCommand]:
    """The commands that Discord has now."""
    return await tree.fetch_commands(guild=discord.Object(guild) if guild else None)


def is_current(tree: Tree, fetched: list[app_commands.AppCommand], last_synced: str | None) -> bool:
    """Whether Discord has our commands.

    Fetched commands have another shape than ours, so only their names are compared.
    """
    same_names = {each.name for each in fetched} == {each.name for each in tree.get_commands()}
    return same_names and last_synced == fingerprint(tree)


async def has_ours(tree: Tree, guild: int | None) -> bool:
    """Whether Discord has any of our commands, as it does once the bot has run."""
    return any(tree.get_command(each.name) for each in await registered(tree, guild))


async def push(tree: Tree, guild: int | None) -> list[app_commands.AppCommand]:
    """Send Discord our commands. Returns them with their ids."""
    target = discord.Object(guild) if guild else None
    if target:
        tree.copy_global_to(guild=target)
    return await tree.sync(guild=target)


def _key(guild: int | None) -> str:
    return f"commands:{guild or 'global'}"
