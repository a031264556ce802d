"""The practice table: dealing, moves with the coach's verdict, the count, and the player's own rules.

Nothing is at stake, so a practice hand has no clock. It waits until its player comes back.
"""

import random
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.coach.counting import hi_lo
from bot.coach.odds import Position
from bot.coach.review import Verdict
from bot.core import Mode, Move, Rules
from bot.core.chips import in_tenths
from bot.core.decisions import Actor, Decision
from bot.core.house_rules import PRESETS
from bot.service import refusals
from bot.service.accounts import access
from bot.service.context import Answer, Caller, Tx
from bot.service.game import hints, offers, turns
from bot.service.learning import grading
from bot.service.learning.practice_round import DEPTHS, PracticeRound, cards_seen, coming_shuffle
from bot.service.settings import Settings, changed_rules
from bot.service.table_style import stored_style
from bot.service.views import Address, CountCheck, PracticeView
from bot.store import accounts, habits, practice
from bot.store.practice import PracticeTable, Sitting, Terms

STACK = 1_000
# In place of a preset's name: the server's rules, and the caller's own.
SERVER_RULES, OWN_RULES = "here", "practice"
_USUAL_DEPTH = 75
_HANDS_BETWEEN_COUNTS = range(4, 8)
_COUNT_CHOICES = 4


class Played(NamedTuple):
    """The table after a move. `unjudged` is that move, if the coach had yet to work it out."""

    answer: Answer
    unjudged: tuple[Position, Decision] | None = None


def own_terms(tx: Tx, caller: Caller) -> Terms:
    """What the caller chose last, in any server. Until they choose, this server's rules."""
    return practice.latest_terms(tx.db, caller.user) or Terms(tx.settings(caller.guild).rules, _USUAL_DEPTH, 0)


def rules_named(tx: Tx, caller: Caller, name: str) -> Rules:
    """A preset's rules, `SERVER_RULES` or `OWN_RULES`."""
    if name == SERVER_RULES:
        return tx.settings(caller.guild).rules
    if name == OWN_RULES:
        return own_terms(tx, caller).rules
    if name not in PRESETS:
        raise refusals.OutdatedButton
    return PRESETS[name]


def open_table(tx: Tx, caller: Caller, preset: str | None) -> Answer:
    """Show the hand that is open. With none, begin a sitting, with a fresh shoe and a new tally."""
    account, terms = access.admitted(tx, caller), own_terms(tx, caller)
    if preset:
        terms = terms._replace(rules=rules_named(tx, caller, preset), chosen_at=tx.now)
    last = practice.load(tx.db, account)
    if last and last.hand and _is_in_hand(last):
        last.terms, has_other_rules = terms, preset and terms.rules != last.hand.rules
        return Answer(_saved(tx, caller, last), refusals.NewRulesWait() if has_other_rules else None)
    sitting = Sitting(
        serial=caller.interaction,
        bet=Settings().min_bet,
        stack_tenths=in_tenths(STACK),
        hands_until_count=_dice(tx).choice(_HANDS_BETWEEN_COUNTS),
    )
    if last:
        sitting.revision, sitting.stack_tenths = last.sitting.revision, last.sitting.stack_tenths
    return Answer(_saved(tx, caller, PracticeTable(account, terms, sitting)))


def show(tx: Tx, caller: Caller) -> PracticeView:
    return _view(tx, caller, _own_table(tx, caller))


def deal(tx: Tx, caller: Caller, serial: int, bet: int) -> Answer:
    """Deal the next hand, for the bet that the button showed."""
    table = _own_table(tx, caller)
    sitting = table.sitting
    if serial != sitting.serial or _is_in_hand(table):
        return Answer(_view(tx, caller, table), refusals.MovedOn())
    sitting.bet = _settings(tx, table).read_bet(str(bet), sitting.stack_tenths)
    sitting.serial, sitting.count_choices = caller.interaction, []
    live = PracticeRound.deal_next(tx, table)
    _advance(tx, table, live)
    return Answer(_saved(tx, caller, table, live))


def choose_bet(tx: Tx, caller: Caller, serial: int, typed: str) -> Answer:
    """Put another bet on Deal."""
    table = _own_table(tx, caller)
    if serial != table.sitting.serial or _is_in_hand(table):
        return Answer(_view(tx, caller, table), refusals.MovedOn())
    table.sitting.bet = _settings(tx, table).read_bet(typed, table.sitting.stack_tenths)
    return Answer(_saved(tx, caller, table))


def refill(tx: Tx, caller: Caller) -> Answer:
    """Bring the stack back up to what it began with."""
    table = _own_table(tx, caller)
    sitting = table.sitting
    sitting.stack_tenths = max(sitting.stack_tenths, in_tenths(STACK) - sitting.staked_tenths)
    return Answer(_saved(tx, caller, table))


def move(
    tx: Tx, caller: Caller, serial: int, step: int, chosen: Move, known: Callable[[Position, Decision], Verdict | None]
) -> Played:
    """Make a move. `known` gives the coach's verdict on it, if that has been worked out already."""
    table = _own_table(tx, caller)
    live = PracticeRound.of(tx, table)
    if live is None or not _is_turn(live, serial, step):
        made = live.row.decisions[max(step, 0) :] if live and live.row.id == serial else []
        repeated = bool(made) and made[0].move is chosen
        return Played(Answer(_view(tx, caller, table, live), None if repeated else refusals.MovedOn()))
    turns.check_move(live, 0, chosen)
    position = _position(live)
    live.decide(0, chosen)
    decision = live.row.decisions[-1]
    _advance(tx, table, live)
    if verdict := known(position, decision):
        _file(tx, table, verdict)
    view = replace(_saved(tx, caller, table, live), verdict=verdict)
    return Played(Answer(view), None if verdict else (position, decision))


def file_late_verdict(tx: Tx, caller: Caller, verdict: Verdict) -> None:
    """Count a move that the coach judged only after it had been shown."""
    account = accounts.find(tx.db, caller.guild, caller.user)
    if account and (table := practice.load(tx.db, account)):
        _file(tx, table, verdict)
        practice.save(tx.db, table)


def ask_hint(tx: Tx, caller: Caller, serial: int, step: int) -> hints.HintRequest | Answer:
    """Mark the decision as hinted, so that a right move stays out of the tally. A wrong one still counts."""
    table = _own_table(tx, caller)
    live = PracticeRound.of(tx, table)
    if live is None or not _is_turn(live, serial, step):
        return Answer(_view(tx, caller, table, live), refusals.MovedOn())
    live.mark_hinted(0)
    practice.save(tx.db, table)
    return hints.HintRequest(_position(live), live.moves(0), live.row.seats[0].bet, _settings(tx, table))


def recall_hint(tx: Tx, caller: Caller, serial: int, step: int, offered: tuple[Move, ...]) -> hints.HintRequest:
    """The question of a hint on the latest hand, for its figures."""
    live = PracticeRound.of(tx, _own_table(tx, caller))
    if live is None or live.row.id != serial:
        raise refusals.OutdatedButton
    return hints.hint_given(tx, caller, live, step, offered)


def answer_count(tx: Tx, caller: Caller, serial: int, given: int) -> Answer:
    """Check the player's running count."""
    table = _own_table(tx, caller)
    if table.hand is None or serial != table.sitting.serial or given not in table.sitting.count_choices:
        return Answer(_view(tx, caller, table), refusals.QuestionPassed())
    table.sitting.count_choices = []
    check = CountCheck(given, sum(map(hi_lo, cards_seen(table.hand))))
    return Answer(replace(_saved(tx, caller, table), count_check=check))


def change_terms(tx: Tx, caller: Caller, key: str, picked: str) -> PracticeView:
    """Change a house rule, the preset or the depth, from the next hand on."""
    table = _own_table(tx, caller)
    rules, depth, _ = table.terms
    if key != "depth":
        rules = changed_rules(rules, key, picked)
    elif picked in map(str, DEPTHS):
        depth = int(picked)
    else:
        raise refusals.OutdatedButton
    table.terms = Terms(rules, depth, tx.now)
    return _saved(tx, caller, table)


def _own_table(tx: Tx, caller: Caller) -> PracticeTable:
    account = accounts.find(tx.db, caller.guild, caller.user)
    if account is None or (table := practice.load(tx.db, account)) is None:
        raise refusals.OutdatedButton
    access.check(tx, caller, account)
    return table


def _dice(tx: Tx) -> random.Random:
    return random.Random(tx.new_secret())


def _settings(tx: Tx, table: PracticeTable) -> Settings:
    """The usual limits and the player's rules. Only the pictures follow the server."""
    return Settings(rules=table.terms.rules, pictures=tx.settings(table.account.guild).pictures)


def _is_in_hand(table: PracticeTable) -> bool:
    return table.hand is not None and table.hand.finished is None


def _is_turn(live: PracticeRound, serial: int, step: int) -> bool:
    return not live.state.finished and (serial, step) == (live.row.id, turns.step_due(live))


def _position(live: PracticeRound) -> Position:
    return Position.of(live.state.view(), 0, live.row.gone)


def _advance(tx: Tx, table: PracticeTable, live: PracticeRound) -> None:
    """Play on. Every few hands of a lasting shoe, the result also asks for the count."""
    live.advance()
    if not (live.state.finished and live.row.lasting):
        return
    sitting = table.sitting
    sitting.hands_until_count -= 1
    if sitting.hands_until_count <= 0:
        dice = _dice(tx)
        lowest = sum(map(hi_lo, cards_seen(live.row))) - dice.randrange(_COUNT_CHOICES)
        sitting.count_choices = list(range(lowest, lowest + _COUNT_CHOICES))
        sitting.hands_until_count = dice.choice(_HANDS_BETWEEN_COUNTS)


def _file(tx: Tx, table: PracticeTable, verdict: Verdict) -> None:
    """Add a move to the tally, and a mistake to the player's weak spots."""
    if not (verdict.right and verdict.decision.actor is Actor.HINTED):
        table.sitting.decisions += 1
        table.sitting.right += verdict.right
    if not verdict.right and (mistake := grading.mistake_in(verdict)):
        habits.add_mistake(tx.db, table.account.id, *mistake)


def _saved(tx: Tx, caller: Caller, table: PracticeTable, live: PracticeRound | None = None) -> PracticeView:
    table.sitting.revision += 1
    practice.save(tx.db, table)
    return _view(tx, caller, table, live)


def _view(tx: Tx, caller: Caller, table: PracticeTable, live: PracticeRound | None = None) -> PracticeView:
    settings, sitting, live = _settings(tx, table), table.sitting, live or PracticeRound.of(tx, table)
    offer, position, could_raise = None, None, True
    if live and not live.state.finished:
        position, could_raise = _position(live), live.can_raise(0)
    else:
        shuffle = coming_shuffle(table.terms, table.hand) if table.hand and table.terms.depth else None
        offer = replace(offers.nearest(settings, sitting.stack_tenths, sitting.bet), shuffle=shuffle)
    return PracticeView(
        address=Address(caller.channel, caller.lock, private=True),
        revision=sitting.revision,
        settings=settings,
        mode=Mode.CASINO,
        private=True,
        serial=sitting.serial,
        name=table.account.name,
        depth=table.terms.depth,
        stack_tenths=sitting.stack_tenths,
        can_refill=sitting.stack_tenths + sitting.staked_tenths < in_tenths(STACK),
        right=sitting.right,
        decisions=sitting.decisions,
        play=live.play() if live else None,
        offer=offer,
        count_choices=tuple(sitting.count_choices),
        open_decision=(position, not could_raise) if position else None,
        style=stored_style(table.account.felt, table.account.card_back),
    )
