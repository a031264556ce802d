"""A stored round brought to life: making decisions in it, settling it, and showing it."""

from __future__ import annotations

from collections.abc import Sequence

from bot import core
from bot.core import Mode, Move, Phase, Round, StackedShoe
from bot.core.decisions import Actor, Decision
from bot.core.engine import cost_tenths
from bot.core.rules import IDLE_LIMIT
from bot.core.shoe import Shoe
from bot.service import players
from bot.service.context import Refusal, Tx
from bot.service.views import Player, PlayView
from bot.store import accounts, grades, ledger, rounds, scores
from bot.store.accounts import Account
from bot.store.rounds import RoundRow, SeatRow


def as_dealt(row: RoundRow, shoe: Shoe | None = None) -> Round:
    """The round before any decision, by default from its stored cards."""
    return core.deal([seat.bet for seat in row.seats], shoe or StackedShoe(row.cards), row.mode, row.rules)


def as_played(row: RoundRow, shoe: Shoe | None = None) -> Round:
    state = as_dealt(row, shoe)
    for decision in row.decisions:
        state, _ = core.step(state, decision.move, seat=decision.seat)
    return state


def player_of(account: Account, bet: int, limit: int | None = None, idle: bool = False) -> Player:
    return Player(account.name, bet, account.chips_tenths, (account.wins, account.losses, account.ties), limit, idle)


class Game:
    """Lives for one transaction. Make decisions, then call `advance`."""

    def __init__(self, tx: Tx, row: RoundRow) -> None:
        self.tx, self.row = tx, row
        shoe = None if row.finished is not None else tx.make_shoe(row.secret, row.seeds, row.mode, row.rules.decks)
        self.state = as_played(row, shoe)
        self._events_before = len(self.state.events) if row.cards else 0

    @staticmethod
    def load(tx: Tx, round_id: int | None) -> Game:
        row = rounds.get(tx.db, round_id or 0)
        if row is None:
            raise Refusal("That round is no longer on record. Use `/blackjack start` for a new hand.")
        return Game(tx, row)

    @staticmethod
    def deal(
        tx: Tx, channel: int, table_id: int | None, mode: Mode, rules: core.Rules, secret: bytes,
        seeds: Sequence[str], seats: list[SeatRow],
    ) -> Game:  # fmt: skip
        row = RoundRow(0, seats[0].account.guild, channel, table_id, mode, rules, secret, list(seeds), tx.now, seats)
        rounds.insert(tx.db, row)
        return Game(tx, row)

    def seat_of(self, user: int | None) -> int | None:
        return next((index for index, seat in enumerate(self.row.seats) if seat.account.user == user), None)

    def moves(self, seat: int) -> tuple[Move, ...]:
        return core.legal_moves(self.state, seat=seat, funds_tenths=self.row.seats[seat].account.chips_tenths)

    def stake(self, seat: int, tenths: int) -> None:
        sitter = self.row.seats[seat]
        ledger.stake(self.tx.db, self.tx.now, sitter.account.id, tenths, self.row.id)
        sitter.account = sitter.account._replace(chips_tenths=sitter.account.chips_tenths - tenths)

    def decide(self, seat: int, move: Move, actor: Actor = Actor.PLAYER) -> None:
        sitter, before = self.row.seats[seat], self.state.seats[seat]
        if actor in (Actor.PLAYER, Actor.LIMIT) and sitter.hinted == self._decisions_by(seat):
            actor = Actor.HINTED
        short = not self._can_raise(seat)
        self.state, _ = core.step(self.state, move, seat=seat, funds_tenths=sitter.account.chips_tenths)
        self.row.decisions.append(Decision(seat, move, actor, short))
        if cost := cost_tenths(before, move):
            self.stake(seat, cost)

    def set_limit(self, seat: int, limit: int) -> None:
        self.row.seats[seat].limit = limit
        rounds.save_seat(self.tx.db, self.row, seat)

    def mark_idle(self, seat: int) -> None:
        self.row.seats[seat].idle = True
        rounds.save_seat(self.tx.db, self.row, seat)

    def mark_hinted(self, seat: int) -> None:
        self.row.seats[seat].hinted = self._decisions_by(seat)
        rounds.save_seat(self.tx.db, self.row, seat)

    def advance(self) -> None:
        """Make every decision that needs no player, then save, and settle if that ends the round."""
        while automatic := self._automatic_decision():
            self.decide(*automatic)
        if len(self.state.events) > self._events_before:
            self.row.told = self._events_before
        self.row.cards = self.state.cards
        self.row.finished = self.tx.now if self.state.finished else None
        rounds.save(self.tx.db, self.row)
        if self.state.finished:
            self._settle()

    def view(self) -> PlayView:
        row, state = self.row, self.state
        # Several seats may be deciding on insurance, so offer what any of them can do.
        moves = tuple(dict.fromkeys(move for seat in state.waiting for move in self.moves(seat)))
        seated = tuple(player_of(seat.account, seat.bet, seat.limit, seat.idle) for seat in row.seats)
        return PlayView(row.id, len(row.decisions), state.view(), seated, moves, state.events[row.told :])

    def _decisions_by(self, seat: int) -> int:
        return sum(decision.seat == seat for decision in self.row.decisions)

    def _can_raise(self, seat: int) -> bool:
        move = Move.INSURE if self.state.phase is Phase.INSURANCE else Move.DOUBLE
        return self.row.seats[seat].account.chips_tenths >= cost_tenths(self.state.seats[seat], move)

    def _automatic_decision(self) -> tuple[int, Move, Actor] | None:
        for seat in self.state.waiting:
            sitter = self.row.seats[seat]
            if sitter.limit is not None:
                return seat, core.limit_move(self.state, sitter.limit), Actor.LIMIT
            if sitter.idle:
                return seat, core.limit_move(self.state, IDLE_LIMIT), Actor.CLOCK
            if self.state.phase is Phase.INSURANCE and not self._can_raise(seat):
                return seat, Move.DECLINE, Actor.FUNDS
        return None

    def _settle(self) -> None:
        tx, row = self.tx, self.row
        for position, (sitter, seat) in enumerate(zip(row.seats, self.state.seats, strict=True)):
            account = sitter.account.id
            wins, losses, _ = seat.score
            returned = seat.staked_tenths + seat.net_tenths
            ledger.post(tx.db, tx.now, account, "payout", returned, -seat.staked_tenths, row.id)
            rounds.save_result(tx.db, row.id, position, seat)
            accounts.note_result(tx.db, account, wins - losses, seat.net_tenths)
            scores.add(tx.db, row.guild, account, seat, tx.now)
            if sitter.account.pending and not rounds.open_ids(tx.db, account):
                players.complete_pending(tx, sitter.account)
            sitter.account = accounts.get(tx.db, account)
        grades.enqueue(tx.db, row.id)
        tx.settled = True
