"""What a tournament and the weekly cup share: entrants who each play their own hands, in private, from a stack."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from bot.core import tournament as rules
from bot.core.chips import in_tenths
from bot.core.shoe import ShoeSpec
from bot.service import refusals
from bot.service.accounts import access, players
from bot.service.context import Answer, Caller, Tx
from bot.service.game import offers
from bot.service.game.contests.terms import contest_settings
from bot.service.game.live_round import LiveRound
from bot.service.refusals import Refusal
from bot.service.settings import Settings
from bot.service.table_style import USUAL_STYLE, TableStyle, stored_style
from bot.service.views import Address, Clock, Contender, EntrantView, Rival, Stage
from bot.store import Lock, accounts, badges, tournaments
from bot.store.rounds import Idle, RoundRow, SeatRow
from bot.store.tournaments import Entrant, Tournament


class EntrantStanding(NamedTuple):
    """Where an entrant stands, among how many, and who is the best of the others."""

    place: int | None
    entrants: int
    rival: Rival | None


class LiveContest(ABC):
    """A stored contest's hands: dealing them, playing them out and showing them. It lives for one transaction.

    Each kind says who is entered, how they rank, and what a result brings about.
    """

    def __init__(self, tx: Tx, row: Tournament, channel: int = 0) -> None:
        self.tx, self.row, self.channel = tx, row, channel

    @property
    @abstractmethod
    def stage(self) -> Stage: ...

    @abstractmethod
    def entrant(self, account: int) -> Entrant: ...

    @abstractmethod
    def take_out(self, account: int, *, disqualify: bool) -> None:
        """Settle an entrant's part, since they are leaving the game. One who is disqualified loses their place."""

    @abstractmethod
    def _standing(self, entrant: Entrant) -> EntrantStanding: ...

    @abstractmethod
    def _clock(self) -> Clock: ...

    @abstractmethod
    def _after_move(self, entrant: Entrant, live: LiveRound) -> None:
        """The entrant has dealt or decided, and that is saved. Their own press draws their game."""

    @property
    def settings(self) -> Settings:
        """The server's settings, as they hold for an entrant."""
        row = self.row
        return contest_settings(self.tx.settings(row.guild), row.kind, row.mode, row.rules)

    def refuse_unless_next(self, caller: Caller, entrant: Entrant, played: int, bet: int | None) -> Answer | None:
        """None if the hand that follows `played` others can be dealt. A repeat of the deal for `bet` gets no note."""
        if not entrant.done and not entrant.staked_tenths and entrant.played == played:
            return None
        note: Refusal | None = refusals.NoHandsLeft() if entrant.done else refusals.MovedOn()
        if entrant.bet == bet and entrant.played + bool(entrant.staked_tenths) == played + 1:
            note = None
        return Answer(self.redraw(entrant, caller.message), note)

    def deal(self, caller: Caller, entrant: Entrant) -> EntrantView:
        """Deal the entrant's next hand, for their bet."""
        tx, row, account = self.tx, self.row, access.admitted(self.tx, caller)
        secret, account = players.take_secret(tx, account)
        hand = RoundRow(
            guild=caller.guild,
            channel=caller.channel,
            table_id=None,
            rules=row.rules,
            shoe=ShoeSpec(secret, (str(caller.interaction),), row.mode, row.rules.decks),
            started=tx.now,
            seats=[SeatRow(account, entrant.bet, tournament=row.id)],
        )
        live = LiveRound.deal(tx, hand)
        live.wallets[0].stake(tx, in_tenths(entrant.bet))
        return self.proceed(live, caller.message, entrant)

    def proceed(self, live: LiveRound, message: int | None, entrant: Entrant | None = None) -> EntrantView:
        """Advance an entrant's hand."""
        entrant = entrant or self.entrant(live.row.seats[0].account.id)
        entrant.round, entrant.message = live.row.id, message
        self._advance(entrant, live)
        if live.state.finished and self._is_out(entrant):
            self._finish(entrant)
        self.save(entrant)
        self._after_move(entrant, live)
        return self.entrant_view(entrant, live)

    def redraw(self, entrant: Entrant, message: int | None) -> EntrantView:
        if message and not entrant.done:
            entrant.message = message
            self.save(entrant)
        return self.entrant_view(entrant)

    def save(self, entrant: Entrant) -> None:
        entrant.revision += 1
        tournaments.save_entrant(self.tx.db, self.row.id, entrant)

    def entrant_view(self, entrant: Entrant, live: LiveRound | None = None) -> EntrantView:
        settings, standing = self.settings, self._standing(entrant)
        live = live or self._hand_of(entrant)
        may_deal = not entrant.done and (live is None or live.state.finished)
        return EntrantView(
            address=Address(self.channel, Lock(guild=self.row.guild), message=entrant.message, private=True),
            revision=entrant.revision,
            settings=settings,
            mode=self.row.mode,
            private=True,
            kind=self.row.kind,
            tournament=self.row.id,
            account=entrant.account,
            stage=self.stage,
            hands=self.row.hands,
            played=entrant.played,
            entrants=standing.entrants,
            buy_in=self.row.buy_in,
            clock=self._clock(),
            cut_short=self.row.cut_seconds > 0,
            own=self._contender(entrant, standing.place),
            rival=standing.rival,
            badges=badges.earned_by(self.tx.db, entrant.account, self.row.id) if entrant.place else (),
            play=live.play() if live else None,
            offer=offers.nearest(settings, entrant.stack_tenths, entrant.bet) if may_deal else None,
            style=USUAL_STYLE if live else self._style_of(entrant),
        )

    def _style_of(self, entrant: Entrant) -> TableStyle:
        account = accounts.get(self.tx.db, entrant.account)
        return stored_style(account.felt, account.card_back)

    def _contender(self, entrant: Entrant, place: int | None) -> Contender:
        hands_left = 0 if entrant.done else self.row.hands - entrant.played
        prize_tenths = entrant.prize_tenths or 0
        return Contender(
            entrant.name, place, entrant.worth_tenths, hands_left, prize_tenths, bool(entrant.disqualified)
        )

    def _is_out(self, entrant: Entrant) -> bool:
        return entrant.played == self.row.hands or entrant.stack_tenths < in_tenths(rules.MIN_BET)

    def _hand_of(self, entrant: Entrant) -> LiveRound | None:
        return LiveRound.load_stored(self.tx, entrant.round) if entrant.round else None

    def _advance(self, entrant: Entrant, live: LiveRound) -> None:
        live.advance()
        stack = tournaments.stack_of(self.tx.db, self.row.id, entrant.account)
        entrant.stack_tenths, entrant.staked_tenths, entrant.played = stack

    def _play_out(self, entrant: Entrant, why: Idle) -> None:
        """Finish any open hand by the idle rule."""
        if entrant.staked_tenths and (live := self._hand_of(entrant)):
            live.mark_idle(0, why)
            self._advance(entrant, live)

    def _call_time(self, entrant: Entrant, why: Idle) -> None:
        self._play_out(entrant, why)
        if not entrant.done:
            self._finish(entrant)
            self.save(entrant)

    def _finish(self, entrant: Entrant) -> None:
        entrant.done = True
        final = rules.final_sum(entrant.stack_tenths, self.row.hands - entrant.played)
        entrant.stack_tenths, entrant.shortfall_tenths = max(final, 0), max(-final, 0)

    def _redraw_unasked(self, entrant: Entrant) -> None:
        if entrant.message:
            self.tx.effects.redraws.append(self.entrant_view(entrant))
