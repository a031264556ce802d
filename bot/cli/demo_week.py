"""A week in the demo's server, played by its members through the bot's own commands and buttons."""

import re
from collections.abc import Sequence

import simcord

from bot.cli.demo_preview import hold_timers
from bot.core.tournament import NIGHT_SIGN_UP_SECONDS
from bot.store.periods import DAY_SECONDS, Span, week_began

_READING_SECONDS = 1  # So that no press is taken for a double tap.
_SOLO_HANDS = 12
_STAYS_ON = (17, 15, 13)  # One for each member who plays the cup, so that some make more mistakes than others.
_FRIDAY_EVENING = 4 * DAY_SECONDS + 20 * 3_600


class Week:
    """A week of play, for the demo.

    The first of the `members` is an admin, who sets things up on Monday and then has no more to do.
    """

    def __init__(
        self, env: simcord.Env, channel: simcord.ChannelHandle, members: Sequence[simcord.MemberActor]
    ) -> None:
        self._env, self._channel, self._members = env, channel, members

    async def play(self) -> None:
        """Play from the next Monday to the one after, which brings the recap."""
        admin, *others = self._members
        players = list(zip(others, _STAYS_ON, strict=False))
        monday = week_began(Span.WEEK.period(self._env.now().timestamp()) + 1)
        await self._wait_until(monday + 9 * 3_600)
        await admin.slash(self._channel, "blackjack-admin channel")
        await admin.slash(self._channel, "blackjack-admin schedule", weekday="friday", hands=3)
        for day, (member, stays_on) in enumerate(players, 1):
            await self._wait_until(monday + day * DAY_SECONDS + 18 * 3_600)
            await self._play_out(member, await member.slash(self._channel, "blackjack cup"), stays_on)
            await self._play_solo(member)
        await self._game_night(players, monday + _FRIDAY_EVENING)
        await self._wait_until(monday + 7 * DAY_SECONDS + 60)

    async def _play_solo(self, member: simcord.MemberActor) -> None:
        hand = (await member.slash(self._channel, "blackjack start", limit=16)).response
        for _ in range(_SOLO_HANDS):
            await self._press(member, hand, "again-for")

    async def _game_night(self, players: Sequence[tuple[simcord.MemberActor, int]], starts_at: float) -> None:
        await self._wait_until(starts_at - NIGHT_SIGN_UP_SECONDS + 60)
        sign_up = self._channel.last_message
        assert sign_up
        board = simcord.ResponseMessage(self._env, self._env.backend.messages[self._channel.id][sign_up.id])
        for member, _ in players:
            await self._press(member, board, "t-enter")
        await self._wait_until(starts_at + 10)
        for member, stays_on in players:
            await self._play_out(member, await self._press(member, board, "t-play"), stays_on)

    async def _play_out(
        self, member: simcord.MemberActor, opened: simcord.InteractionResult | None, stays_on: int
    ) -> None:
        """Play every hand of a cup or a tournament."""
        game = opened.response if opened else None
        while game:
            moves = ("hit",) if _total(game) < stays_on else ()
            if not await self._press(member, game, "cup-deal", "t-deal", "decline", *moves, "stay"):
                break

    async def _press(
        self, member: simcord.MemberActor, message: simcord.ResponseMessage | None, *actions: str
    ) -> simcord.InteractionResult | None:
        """Press the first of these that the message offers."""
        if message is None or (chosen := button_for(message, *actions)) is None:
            return None
        await self._wait_until(self._env.now().timestamp() + _READING_SECONDS)
        return await member.click(message, custom_id=chosen)

    async def _wait_until(self, moment: float) -> None:
        await self._env.advance_time(moment - self._env.now().timestamp())
        hold_timers(self._env)


def button_for(message: simcord.ResponseMessage, *actions: str) -> str | None:
    """The id of the button for the first of these that the message offers. Labels would not do: they are translated."""
    ids: list[str] = [button["custom_id"] for row in message.components for button in row["components"]]
    return next((each for action in actions for each in ids if action in each.split(":")), None)


def _total(game: simcord.ResponseMessage) -> int:
    """The player's total, which follows the last cards in the text."""
    totals = re.findall(r"`[^`\n]+`[^`\n0-9]*([0-9]+)", game.embeds[0].description or "")
    return int(totals[-1]) if totals else 0
