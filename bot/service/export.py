"""Exporting the whole database, in constant memory."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime

from bot.core import to_record
from bot.core.chips import chips_json
from bot.core.proof import to_proof
from bot.core.records import Json
from bot.service.live_round import as_played
from bot.store import DamagedRound, Db, audit, rounds, set_aside
from bot.store.rounds import RoundRow

# Told how many more rounds are done.
Progress = Callable[[int], object]


def round_record(row: RoundRow) -> Json:
    """Raises InputError unless the round is finished, so no live secret gets out."""
    record = to_record(as_played(row))
    record["seats"] = [
        {"user": _id(sitter.account.user), **seat} for sitter, seat in zip(row.seats, record["seats"], strict=True)
    ]
    finished = datetime.fromtimestamp(row.finished or 0, UTC).isoformat(timespec="seconds")
    place = {"id": str(row.id), "guild": _id(row.guild), "channel": _id(row.channel), "finished": finished}
    proof = to_proof(row.shoe.secret, row.shoe.seeds, row.lasting.id if row.lasting else None, row.shoe.gone)
    return {"type": "round", **place, **record, "proof": proof}


def export(db: Db, progress: Progress) -> Iterator[Json | DamagedRound]:
    """A damaged round comes as its error, unless the host has dealt with it."""
    refunded = {each.round for each in set_aside.every(db).values() if each.refunded}
    for round_id in rounds.every_id(db):
        progress(1)
        try:
            row = None if round_id in refunded else rounds.get(db, round_id)
            if row and row.finished is not None:
                yield round_record(row)
        except DamagedRound as damaged:
            yield damaged
    for player in audit.players(db):
        yield {
            "type": "player",
            "guild": _id(player.guild),
            "user": _id(player.user),
            "chips": chips_json(player.chips_tenths),
            "staked": chips_json(player.staked_tenths),
            "wins": player.wins,
            "losses": player.losses,
            "ties": player.ties,
        }


def _id(snowflake: int | None) -> str | None:
    return str(snowflake) if snowflake else None
