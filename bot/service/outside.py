"""Chats that the bot is not in, where a player has brought it as an app of their own.

Play there is as in a direct message. The chat goes by a negative number made from its id, so that nothing stored names
it, and so that there is no channel for the bot's own token to be tried on.
"""

import hashlib


def chat_number(channel: int) -> int:
    """What stands in for such a chat's id."""
    return -1 - int.from_bytes(hashlib.blake2b(str(channel).encode(), digest_size=7).digest())


def is_outside(channel: int | None) -> bool:
    """Whether only an interaction's token can reach this chat."""
    return channel is not None and channel < 0
