"""Auditing the whole database, in constant memory."""

from collections import Counter
from collections.abc import Iterator

from bot.core import tournament
from bot.core.chips import format_chips, in_tenths
from bot.service.game.contests.cup_closing import with_places
from bot.service.game.contests.prizes import results
from bot.service.game.live_round import as_played
from bot.service.management.export import OnProgress
from bot.store import DamagedRound, Db, census, cups, rounds, set_aside, tournaments
from bot.store import audit as queries
from bot.store.cups import Status
from bot.store.tournaments import ContestKind, Entrant, Tournament


def audit(db: Db, progress: OnProgress = lambda _: None, *, with_set_aside: bool = True) -> Iterator[str]:
    """One sentence for each thing that is wrong, and `with_set_aside` for each round that waits for a refund."""
    riding, aside = Counter(census.stakes_on_no_round(db)), set_aside.every(db)
    for each in aside.values():
        if not each.refunded:
            riding.update(set_aside.stakes(db, each))
    if with_set_aside:
        yield from waiting_refunds(db)
    for round_id in rounds.every_id(db):
        progress(1)
        try:
            if round_id not in aside:
                yield from _audit_round(db, round_id, riding)
        except DamagedRound as damaged:
            yield f"{damaged}."
    staked = Counter(census.stakes(db))
    for account in sorted(staked.keys() | riding.keys()):
        if staked[account] != riding[account]:
            held, due = format_chips(staked[account]), format_chips(riding[account])
            yield f"Account {account}: has {held} staked, but {due} is riding on open rounds."
    for row in tournaments.every_started(db):
        yield from _audit_tournament(db, row)
    yield from queries.disagreements(db)
    yield from queries.damage(db)


def waiting_refunds(db: Db) -> Iterator[str]:
    """One sentence for each round that is set aside, and still holds its stakes."""
    for each in set_aside.every(db).values():
        if not each.refunded:
            yield f"Round {each.round}: {each.reason}, and is set aside. Run `blackjack-bot refund {each.round}`."


def first_fault(db: Db, progress: OnProgress = lambda _: None) -> str | None:
    """What makes a copy unfit to be a backup. A round that is set aside does not: the books allow for it."""
    return next(audit(db, progress, with_set_aside=False), None)


def _audit_round(db: Db, round_id: int, riding: Counter[int]) -> Iterator[str]:
    if (row := rounds.get(db, round_id)) is None:
        raise DamagedRound(round_id, "is missing")
    state = as_played(row)
    for position, (sitter, seat) in enumerate(zip(row.seats, state.seats, strict=True)):
        due: tuple[int | None, ...] = (None,) * 6
        if state.finished and sitter.tournament:
            due = (seat.net_tenths, *seat.score, None, None)
        elif state.finished:
            due = (seat.net_tenths, *seat.score, seat.staked_tenths + seat.net_tenths, -seat.staked_tenths)
        elif not sitter.tournament:
            riding[sitter.account.id] += seat.staked_tenths
        if queries.settlement(db, row.id, position) != due:
            yield f"Round {row.id}: seat {position + 1} was not settled as its cards and moves say."


def _audit_tournament(db: Db, row: Tournament) -> Iterator[str]:
    entrants = tournaments.entrants(db, row.id)
    stack_tenths = in_tenths(tournament.CUP_STACK if row.kind is ContestKind.CUP else tournament.STARTING_STACK)
    for each in entrants:
        played, net_tenths = tournaments.net_of_hands(db, row.id, each.account)
        due = tournament.final_sum(stack_tenths + net_tenths, row.hands - played if each.done else 0)
        # A tournament that format 2 ended kept no shortfall, and its places stand.
        if (each.played, each.worth_tenths) != (played, max(due, 0)) or each.shortfall_tenths not in (0, -due):
            yield f"Tournament {row.id}: the stack of account {each.account} is not the sum of its hands."
    if not (_cup_is_in_order(db, row, entrants) if row.kind is ContestKind.CUP else _has_due_results(row, entrants)):
        yield f"Tournament {row.id}: its places and prizes are not what its stacks give."


def _cup_is_in_order(db: Db, row: Tournament, entrants: list[Entrant]) -> bool:
    """Whether each try ranks by its stack, and any place that has been given is the right one."""
    ranked = {each.account: (place, each) for place, each in with_places(cups.ranked(db, row.id, 0, len(entrants)))}
    has_result = row.ended is not None and any(each.place for each in entrants)
    for entrant in entrants:
        if entrant.account not in ranked:
            return False
        place, tried = ranked[entrant.account]
        if tried.status > Status.PLAYING and tried.total_tenths != entrant.sum_tenths:
            return False
        if entrant.prize_tenths or (entrant.place != place and (entrant.place or has_result)):
            return False
    return True


def _has_due_results(row: Tournament, entrants: list[Entrant]) -> bool:
    due_results: dict[int, tuple[int, int]] = {}
    if row.ended is not None and any(each.place for each in entrants):
        placed = [each for each in entrants if each.place or (each.played and not each.disqualified)]
        due_results = results(placed, entrants, row.buy_in)
    unplaced = (None, None if row.ended is None else 0)
    return all((each.place, each.prize_tenths) == due_results.get(each.account, unplaced) for each in entrants)
