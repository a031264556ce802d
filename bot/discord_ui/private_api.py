"""The few things that we need from discord.py and that it has no public name for.

Nothing else in the bot touches its internals. tests/discord_ui/test_private_api.py pins each of these.
"""

import math
import time

import discord
from discord.gateway import DiscordWebSocket


def role_ids(member: discord.Member) -> tuple[int, ...]:
    """A member's roles as Discord sent them. `Member.roles` needs the server's, which a start does not have yet."""
    return tuple(member._roles)


def silent_seconds(shard: discord.ShardInfo) -> float:
    """How long ago this shard's connection last received anything. discord.py keeps that to itself."""
    socket: object = shard._parent.ws
    if not isinstance(socket, DiscordWebSocket):
        return 0  # A simulated gateway has no connection to lose.
    return time.perf_counter() - socket._keep_alive._last_recv if socket._keep_alive else math.inf


async def send_heartbeat(shard: discord.ShardInfo) -> None:
    """Ask the gateway for a sign of life now. discord.py does so only every 41 seconds."""
    socket = shard._parent.ws
    if socket._keep_alive:
        await socket.send_heartbeat(socket._keep_alive.beat())


def silence_voice_warnings() -> None:
    """discord.py warns at every start that the libraries for voice are missing. The bot has no voice."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
