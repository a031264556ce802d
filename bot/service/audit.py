"""Exporting and auditing the whole database, in constant memory."""

from collections import Counter
from collections.abc import Callable, Iterator
from datetime import UTC, datetime

from bot.core import InputError, to_record
from bot.core.chips import chips_json, format_chips
from bot.core.proof import to_proof
from bot.core.records import Json
from bot.service.live_round import as_played
from bot.store import Db, rounds
from bot.store import audit as queries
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
    return {"type": "round", **place, **record, "proof": to_proof(row.secret, row.seeds)}


def export(db: Db, progress: Progress) -> Iterator[Json]:
    for row in rounds.every(db):
        if isinstance(row, int):
            raise InputError(f"Round {row} cannot be read.")
        progress(1)
        if row.finished is not None:
            yield round_record(row)
    for player in queries.players(db):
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


def audit(db: Db, progress: Progress = lambda _: None) -> Iterator[str]:
    """One sentence for each thing that is wrong."""
    riding = Counter(queries.lobby_stakes(db))
    for row in rounds.every(db):
        if isinstance(row, int):
            yield f"Round {row}: cannot be read."
        else:
            progress(1)
            yield from _audit_round(db, row, riding)
    staked = Counter(queries.stakes(db))
    for account in sorted(staked.keys() | riding.keys()):
        if staked[account] != riding[account]:
            held, due = format_chips(staked[account]), format_chips(riding[account])
            yield f"Account {account}: has {held} staked, but {due} is riding on open rounds."
    yield from queries.disagreements(db)
    yield from queries.damage(db)


def _audit_round(db: Db, row: RoundRow, riding: Counter[int]) -> Iterator[str]:
    try:
        state = as_played(row)
    except InputError as error:
        yield f"Round {row.id}: does not replay. {error}"
        return
    if state.finished != (row.finished is not None) or len(state.cards) != len(row.cards):
        yield f"Round {row.id}: its cards and moves do not end where it says."
    for position, (sitter, seat) in enumerate(zip(row.seats, state.seats, strict=True)):
        due: tuple[int | None, ...] = (None,) * 6
        if state.finished:
            due = (seat.net_tenths, *seat.score, seat.staked_tenths + seat.net_tenths, -seat.staked_tenths)
        else:
            riding[sitter.account.id] += seat.staked_tenths
        if queries.settlement(db, row.id, position) != due:
            yield f"Round {row.id}: seat {position + 1} was not settled as its cards and moves say."


def _id(snowflake: int | None) -> str | None:
    return str(snowflake) if snowflake else None
