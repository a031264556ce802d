"""A stored round as its public record, with its proof."""

from datetime import UTC, datetime

from bot.core import to_record
from bot.core.proof import to_proof
from bot.core.records import TOURNAMENT_ROUND, Json
from bot.service.game.live_round import as_played
from bot.service.outside import is_outside
from bot.store.rounds import RoundRow


def round_record(row: RoundRow) -> Json:
    """The record of a finished round. Raises InputError for an open one, so no live secret gets out."""
    record = to_record(as_played(row))
    record["seats"] = [
        {"user": id_text(sitter.account.user), **seat} for sitter, seat in zip(row.seats, record["seats"], strict=True)
    ]
    finished = datetime.fromtimestamp(row.finished or 0, UTC).isoformat(timespec="seconds")
    place = {"id": str(row.id), "guild": id_text(row.guild), "channel": id_text(row.channel), "finished": finished}
    proof = to_proof(row.shoe.secret, row.shoe.seeds, row.lasting.id if row.lasting else None, row.shoe.gone)
    record = {"type": "round", **place, **record, "proof": proof}
    return record | {"type": TOURNAMENT_ROUND, "tournament": str(row.tournament)} if row.tournament else record


def id_text(snowflake: int | None) -> str | None:
    """An id as records give it."""
    return str(snowflake) if snowflake and not is_outside(snowflake) else None
