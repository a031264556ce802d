"""Exporting the whole database, in constant memory."""

import math
from collections.abc import Callable, Iterator

from bot.core.chips import chips_json
from bot.core.records import Json
from bot.service.game.round_record import id_text, round_record
from bot.store import DamagedRound, Db, census, rounds, set_aside, tournaments
from bot.store.tournaments import ContestKind, Entrant, Tournament

# Told how many more rounds are done.
OnProgress = Callable[[int], object]


def export(db: Db, progress: OnProgress, *, with_tournaments: bool = False) -> Iterator[Json | DamagedRound]:
    """Every finished round, then every player. A damaged round comes as its error until the host has dealt with it."""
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
            # One that is open, or was called off, has no result.
            if tournament.ended is not None and any(each.place for each in entrants):
                yield _tournament_record(tournament, entrants)
    for player in census.players(db):
        yield {
            "type": "player",
            "guild": id_text(player.guild),
            "user": id_text(player.user),
            "chips": chips_json(player.chips_tenths),
            "staked": chips_json(player.staked_tenths),
            "wins": player.wins,
            "losses": player.losses,
            "ties": player.ties,
        }


def _tournament_record(row: Tournament, entered: list[Entrant]) -> Json:
    entrants = [
        {
            "user": id_text(each.user),
            "played": each.played,
            "stack": chips_json(each.stack_tenths),
            "place": each.place,
            "prize": chips_json(each.prize_tenths or 0),
        }
        for each in sorted(entered, key=lambda each: each.place or math.inf)
    ]
    terms = {"hands": row.hands, "buy_in": row.buy_in}
    kind = {} if row.kind is ContestKind.TOURNAMENT else {"kind": row.kind.value}
    return {"type": "tournament", **kind, "id": str(row.id), "guild": id_text(row.guild), **terms, "entrants": entrants}
