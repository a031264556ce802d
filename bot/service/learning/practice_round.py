"""A practice hand: the solo round, played on a practice stack, from a shoe that lasts to the player's own depth."""

from __future__ import annotations

from dataclasses import replace

from bot.core import Card, Mode, Round
from bot.core.cards import DECK
from bot.core.chips import in_tenths
from bot.core.shoe import ShoeSpec
from bot.service.accounts.wallets import PracticeStack
from bot.service.badges.awards import BadgesBySeat
from bot.service.context import Tx
from bot.service.game.live_round import LiveRound, as_dealt, as_played
from bot.service.views import Play
from bot.store.practice import PracticeTable, Terms
from bot.store.rounds import LastingShoe, RoundRow, SeatRow, Shuffle

DEPTHS = (0, 50, 65, 75, 85)  # Percentages. At 0, each hand has a fresh shoe.
_FEWEST_CARDS_TO_DEAL = 12


def cards_behind_cut(decks: int, depth: int) -> int:
    """The shoe is shuffled once no more than this many cards are left."""
    size = decks * len(DECK)
    return max(size - size * depth // 100, _FEWEST_CARDS_TO_DEAL)


def cards_seen(hand: RoundRow) -> tuple[Card, ...]:
    """Every card since the shuffle, once this hand has finished."""
    return (*hand.shoe.gone, *hand.cards)


def coming_shuffle(terms: Terms, last: RoundRow | None) -> Shuffle | None:
    """Why a lasting shoe will be shuffled before the next hand. The size of the bet is never a reason."""
    if last is None or last.lasting is None:
        return Shuffle.NEW
    if last.rules != terms.rules:
        return Shuffle.RULES
    left = terms.rules.decks * len(DECK) - len(cards_seen(last))
    return Shuffle.CUT_CARD if left <= cards_behind_cut(terms.rules.decks, terms.depth) else None


class PracticeRound(LiveRound):
    """A `LiveRound` that is stored with its practice table, and is neither recorded nor scored."""

    def __init__(self, tx: Tx, table: PracticeTable, row: RoundRow, state: Round) -> None:
        super().__init__(tx, row, state)
        self.wallets, self._terms = [PracticeStack(table.sitting)], table.terms

    @staticmethod
    def of(tx: Tx, table: PracticeTable) -> PracticeRound | None:
        """The table's latest hand, if it has one."""
        if (row := table.hand) is None:
            return None
        return PracticeRound(tx, table, row, as_played(row, tx.make_shoe(row.shoe) if row.finished is None else None))

    @staticmethod
    def deal_next(tx: Tx, table: PracticeTable) -> PracticeRound:
        """Stake the sitting's bet, and deal a hand that has its serial."""
        terms, sitting, last = table.terms, table.sitting, table.hand
        shuffle = coming_shuffle(terms, last)
        gone = cards_seen(last) if last and terms.depth and not shuffle else ()
        table.hand = row = RoundRow(
            id=sitting.serial,
            guild=table.account.guild,
            channel=None,
            table_id=None,
            rules=terms.rules,
            shoe=ShoeSpec(tx.new_secret(), (str(sitting.serial),), Mode.CASINO, terms.rules.decks, gone),
            lasting=LastingShoe(None, {}, shuffle) if terms.depth else None,
            started=tx.now,
            seats=[SeatRow(table.account, sitting.bet, private=True)],
        )
        live = PracticeRound(tx, table, row, as_dealt(row, tx.make_shoe(row.shoe)))
        live.wallets[0].stake(tx, in_tenths(sitting.bet), row.id)
        return live

    def play(self) -> Play:
        """The hand as its player sees it. It tells of a shuffle only until the first move."""
        play = replace(super().play(), seeded=False)
        if play.shoe is None:
            return play
        cut = cards_behind_cut(self.row.rules.decks, self._terms.depth)
        was_seen = any(each.actor.is_player for each in self.row.decisions)
        return replace(play, shoe=replace(play.shoe, cut=cut, shuffle=None if was_seen else play.shoe.shuffle))

    def _earned_badges(self) -> BadgesBySeat:
        return {}

    def _save(self) -> None:
        """The row is part of the table, which is saved whole."""

    def _save_seat(self, seat: int) -> None:
        """Nothing: the seat is saved with its practice table."""

    def _settle(self) -> None:
        self.wallets[0].pay(self.tx, self.row.id, self.state.seats[0])
