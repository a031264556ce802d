"""Handing a changed game to the process that draws it.

`break` and `forget` change games in other processes' servers. Each is drawn by its own process, which alone holds
its interaction's token and knows what edits are on their way.
"""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, replace

from bot.service.context import Tx
from bot.service.game import solo_session
from bot.service.game.contests.live_tournament import LiveTournament
from bot.service.game.kinds import game_of
from bot.service.game.live_round import LiveRound
from bot.service.views import Address, EntrantView, SoloResultView, View
from bot.store import Lock, sessions


@dataclass(frozen=True, slots=True)
class Notice:
    """Word to another process that a game has changed.

    It says where to look, and holds nothing of the game. `entrant` is a tournament and an account.
    """

    address: Address
    round: int | None = None
    entrant: tuple[int, int] | None = None

    def __str__(self) -> str:
        return json.dumps(asdict(self))

    @staticmethod
    def parse(text: str) -> Notice:
        fields = json.loads(text)
        address = Address(**fields["address"] | {"lock": Lock(*fields["address"]["lock"])})
        return Notice(address, fields["round"], fields["entrant"] and tuple(fields["entrant"]))

    @staticmethod
    def of(changed: View) -> Notice:
        if isinstance(changed, EntrantView):
            return Notice(changed.address, entrant=(changed.tournament, changed.account))
        return Notice(changed.address, round=changed.play.id if isinstance(changed, SoloResultView) else None)


def take_notices(tx: Tx) -> list[Notice]:
    """Take from this transaction's redraws those that are for other processes."""
    if tx.shards.is_all:
        return []
    redraws = tx.effects.redraws
    tx.effects.redraws = [each for each in redraws if tx.shards.owns(each.address.lock.guild, each.address.shard)]
    return [Notice.of(each) for each in redraws if not tx.shards.owns(each.address.lock.guild, each.address.shard)]


def redraw(tx: Tx, notice: Notice) -> None:
    """Do what would have followed the change, had this process made it."""
    tx.effects.settled = True
    address = notice.address
    if notice.entrant:
        tournament = LiveTournament.load(tx, notice.entrant[0])
        _draw_at(tx, address, tournament.entrant_view(tournament.entrant(notice.entrant[1])))
    elif address.session and (session := sessions.get(tx.db, address.session)):
        tx.effects.wake_by(session.wake_at)
        tx.effects.redraws.append(game_of(tx, session).current_view())
    elif notice.round:  # `forget` has deleted the session.
        live = LiveRound.load_stored(tx, notice.round)
        if not live.row.followed_by:
            _draw_at(tx, address, solo_session.view(tx, live, None))


def _draw_at(tx: Tx, address: Address, shown: EntrantView | solo_session.SoloView) -> None:
    """Redraw a message that the database no longer names."""
    tx.effects.redraws.append(replace(shown, address=address))
