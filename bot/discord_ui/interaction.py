"""A command, press or form, read straight from Discord's JSON, with the requests that can answer it.

discord.py's own `Interaction` builds a server, a channel, a member and a whole message for each.
"""

from typing import Any

import discord
from discord import InteractionResponseType, InteractionType

from bot.core.records import Json
from bot.discord_ui.outgoing import PRIVATE_FLAG, allows_rich
from bot.discord_ui.rest import Body, Rest
from bot.service.context import Caller

_PRESSES = (InteractionType.component.value, InteractionType.modal_submit.value)
_COMMANDS = (InteractionType.application_command.value, InteractionType.autocomplete.value)
_THREADS = tuple(
    kind.value
    for kind in (discord.ChannelType.news_thread, discord.ChannelType.public_thread, discord.ChannelType.private_thread)
)
_NEEDED_FOR_OPTIONS = ("id", "type", "data", "token", "version", "application_id", "attachment_size_limit")
_MANAGING = discord.Permissions(manage_guild=True, administrator=True).value


class RawInteraction:
    """`data` has what was pressed, typed or picked. It can be answered once; after that, use the other requests."""

    __slots__ = ("_application", "_rest", "_token", "caller", "data", "is_answered", "is_command", "is_press")

    def __init__(self, event: Json, rest: Rest) -> None:
        self.caller = _caller_of(event)
        self.data: Json = event.get("data") or {}
        self.is_press, self.is_command = event["type"] in _PRESSES, event["type"] in _COMMANDS
        self.is_answered = False
        self._rest, self._application, self._token = rest, int(event["application_id"]), event["token"]

    async def answer_with_message(self, body: Body) -> int | None:
        """Returns the new message's id."""
        response = await self._answer(InteractionResponseType.channel_message, body, wants_response=True)
        message = response["interaction"].get("response_message_id")
        return int(message) if message else None

    async def answer_with_edit(self, body: Body) -> None:
        await self._answer(InteractionResponseType.message_update, body)

    async def answer_with_form(self, modal: discord.ui.Modal) -> None:
        await self._answer(InteractionResponseType.modal, Body(modal.to_dict()))

    async def defer(self, *, private: bool) -> None:
        """A command shows "thinking". A press shows nothing."""
        if self.is_press:
            await self._answer(InteractionResponseType.deferred_message_update, Body({}))
        else:
            flags = {"flags": PRIVATE_FLAG} if private else {}
            await self._answer(InteractionResponseType.deferred_channel_message, Body(flags))

    async def follow_up(self, body: Body) -> int:
        return int((await self._rest.follow_up(self._application, self._token, body))["id"])

    async def edit_original(self, body: Body) -> int:
        return int((await self._rest.edit_original(self._application, self._token, body))["id"])

    async def edit_follow_up(self, message: int, body: Body) -> None:
        await self._rest.edit_follow_up(self._application, self._token, message, body)

    async def delete_original(self) -> None:
        await self._rest.delete_original(self._application, self._token)

    async def _answer(self, kind: InteractionResponseType, body: Body, *, wants_response: bool = False) -> Any:
        wrapped = Body({"type": kind.value, "data": body.json} if body.json else {"type": kind.value}, body.png)
        response = await self._rest.answer(self.caller.interaction, self._token, wrapped, wants_response=wants_response)
        self.is_answered = True
        return response


def for_options(event: Json) -> Any:
    """As little as discord.py needs to read a command's options. People, files and suggestions need it all."""
    if "resolved" in event["data"] or event["type"] == InteractionType.autocomplete.value:
        return event
    return {key: event[key] for key in _NEEDED_FOR_OPTIONS}


def _caller_of(event: Json) -> Caller:
    member, channel, message = event.get("member") or {}, event.get("channel") or {}, event.get("message") or {}
    user, guild = member.get("user") or event["user"], int(event.get("guild_id") or 0)
    locale = event.get("locale") or "en-US"
    parent = channel.get("parent_id") if channel.get("type") in _THREADS else None  # Any other's is a category.
    return Caller(
        guild=guild,
        channel=int(channel.get("id") or event.get("channel_id") or 0),
        user=int(user["id"]),
        name=member.get("nick") or user.get("global_name") or user["username"],
        interaction=int(event["id"]),
        message=int(message["id"]) if message else None,
        message_is_private=bool((message.get("flags") or 0) & PRIVATE_FLAG),
        rich=not guild or allows_rich(int(event.get("app_permissions") or 0)),
        parent_channel=int(parent) if parent else None,
        roles=tuple(map(int, member.get("roles", ()))),
        manages_guild=bool(int(member.get("permissions") or 0) & _MANAGING),
        locale=locale,
        guild_locale=event.get("guild_locale") or locale,
    )
