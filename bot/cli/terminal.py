"""The game in a terminal: the same engine and the same story as in Discord."""

import hashlib
import secrets
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from bot import core
from bot.cli.rule_summary import summary
from bot.coach.advice import advise
from bot.coach.odds import Position
from bot.core import Card, Event, FairShoe, InputError, Mode, Move, Phase, Round, Rules
from bot.core.cards import SYMBOLS
from bot.core.chips import format_chips, in_tenths
from bot.core.engine import refusal
from bot.core.rules import LIMITS, parse_limit
from bot.present import terms
from bot.present.game import story
from bot.present.language import ENGLISH
from bot.present.learning.hint import hint_lines
from bot.service.settings import Settings

_KEYS = {
    Move.HIT: "h",
    Move.STAY: "s",
    Move.DOUBLE: "d",
    Move.SPLIT: "p",
    Move.SURRENDER: "r",
    Move.INSURE: "y",
    Move.DECLINE: "n",
}
_TYPED = {text: move for move, key in _KEYS.items() for text in (key, move.value, terms.move(move, ENGLISH).lower())}
_TYPED |= {"stand": Move.STAY, "yes": Move.INSURE, "no": Move.DECLINE}
_CARDS_A_ROW = 10


class TerminalGame:
    """One sitting at the terminal: it asks for bets and moves, and keeps the chips until the player quits."""

    def __init__(self, mode: Mode, rules: Rules, limit: int | None, seed: int | None) -> None:
        self._mode, self._rules, self._limit, self._seed = mode, rules, limit, seed
        self._settings = Settings()
        self._chips_tenths = in_tenths(self._settings.starting_chips)
        self._score = (0, 0, 0)
        self._console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)

    def run(self, first_bet: str | None) -> None:
        bet = self._bet(first_bet)
        self._say(f"Blackjack: {self._mode}. You have {format_chips(self._chips_tenths)} chips. Type q to leave.")
        if self._mode is Mode.CASINO:
            self._say(summary(self._rules))
            if not self._rules.peek:
                self._say("A dealer blackjack shows only after you have played, and takes doubles and splits too.")
        with suppress(EOFError, KeyboardInterrupt):
            if first_bet is None:
                bet = self._ask_bet(bet)
            while True:
                self._play_round(bet)
                bet = self._ask_bet(bet if in_tenths(bet) <= self._chips_tenths else self._bet(None))
        self._say(f"\nThanks for playing. {self._standing()}")

    def _play_round(self, bet: int) -> None:
        seeded = hashlib.sha256(f"{self._seed}:{sum(self._score)}".encode()).digest()
        shoe = FairShoe(secrets.token_bytes(32) if self._seed is None else seeded, (), self._mode, self._rules.decks)
        state, limit, story_start = core.deal([bet], shoe, self._mode, self._rules), self._limit, 0
        while not state.finished:
            moves = core.legal_moves(state, funds_tenths=self._chips_tenths - state.seats[0].staked_tenths)
            if limit is None:
                self._show(state, state.events[story_start:])
                story_start, choice = len(state.events), self._ask_move(state, moves)
                if isinstance(choice, Move):
                    state, _ = core.step(state, choice)
                else:
                    limit = choice
            else:
                state, _ = core.step(state, core.limit_move(state, limit))
        self._show(state, state.events[story_start:])
        seat = state.seats[0]
        self._chips_tenths += seat.net_tenths
        wins, losses, ties = (old + new for old, new in zip(self._score, seat.score, strict=True))
        self._score = wins, losses, ties
        self._console.print(story.verdict(state.view(), ENGLISH), style="bold")
        self._say(f"Net {format_chips(seat.net_tenths, signed=True)}.")
        self._say(self._standing() + "\n")

    def _ask_bet(self, usual: int) -> int:
        while True:
            try:
                return self._bet(self._ask(f"Your bet (Enter for {usual:,}): ") or str(usual))
            except InputError as error:
                self._say(str(error))

    def _ask_move(self, state: Round, moves: Sequence[Move]) -> Move | int:
        """A move, or in `endless` a limit."""
        if len(moves) == 1:  # The other move, insurance or a resplit of aces, costs too much.
            (dear,) = set(core.legal_moves(state)) - set(moves)
            self._say(refusal(state, dear, funds_tenths=0) or "")
            return moves[0]
        takes_limit = self._mode.game.asks_limit
        choices = [f"{move} ({_KEYS[move]})" for move in moves]
        if takes_limit:
            choices.append(f"a limit ({LIMITS[0]} to {LIMITS[-1]})")
        prompt = f"Type {', '.join(choices)} or hint: "
        if state.phase is Phase.INSURANCE:
            prompt = f"Insurance? {prompt}"
        while True:
            typed = self._ask(prompt)
            if (move := _TYPED.get(typed)) and move in moves:
                return move
            if typed in ("hint", "?"):
                advice = advise(Position.of(state.view(), 0), moves)
                lines = hint_lines(advice, state.seats[0].bet, self._settings, ENGLISH)
                self._say(f"Best move: {advice.best}. " + "\n  ".join(filter(None, lines)))
            elif move:
                self._say(refusal(state, move, funds_tenths=0) or "")
            elif takes_limit and typed.startswith(tuple("-0123456789")):
                try:
                    return parse_limit(typed)
                except InputError as error:
                    self._say(str(error))
            else:
                self._say("That is not one of the choices.")

    def _show(self, state: Round, events: Iterable[Event]) -> None:
        view = state.view()
        self._say("")
        self._draw(
            "Dealer" + (f": {view.dealer_total}" if view.finished else ""), view.dealer, hidden=not view.finished
        )
        hands = view.seats[0].hands
        for index, hand in enumerate(hands):
            who = "You" if len(hands) == 1 else f"Hand {index + 1}"
            title = f"{who}: {terms.total(hand.total, hand.soft, ENGLISH)}"
            if hand.outcome:
                title += f" ({hand.outcome})"
            elif len(hands) > 1 and index == view.hand:
                title += " (playing)"
            self._draw(title, hand.cards)
        for line in story.narrate(view, events, lambda cards: " ".join(card.symbol for card in cards), ENGLISH):
            self._say(line)

    def _draw(self, title: str, cards: Sequence[Card], *, hidden: bool = False) -> None:
        faces = [_face(card) for card in cards]
        if hidden:
            faces.append(_face(None))
        self._console.print(title, style="bold")
        for start in range(0, len(faces), _CARDS_A_ROW):
            for row in zip(*faces[start : start + _CARDS_A_ROW], strict=True):
                self._console.print(Text(" ").join(row))

    def _bet(self, text: str | None) -> int:
        return self._settings.read_bet(text, self._chips_tenths)

    def _standing(self) -> str:
        return "You have {} chips. Score: you {}, dealer {}, ties {}.".format(
            format_chips(self._chips_tenths), *self._score
        )

    def _ask(self, prompt: str) -> str:
        print(prompt, end="", flush=True)
        line = sys.stdin.buffer.readline()
        typed = line.decode(errors="replace").lstrip("\ufeff").strip().lower()
        if not line or typed in ("q", "quit", "exit"):
            raise EOFError
        return typed

    def _say(self, text: str) -> None:
        self._console.print(text)


def _face(card: Card | None) -> list[Text]:
    if card is None:
        inside, style = ["░░░░░"] * 3, "blue"
    else:
        suit = SYMBOLS.get(card.suit, "·")
        inside, style = [f"{card.rank:<5}", f"{suit:^5}", f"{card.rank:>5}"], "red" if card.suit in ("H", "D") else ""
    return [Text("╭─────╮"), *(Text.assemble("│", (row, style), "│") for row in inside), Text("╰─────╯")]
