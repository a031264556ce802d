"""The messages around a table: calling a slow seat, and deleting what has served its purpose."""

import asyncio
import itertools
import logging

import discord

from bot.discord_ui import failures
from bot.discord_ui.delivery import requests
from bot.discord_ui.delivery.background import BackgroundTasks
from bot.discord_ui.delivery.outgoing import notifying
from bot.discord_ui.delivery.pacer import Pacer
from bot.discord_ui.failures import DELIVERY_ERRORS
from bot.present.game.table_page import nudge_text
from bot.service.context import Nudge
from bot.service.game import delivery
from bot.service.runtime.runner import Runner
from bot.store import Lock, StoreUnavailable
from bot.store.pending_deletions import PendingDeletion

log = logging.getLogger(__name__)

_LONGEST_WAIT_SECONDS = 60


class SideMessages:
    """Sends nudges, and deletes old messages of ours, with the bot's own token."""

    def __init__(self, client: discord.Client, runner: Runner, pacer: Pacer) -> None:
        self._client, self._runner, self._pacer = client, runner, pacer
        self.tasks = BackgroundTasks()

    def nudge(self, nudge: Nudge) -> None:
        self.tasks.start(self._send_nudge(nudge))

    def delete(self, deletion: PendingDeletion) -> None:
        self.tasks.start_once(self._delete_until_gone, deletion)

    async def _send_nudge(self, nudge: Nudge) -> None:
        """Mention the slow seats. It is tried once, since a second try could ping twice."""
        only_them = notifying(nudge.users)
        await self._pacer.wait(None, urgent=True)
        try:
            channel = self._client.get_partial_messageable(nudge.channel)
            sent = await requests.result_of(channel.send(nudge_text(nudge), allowed_mentions=only_them))
        except DELIVERY_ERRORS as error:
            log.debug("Could not call a seat (%s).", failures.describe(error))
            return
        try:
            await self._runner.write(Lock(guild=nudge.guild), delivery.record_nudge, nudge, sent.id)
        except StoreUnavailable:
            self.delete(PendingDeletion(sent.id, nudge.channel, nudge.guild))

    async def _delete_until_gone(self, deletion: PendingDeletion) -> None:
        for failed in itertools.count():
            try:
                await self._delete(deletion)
                await self._runner.write(Lock(), delivery.record_deletion, deletion)
                return
            except (*DELIVERY_ERRORS, StoreUnavailable):
                await asyncio.sleep(failures.back_off_seconds(failed, _LONGEST_WAIT_SECONDS))

    async def _delete(self, deletion: PendingDeletion) -> None:
        await self._pacer.wait(None, urgent=False)
        try:
            channel = self._client.get_partial_messageable(deletion.channel)
            await requests.until_accepted(channel.get_partial_message(deletion.message).delete())
        except discord.HTTPException as error:
            if failures.may_pass(error):  # Otherwise it is gone, or stays and still redraws when it is pressed.
                raise
