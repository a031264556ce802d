"""The message for a solo hand or a shared table. The text is complete without the picture."""

from dataclasses import replace
from enum import IntEnum

from bot.core import Mode, Phase
from bot.core.chips import format_chips
from bot.core.rules import MAX_SEATS
from bot.core.state import Hand, RoundView, Seat
from bot.present import story, words
from bot.present.page import ROOM, Page, Tone, paragraphs
from bot.service.views import Player, PlayView, Screen, TableView

_COMMITMENT_DIGITS = 32


class _Detail(IntEnum):
    """A message drops detail until it fits. Cards, totals and results always stay."""

    FULL = 3
    SHORT_STORY = 2
    NO_STORY = 1
    BARE = 0


def game_page(screen: Screen) -> Page:
    for detail in _Detail:
        if screen.table:
            page = _table_page(screen, screen.table, detail)
        else:
            assert screen.play is not None
            page = _solo_page(screen, screen.play, detail)
        if len(page.body) <= ROOM:
            return page
    return replace(page, body=page.body.replace(words.AS_TEXT, ""))


def dealer_line(view: RoundView) -> str:
    line = f"**Dealer** {words.cards(view.dealer, hidden=not view.finished)}"
    if view.dealer_total is None:
        return line
    return f"{line} **{view.dealer_total}**" + (
        " · Bust" if view.dealer_total > 21 else " · Blackjack" if view.dealer_blackjack else ""
    )


def seat_lines(view: RoundView, index: int, who: str, *, bare: bool = False) -> list[str]:
    seat = view.seats[index]
    turn = view.hand if view.phase is Phase.PLAYING and index in view.waiting else None
    if len(seat.hands) == 1:
        return [f"{who} {_hand(seat.hands[0], seat, bare)}"]
    return [who] + [
        f"{'' if bare else f'Hand {number + 1} '}{_hand(hand, seat, bare)}{' ◄' * (number == turn)}"
        for number, hand in enumerate(seat.hands)
    ]


def _hand(hand: Hand, seat: Seat, bare: bool) -> str:
    notes = ["doubled"] * (hand.bet > seat.bet and not bare)
    notes += [words.OUTCOME_WORDS[hand.outcome]] if hand.outcome else []
    total = story.total_words(hand.total, hand.soft)
    if bare:
        return " ".join([words.cards(hand.cards), total, *notes])
    return " · ".join([f"{words.cards(hand.cards)} **{total}**", *notes])


def _story(play: PlayView, names: list[str] | None, detail: _Detail) -> list[str]:
    if detail <= _Detail.NO_STORY:
        return []
    events = [event for event in play.story if detail is _Detail.FULL or event.seat is None]
    return [f"> {line}" for line in story.narrate(play.round, events, names, words.cards)]


def _next_deal(screen: Screen) -> str:
    return f"Next deal's hash: {screen.commitment[:_COMMITMENT_DIGITS]}"


def _solo_page(screen: Screen, play: PlayView, detail: _Detail) -> Page:
    view, player, settings = play.round, play.players[0], screen.settings
    seat = view.seats[0]
    title = f"Blackjack · {view.mode.capitalize()} · " + (f"Bet {seat.bet:,}" if seat.bet else "For the score")
    hands = [dealer_line(view), *seat_lines(view, 0, words.name(player.name))]
    told = _automation(player) + _story(play, None, detail)
    if not view.finished:
        ending = [f"**{_prompt(view, seat)}**", f"Left idle, the hand plays itself {words.when(screen.deadline or 0)}."]
        return Page(title, paragraphs(hands, told, ending))

    wins, losses, ties = player.score
    ending = [f"**{story.verdict(view)}**"]
    if seat.insurance_tenths:
        ending.append(f"Insurance: {format_chips(seat.insurance_net_tenths, signed=True)}")
    ending += [
        f"Net **{format_chips(seat.net_tenths, signed=True)}** · You have "
        f"**{words.chips(player.chips_tenths, settings)}**",
        f"Score: you **{wins:,}**, dealer **{losses:,}**, ties {ties:,}",
    ]
    if player.chips_tenths < settings.min_bet * 10:
        ending.append(
            "You can always play for 0" + (", or collect `/blackjack daily`." if settings.daily_chips else ".")
        )
    lead = seat.net_tenths or seat.score[0] - seat.score[1]
    tone = Tone.WIN if lead > 0 else Tone.LOSS if lead < 0 else Tone.EVEN
    return Page(title, paragraphs(hands, told, ending), _next_deal(screen), tone)


def _automation(player: Player) -> list[str]:
    if player.limit is not None:
        return [f"Limit {player.limit}: hit on {player.limit} or under, then stay."]
    return ["The hand was left idle, so it played itself: hit on 11 or under, then stay."] if player.idle else []


def _prompt(view: RoundView, seat: Seat) -> str:
    if view.phase is Phase.INSURANCE:
        return f"Insurance? It costs {format_chips(seat.bet * 5)}, and pays 2:1 if the dealer has blackjack."
    if view.mode is Mode.ENDLESS:
        return "Set a limit to draw up to, or hit or stay."
    return f"Your move on hand {view.hand + 1}." if len(seat.hands) > 1 else "Your move."


def _table_page(screen: Screen, table: TableView, detail: _Detail) -> Page:
    title = f"Blackjack table · {screen.mode.capitalize()}"
    play = screen.shown_play
    felt = _table_round(play, detail) if play else _lobby(screen, table)
    if screen.session is None:
        return Page(
            title, paragraphs(*felt, ["This table has closed. Open another with `/blackjack table`."]), "", Tone.EVEN
        )
    deadline = words.when(screen.deadline or 0)
    if play and screen.in_play:
        return Page(title, paragraphs(*felt, [_table_prompt(play, deadline)]))
    if table.waiting:
        ending = f"The cards come {deadline}, or when {words.name(table.waiting[table.host].name)} presses **Deal**."
    else:
        ending = f"Press **Join** to play{' the next round' * bool(play)}. If nobody does, the table closes {deadline}."
    return Page(title, paragraphs(*felt, [ending]), _next_deal(screen))


def _lobby(screen: Screen, table: TableView) -> list[list[str]]:
    seats = [
        f"`{number}` {words.name(player.name)} "
        + (f"bets {words.chips(player.bet * 10, screen.settings)}" if player.bet else "plays for the score")
        for number, player in enumerate(table.waiting, 1)
    ]
    before = []
    if screen.play:
        results = zip(screen.play.players, screen.play.round.seats, strict=True)
        nets = (
            f"{words.name(player.name, 12)} {format_chips(seat.net_tenths, signed=True)}" for player, seat in results
        )
        before = [f"Last round: {' · '.join(nets)}"]
    return [[f"**{len(seats)} of {MAX_SEATS} seats taken**", *seats] if screen.session else [], before]


def _table_round(play: PlayView, detail: _Detail) -> list[list[str]]:
    view, bare = play.round, detail is _Detail.BARE
    names = [words.name(player.name, 10 if bare else 32) for player in play.players]
    lines = [dealer_line(view)]
    for index, (player, seat) in enumerate(zip(play.players, view.seats, strict=True)):
        notes = ["insured"] * bool(seat.insured) + ["idle"] * (player.idle and not bare)
        if not view.finished:
            notes.insert(0, f"bet {seat.bet:,}")
        else:
            notes.append(f"{'' if bare else 'net '}**{format_chips(seat.net_tenths, signed=True)}**")
        first, *more = seat_lines(view, index, f"`{index + 1}` {names[index]}", bare=bare)
        lines += [" · ".join([first, *notes]) + " ◄" * (index in view.waiting and not more), *more]
        if view.finished and not bare:
            lines.append(f"{words.DETAIL}Has {format_chips(player.chips_tenths)} · {words.record(*player.score)}")
    return [lines, _story(play, names, detail)]


def _table_prompt(play: PlayView, deadline: str) -> str:
    view = play.round
    if view.phase is Phase.INSURANCE:
        return (
            "**Insurance?** It costs half your bet and pays 2:1. Seats marked ◄ have yet to answer; "
            f"time is up {deadline}."
        )
    return (
        f"It is {words.name(play.players[view.waiting[0]].name)}'s turn, in seat {view.waiting[0] + 1}. "
        f"Time is up {deadline}."
    )
