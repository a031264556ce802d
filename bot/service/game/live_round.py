"""A stored round, replayed: making decisions in it, settling it, and showing it."""

from __future__ import annotations

from bot import core
from bot.core import InputError, Move, Phase, Round, StackedShoe
from bot.core.decisions import Actor, Decision
from bot.core.engine import cost_tenths
from bot.core.rules import IDLE_LIMIT
from bot.core.shoe import Shoe, commitment
from bot.core.shuffling import cut_card
from bot.service.accounts import players
from bot.service.accounts.wallets import PracticeStack, Stack, Wallet, wallet_of
from bot.service.badges import awards
from bot.service.badges.awards import BadgesBySeat
from bot.service.context import Tx
from bot.service.game import scoring, stakes
from bot.service.refusals import OutdatedButton
from bot.service.table_style import stored_style
from bot.service.views import Play, Player, ShoeState
from bot.store import DamagedRound, accounts, rounds
from bot.store.rounds import Idle, RoundRow

LARGEST_SEED = 10**15 - 1  # For a player to give. An interaction's id, which stands in for one, is longer.
_ID_EPOCH_MS = 1_767_225_600_000  # 2026 began.


def as_dealt(row: RoundRow, shoe: Shoe | None = None) -> Round:
    """The round before any decision, by default from its stored cards."""
    return core.deal([seat.bet for seat in row.seats], shoe or StackedShoe(row.cards), row.mode, row.rules)


def as_played(row: RoundRow, shoe: Shoe | None = None) -> Round:
    try:
        state = as_dealt(row, shoe)
        for decision in row.decisions:
            state, _ = core.step(state, decision.move, seat=decision.seat)
    except InputError as error:
        raise DamagedRound(row.id, "does not replay") from error
    if state.cards != row.cards or state.finished != (row.finished is not None):
        raise DamagedRound(row.id, "its cards and moves do not end where it says")
    return state


class LiveRound:
    """A round, loaded for one transaction. Make decisions, then call `advance`."""

    def __init__(self, tx: Tx, row: RoundRow, state: Round) -> None:
        self.tx, self.row, self.state = tx, row, state
        self.wallets: list[Wallet | Stack | PracticeStack] = [wallet_of(tx, seat) for seat in row.seats]
        self._just_dealt = not row.cards
        self._badges: BadgesBySeat | None = None  # Known without asking, if the round is scored here.
        self._events_before = 0 if self._just_dealt else len(state.events)

    @staticmethod
    def load(tx: Tx, round_id: int) -> LiveRound:
        """The round that a button names."""
        row = rounds.get(tx.db, round_id)
        if row is None:
            raise OutdatedButton
        try:
            shoe = tx.make_shoe(row.shoe) if row.finished is None else None
        except InputError as error:
            raise DamagedRound(round_id, "its shoe is impossible") from error
        return LiveRound(tx, row, as_played(row, shoe))

    @staticmethod
    def load_stored(tx: Tx, round_id: int) -> LiveRound:
        """The round that a session names, and which must therefore be there."""
        try:
            return LiveRound.load(tx, round_id)
        except OutdatedButton:
            raise DamagedRound(round_id, "is missing") from None

    @staticmethod
    def deal(tx: Tx, row: RoundRow) -> LiveRound:
        # Ids follow the time, so that no restore or wiped disk gives a new round the id on an old button.
        rounds.insert(tx.db, row, lowest_id=max(1, int(tx.now * 1000) - _ID_EPOCH_MS))
        return LiveRound(tx, row, as_dealt(row, tx.make_shoe(row.shoe)))

    @property
    def lasting_limit(self) -> int | None:
        """A solo hand's limit, if it holds for the next hand too. One that was set in mid-hand does not."""
        # A limit that was given up front leaves the player nothing to decide.
        was_set_midway = any(each.actor.is_player for each in self.row.decisions)
        return None if was_set_midway else self.row.seats[0].limit

    @property
    def turn(self) -> object:
        """Tells one turn from the next. Insurance is one turn for the whole table. After it, each decision is one."""
        return self.state.phase, len(self.state.plays)

    @property
    def yet_to_play(self) -> range:
        """The seats that have not finished. During insurance, that includes those which have answered."""
        return range(self.state.waiting[0] if self.state.phase is Phase.PLAYING else 0, len(self.row.seats))

    def seat_of(self, user: int | None) -> int | None:
        return next((index for index, seat in enumerate(self.row.seats) if seat.account.user == user), None)

    def moves(self, seat: int) -> tuple[Move, ...]:
        return core.legal_moves(self.state, seat=seat, funds_tenths=self.wallets[seat].chips_tenths)

    def decide(self, seat: int, move: Move, actor: Actor = Actor.PLAYER) -> None:
        sitter, wallet, before = self.row.seats[seat], self.wallets[seat], self.state.seats[seat]
        if actor.is_player and sitter.hurried:
            sitter.hurried = False
            self._save_seat(seat)
        if actor.is_player and sitter.hinted == self._decisions_by(seat):
            actor = Actor.HINTED
        short = not self.can_raise(seat)
        self.state, _ = core.step(self.state, move, seat=seat, funds_tenths=wallet.chips_tenths)
        self.row.decisions.append(Decision(seat, move, actor, short))
        wallet.stake(self.tx, cost_tenths(before, move), self.row.id)

    def set_limit(self, seat: int, limit: int) -> None:
        self.row.seats[seat].limit = limit
        self._save_seat(seat)
        self.decide(seat, core.limit_move(self.state, limit), Actor.SET_LIMIT)

    def mark_idle(self, seat: int, why: Idle) -> None:
        if not self.row.seats[seat].idle:
            self.row.seats[seat].idle = why
            self._save_seat(seat)

    def mark_hinted(self, seat: int) -> None:
        self.row.seats[seat].hinted = self._decisions_by(seat)
        self._save_seat(seat)

    def advance(self) -> None:
        """Make every decision that needs no player, then save, and settle if that ends the round."""
        while automatic := self._automatic_decision():
            self.decide(*automatic)
        if len(self.state.events) > self._events_before:
            self.row.story_start = self._events_before
        self.row.cards = self.state.cards
        self.row.finished = self.tx.now if self.state.finished else None
        self._save()
        if self.state.finished:
            self._settle()

    def play(self) -> Play:
        row, state = self.row, self.state
        return Play(
            id=row.id,
            step=len(row.decisions),
            round=state.view(),
            players=tuple(self._player(seat) for seat in range(len(row.seats))),
            # Several seats may be deciding on insurance, so offer what any of them can do.
            moves=tuple(dict.fromkeys(move for seat in state.waiting for move in self.moves(seat))),
            story_start=row.story_start,
            events=state.events,
            seeded=row.table_id is None and len(row.shoe.seeds[0]) <= len(str(LARGEST_SEED)),
            commitment=commitment(row.shoe.secret),
            shoe=self._shoe_state(),
            badges=self._earned_badges(),
            style=stored_style(row.seats[0].account.felt, row.seats[0].account.card_back),
        )

    def _save(self) -> None:
        rounds.save(self.tx.db, self.row)

    def _save_seat(self, seat: int) -> None:
        rounds.save_seat(self.tx.db, self.row, seat)

    def _earned_badges(self) -> BadgesBySeat:
        if self._badges is None and self.state.finished and self.row.tournament is None:
            return awards.earned_in_round(self.tx, self.row.id)
        return self._badges or {}

    def _shoe_state(self) -> ShoeState | None:
        if self.row.lasting is None:
            return None
        shoe = self.row.shoe
        size = shoe.decks * len(shoe.mode.deck)
        left = max(0, size - len(shoe.gone) - len(self.state.cards))
        return ShoeState(left=left, size=size, cut=size - cut_card(shoe.decks), shuffle=self.row.lasting.shuffle)

    def _player(self, seat: int) -> Player:
        sitter = self.row.seats[seat]
        account = sitter.account
        score = account.wins, account.losses, account.ties
        return Player(
            account.name, sitter.bet, self.wallets[seat].chips_tenths, score, limit=sitter.limit, idle=sitter.idle
        )

    def _decisions_by(self, seat: int) -> int:
        return sum(decision.seat == seat for decision in self.row.decisions)

    def can_raise(self, seat: int) -> bool:
        move = Move.INSURE if self.state.phase is Phase.INSURANCE else Move.DOUBLE
        return self.wallets[seat].chips_tenths >= cost_tenths(self.state.seats[seat], move)

    def _automatic_decision(self) -> tuple[int, Move, Actor] | None:
        for seat in self.state.waiting:
            sitter = self.row.seats[seat]
            if sitter.limit is not None:
                return seat, core.limit_move(self.state, sitter.limit), Actor.LIMIT
            if sitter.idle:
                return seat, core.limit_move(self.state, IDLE_LIMIT), Actor.CLOCK
            if self.state.phase is Phase.INSURANCE and not self.can_raise(seat):
                return seat, Move.DECLINE, Actor.FUNDS
        return None

    def _staked_in_all_games(self) -> list[int]:
        """For each seat, with what it has staked since the round was loaded."""
        return [
            sitter.account.staked_tenths + sitter.account.chips_tenths - wallet.chips_tenths
            for sitter, wallet in zip(self.row.seats, self.wallets, strict=True)
        ]

    def _settle(self) -> None:
        tx, row = self.tx, self.row
        if stacks := [wallet.staked_tenths for wallet in self.wallets if isinstance(wallet, Stack)]:
            if stacks != [seat.staked_tenths for seat in self.state.seats]:
                raise DamagedRound(row.id, "its bets are not what was staked")
        elif not self._just_dealt:
            stakes.check(tx.db, row, self.state, self._staked_in_all_games())
        for position, seat in enumerate(self.state.seats):
            self.wallets[position].pay(tx, row.id, seat)
            rounds.save_result(tx.db, row.id, position, seat)
        if row.tournament is None:
            self._score()

    def _score(self) -> None:
        tx, row = self.tx, self.row
        self._badges = scoring.score(tx, row, self.state)
        for sitter in row.seats:
            players.complete_pending_if_free(tx, sitter.account)
            sitter.account = accounts.get(tx.db, sitter.account.id)
        self.wallets = [wallet_of(tx, sitter) for sitter in row.seats]
