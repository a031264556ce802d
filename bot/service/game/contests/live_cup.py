"""A stored weekly cup: a tournament with flat bets, a week for a clock, no message and no limit on entrants.

Only the entrant in hand is ever loaded. `cup_closing.py` gives the places once the week is over.
"""

from __future__ import annotations

from dataclasses import replace

from bot.core import Mode
from bot.core import tournament as rules
from bot.core.chips import in_tenths
from bot.service.context import Tx
from bot.service.game.contests.live_contest import EntrantStanding, LiveContest
from bot.service.game.live_round import LiveRound
from bot.service.views import Clock, EntrantView, Rival, Stage
from bot.store import cups, grades, periods, tournaments
from bot.store.accounts import Account
from bot.store.cups import Cup, Status
from bot.store.rounds import Idle
from bot.store.tournaments import ContestKind, Entrant, Tournament

_WEEK_MINUTES = 7 * 24 * 60


def week_ends(week: int) -> int:
    return periods.week_began(week + 1)


class LiveCup(LiveContest):
    """One server's cup for one week, for one transaction."""

    def __init__(self, tx: Tx, cup: Cup, row: Tournament | None = None) -> None:
        row = row or tournaments.get(tx.db, cup.id)
        assert row
        super().__init__(tx, row)
        self.cup = cup

    @staticmethod
    def begin(tx: Tx, guild: int, week: int, cup_id: int) -> LiveCup:
        """Open a week's cup for its first entrant, under the server's rules as they are now."""
        row = Tournament(
            id=cup_id,
            guild=guild,
            kind=ContestKind.CUP,
            hands=rules.CUP_HANDS,
            minutes=_WEEK_MINUTES,
            buy_in=0,
            mode=Mode.CASINO,
            rules=tx.settings(guild).rules,
            reached_at=tx.now,
            started=tx.now,
        )
        tournaments.save(tx.db, row)
        tx.effects.cup_ends = week_ends(week)
        return LiveCup(tx, Cup(guild, week, cup_id), row)

    @property
    def stage(self) -> Stage:
        return Stage.OVER if self.cup.closed else Stage.PLAY

    @property
    def is_over(self) -> bool:
        """Whether its week has ended, even if it has yet to be closed."""
        return bool(self.cup.placed or self.cup.closed) or self.tx.now >= week_ends(self.cup.week)

    def entrant(self, account: int) -> Entrant:
        found = tournaments.entrant(self.tx.db, self.row.id, account)
        assert found
        return found

    def add(self, account: Account) -> Entrant:
        self.cup.players += 1
        cups.save(self.tx.db, self.cup)
        cups.save_try(self.tx.db, self.row.id, account.id, Status.PLAYING, 0)
        stack_tenths = in_tenths(rules.CUP_STACK)
        entrant = Entrant(account.id, account.user, account.name, self.cup.players, stack_tenths, rules.MIN_BET)
        self.save(entrant)
        return entrant

    def take_out(self, account: int, *, disqualify: bool) -> None:
        """Play out their open hand. Unless they are disqualified, the rest of their try waits for them."""
        entrant = self.entrant(account)
        if disqualify and not self.is_over and not entrant.disqualified:
            self._call_time(entrant, Idle.WITHDRAWN)
            entrant.disqualified = True
            if entrant.played:
                self._forfeit_place(entrant)
        elif entrant.staked_tenths:
            self._play_out(entrant, Idle.WITHDRAWN)
            if self._is_out(entrant):
                self._finish(entrant)
        self.save(entrant)

    def end_try(self, account: int, why: Idle) -> None:
        """End an entrant's time. Each hand that was not dealt costs its bet."""
        self._call_time(self.entrant(account), why)

    def save(self, entrant: Entrant) -> None:
        entrant.message = None  # No clock ever redraws their game.
        super().save(entrant)

    def entrant_view(self, entrant: Entrant, live: LiveRound | None = None) -> EntrantView:
        return replace(super().entrant_view(entrant, live), week=self.cup.week)

    def _after_move(self, entrant: Entrant, live: LiveRound) -> None:
        """Nothing: nobody waits for anyone."""

    def _advance(self, entrant: Entrant, live: LiveRound) -> None:
        super()._advance(entrant, live)
        if live.state.finished and live.row.decisions:  # The coach adds up what their mistakes cost.
            grades.enqueue(self.tx.db, live.row.id)
            self.tx.effects.settled = True

    def _finish(self, entrant: Entrant) -> None:
        super()._finish(entrant)
        if not entrant.played:  # Their only hand was damaged.
            self._forfeit_place(entrant)
            return
        status = Status.FINISHED if entrant.played == self.row.hands else Status.CUT_SHORT
        cups.save_try(self.tx.db, self.row.id, entrant.account, status, entrant.sum_tenths)

    def _forfeit_place(self, entrant: Entrant) -> None:
        cups.save_try(self.tx.db, self.row.id, entrant.account, Status.NO_PLACE, 0)
        self.cup.players -= 1
        cups.save(self.tx.db, self.cup)

    def _clock(self) -> Clock:
        return Clock(0, week_ends(self.cup.week))

    def _standing(self, entrant: Entrant) -> EntrantStanding:
        db, place = self.tx.db, entrant.place
        own = cups.try_of(db, self.row.id, entrant.account) if entrant.done and not place else None
        if own and own.status is Status.FINISHED:
            place = cups.place_so_far(db, self.row.id, own)
        best = next((each for each in cups.leaders(db, self.row.id, 2) if each.account != entrant.account), None)
        rival = Rival(best.name, best.total_tenths - entrant.sum_tenths) if best else None
        return EntrantStanding(place, self.cup.players, rival)
