"""Exporting the whole database, in constant memory."""

import math
from collections.abc import Callable, Iterator
from datetime import UTC, datetime

from bot.core import to_record
from bot.core.chips import chips_json
from bot.core.proof import to_proof
from bot.core.records import TOURNAMENT_ROUND, Json
from bot.service.live_round import as_played
from bot.store import DamagedRound, Db, audit, rounds, set_aside, tournaments
from bot.store.rounds import RoundRow
from bot.store.tournaments import Entrant, Tournament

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
    record = {"type": "round", **place, **record, "proof": proof}
    return record | {"type": TOURNAMENT_ROUND, "tournament": str(row.tournament)} if row.tournament else record


def export(db: Db, progress: Progress, *, with_tournaments: bool = False) -> Iterator[Json | DamagedRound]:
    """A damaged round comes as its error, unless the host has dealt with it."""
    refunded = {each.round for each in set_aside.every(db).values() if each.refunded}
    for round_id in rounds.every_id(db):
        progress(1)
        try:
            row = None if round_id in refunded else rounds.get(db, round_id)
            if row and row.finished is not None and (with_tournaments or not row.tournament):
                yield round_record(row)
        except DamagedRound as damaged:
            yield damaged
    if with_tournaments:
        for tournament in tournaments.every_started(db):
            entrants = tournaments.entrants(db, tournament.id)
            if any(each.place for each in entrants):  # Else it is open, or was called off.
                yield _tournament_record(tournament, entrants)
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


def _tournament_record(row: Tournament, entered: list[Entrant]) -> Json:
    entrants = [
        {
            "user": _id(each.user),
            "played": each.played,
            "stack": chips_json(each.stack_tenths),
            "place": each.place,
            "prize": chips_json(each.prize_tenths or 0),
        }
        for each in sorted(entered, key=lambda each: each.place or math.inf)
    ]
    terms = {"hands": row.hands, "buy_in": row.buy_in}
    return {"type": "tournament", "id": str(row.id), "guild": _id(row.guild), **terms, "entrants": entrants}


def _id(snowflake: int | None) -> str | None:
    return str(snowflake) if snowflake else None
