"""The message for a shared table. Each seat takes one line, so that seven fit a phone."""

from collections.abc import Callable, Sequence
from enum import IntEnum

from bot.core import Outcome, Phase
from bot.core.chips import in_tenths
from bot.core.rules import INSURANCE_PAYS, MAX_SEATS
from bot.present import hands, markup, terms
from bot.present.game import story
from bot.present.language import Language, language_for
from bot.present.page import HASH_DIGITS, ROOM, Page, Tone, paragraphs
from bot.service.context import Nudge
from bot.service.views import ClosedTableView, LobbyView, Play, Player, TableRoundView
from bot.store.rounds import Idle

_LONGEST_STORY = 5
_SAID_BY_THE_NET = (Outcome.WIN, Outcome.TIE, Outcome.LOSE)


class _Detail(IntEnum):
    """A message drops detail until it fits. Cards, totals and results always stay. The value is a name's length."""

    FULL = 20
    SHORT = 8
    BARE = 3


def round_page(view: TableRoundView, now: float, language: Language) -> Page:
    say, play, when = language.say, view.play, markup.when(view.clock.ends(now))
    if play.round.phase is Phase.INSURANCE:
        prompt = say(
            "**Insurance?** It costs half your bet and pays {pays}:1. Seats marked {mark} must answer {when}.",
            pays=INSURANCE_PAYS,
            mark=hands.PLAYING,
            when=when,
        )
    else:
        prompt = say(
            "It is {name}'s turn. Time is up {when}.",
            name=terms.name(play.players[play.round.waiting[0]].name, language),
            when=when,
        )

    def body(detail: _Detail) -> str:
        return paragraphs(_round(play, detail, language), [*_returned(view.returned, detail, language), prompt])

    footer = say("This deal's hash: {hash}", hash=play.commitment[:HASH_DIGITS])
    return Page(_title(view, language), _fitted(body), footer)


def lobby_page(view: LobbyView, now: float, language: Language) -> Page:
    say, when = language.say, markup.when(view.clock.ends(now))

    def body(detail: _Detail) -> str:
        ending = _returned(view.returned, detail, language)
        if view.last_set_aside:
            ending.append(say("The last round's record was damaged, so it has been set aside. Its stakes are safe."))
        if view.seated:
            host = terms.name(view.seated[view.host].name, language, detail)
            ending += [
                *_seated(view, detail, language),
                say("Cards come {when}, or when {name} presses **Deal**.", when=when, name=host),
            ]
        else:
            ending.append(say("Press **Join** to play. If nobody does, the table closes {when}.", when=when))
        return paragraphs(_round(view.last, detail, language) if view.last else [], ending)

    footer = say("Next hash: {hash}", hash=view.next_commitment[:HASH_DIGITS])
    return Page(_title(view, language), _fitted(body), footer)


def closed_page(view: ClosedTableView, language: Language) -> Page:
    if view.new_season:
        ending = language.say(
            "A new season began, so this table has closed. Everyone starts afresh with {chips}. "
            "Open another with `/blackjack table`.",
            chips=terms.chips(in_tenths(view.settings.starting_chips), view.settings, language),
        )
    else:
        ending = language.say("This table has closed. Open another with `/blackjack table`.")

    def body(detail: _Detail) -> str:
        return paragraphs(_round(view.last, detail, language, balances=False) if view.last else [], [ending])

    return Page(_title(view, language), _fitted(body), tone=Tone.EVEN)


def nudge_text(nudge: Nudge) -> str:
    return language_for(nudge.language).plural(
        "{players}, it is your turn at the table. Time is up {when}.",
        "{players}, the table is waiting for you. Time is up {when}.",
        len(nudge.users),
        players=markup.users(nudge.users),
        when=markup.when(nudge.deadline),
    )


def _title(view: TableRoundView | LobbyView | ClosedTableView, language: Language) -> str:
    return language.say("Blackjack table · {game}", game=terms.game(view.mode, language))


def _fitted(body: Callable[[_Detail], str]) -> str:
    for detail in _Detail:
        if markup.length(text := body(detail)) <= ROOM:
            return text
    return text.replace(markup.AS_TEXT, "").replace("**", "")


def _seated(view: LobbyView, detail: _Detail, language: Language) -> list[str]:
    say, names = language.say, [terms.name(player.name, language, detail) for player in view.seated]
    taken = say("**{taken} of {seats} seats taken**", taken=len(names), seats=MAX_SEATS)
    if detail is _Detail.BARE:
        return [taken]
    if view.last:
        bets = (f"{name} {language.number(player.bet)}" for name, player in zip(names, view.seated, strict=True))
        return [
            say(
                "Next round, {taken} of {seats} seats taken: {bets}",
                taken=len(names),
                seats=MAX_SEATS,
                bets=" · ".join(bets),
            )
        ]
    lines = [taken]
    for number, (name, player) in enumerate(zip(names, view.seated, strict=True), 1):
        chips = terms.chips(in_tenths(player.bet), view.settings, language)
        line = (
            say("{name} bets {chips}", name=name, chips=chips)
            if player.bet
            else say("{name} plays for the score", name=name)
        )
        lines.append(f"`{number}` {line}")
    return lines


def _returned(players: Sequence[Player], detail: _Detail, language: Language) -> list[str]:
    if not players:
        return []
    return [
        language.plural(
            "The table's limits changed, so the bet of {names} was returned.",
            "The table's limits changed, so the bets of {names} were returned.",
            len(players),
            names=", ".join(terms.name(player.name, language, detail) for player in players),
        )
    ]


def _round(play: Play, detail: _Detail, language: Language, *, balances: bool = True) -> list[str]:
    view = play.round
    dealer = hands.dealer_line(view, language)
    if view.dealer_blackjack:
        dealer += f" · {terms.outcome(Outcome.BLACKJACK, language)}"
    elif (view.dealer_total or 0) > 21:
        dealer += f" · {terms.outcome(Outcome.BUST, language)}"
    lines = [dealer, *(_seat(play, index, detail, balances, language) for index in range(len(view.seats)))]
    lines += hands.shoe_lines(play.shoe, language)
    if detail is _Detail.FULL and view.mode in story.NARRATED:
        names = [terms.name(player.name, language, detail) for player in play.players]
        idle = [index for index, player in enumerate(play.players) if player.idle]
        narration = story.narrate(view, play.story, markup.cards, language, names=names, idle=idle)
        if len(narration) > _LONGEST_STORY:
            narration = story.narrate(
                view, (event for event in play.story if event.seat is None), markup.cards, language, names=names
            )
        lines += [f"> {line}" for line in narration]
    return lines


def _seat(play: Play, index: int, detail: _Detail, balances: bool, language: Language) -> str:
    say, view, player = language.say, play.round, play.players[index]
    seat, shown = view.seats[index], []
    for number, hand in enumerate(seat.hands):
        parts = [markup.cards(hand.cards), terms.total(hand.total, hand.soft and not view.finished, language)]
        needs_word = hand.outcome not in _SAID_BY_THE_NET or not seat.bet or len(seat.hands) > 1
        if hand.outcome and needs_word and detail is not _Detail.BARE:
            parts.append(terms.outcome(hand.outcome, language))
        if len(seat.hands) > 1 and hands.is_playing(view, index, number):
            parts.append(hands.PLAYING)
        shown.append(" ".join(parts))
    parts = [f"`{index + 1}` {terms.name(player.name, language, detail)} {' / '.join(shown)}"]
    if detail is not _Detail.BARE:
        parts += _remarks(play, index, language)
    if not view.finished:
        parts.append(say("bet {bet}", bet=language.number(sum(hand.bet for hand in seat.hands))))
    elif seat.bet:
        parts.append(f"**{language.chips(seat.net_tenths, signed=True)}**")
    if view.finished and balances and detail is _Detail.FULL:
        parts.append(say("has {chips}", chips=language.chips(player.chips_tenths)))
    line = " · ".join(parts)
    return f"{line} {hands.PLAYING}" if index in view.waiting and len(seat.hands) == 1 else line


def _remarks(play: Play, index: int, language: Language) -> list[str]:
    seat, idle, remarks = play.round.seats[index], play.players[index].idle, []
    if any(hand.bet > seat.bet for hand in seat.hands):
        remarks.append(language.say("doubled"))
    if story.has_split_aces(seat):
        remarks.append(language.say("split aces get one card"))
    if seat.insured:
        remarks.append(language.say("insured"))
    if idle is Idle.TIMED_OUT:
        remarks.append(language.say("time ran out"))
    elif idle is Idle.WITHDRAWN:
        remarks.append(language.say("away"))
    return remarks
