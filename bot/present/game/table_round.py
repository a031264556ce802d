"""A round with several seats, as text. Each hand takes one line that is short enough not to wrap on a phone."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from enum import Enum, auto

from bot.core import Event, EventKind, Outcome, Phase
from bot.present import hands, markup, terms
from bot.present.game import story
from bot.present.language import Language
from bot.present.page import ROOM
from bot.service.views import Play
from bot.store.rounds import Idle

_LINE_PIXELS = 238  # Across an embed, on a phone that is 360 wide.
_LONGEST_NAME, _READABLE_NAME, _SHORTEST_NAME = 14, 5, 3
_LONGEST_STORY = 3
_UNSEEN = re.compile(f"[*{markup.AS_TEXT}]")
_GAP_AFTER_A_SUIT = re.compile(f"(?<=[♠♥♦♣{markup.AS_TEXT}]) ")
_TOLD_OF_THE_DEALER = (EventKind.STAYED, EventKind.BUSTED)


class Detail(Enum):
    """How much a message says, so that it fits Discord. Cards and results always stay."""

    FULL = auto()
    BARE = auto()

    @property
    def name_length(self) -> int:
        """The most letters that a name keeps."""
        return _LONGEST_NAME if self is Detail.FULL else _SHORTEST_NAME


def fitted(body: Callable[[Detail], str]) -> str:
    """The text with the most detail that fits a message."""
    for detail in Detail:
        if markup.length(text := body(detail)) <= ROOM:
            return text
    return text.replace(markup.AS_TEXT, "").replace("**", "").replace(markup.DETAIL, "")


def round_lines(play: Play, detail: Detail, language: Language, *, bets: bool = True) -> list[str]:
    """The dealer, each seat, and then whatever the cards do not say. Once the round is over, it never changes."""
    view = play.round
    lines = [hands.dealer_line(view, language)]
    for index in range(len(view.seats)):
        lines += _seat(play, index, detail, bets, language)
    if detail is Detail.FULL:
        lines += [*_narration(play, language), *_remarks(play, language)]
    return [*lines, *hands.shoe_lines(play.shoe, language)]


def listed(names: Sequence[str], language: Language, longest: int = _LONGEST_NAME) -> str:
    return ", ".join(terms.name(name, language, longest) for name in names)


def _seat(play: Play, index: int, detail: Detail, bets: bool, language: Language) -> list[str]:
    view, name = play.round, play.players[index].name
    seat = view.seats[index]
    if view.finished and seat.bet:
        sums = [f"**{language.chips(seat.net_tenths, signed=True)}**"] if seat.net_tenths else []
    elif bets and seat.bet:
        sums = [language.say("bet {bet}", bet=language.number(sum(hand.bet for hand in seat.hands)))]
    else:
        sums = []
    shown = [
        f"{markup.cards(hand.cards)} **{terms.total(hand.total, hand.soft and not view.finished, language)}**"
        for hand in seat.hands
    ]
    words = [[terms.outcome(hand.outcome, language)] if hand.outcome else [] for hand in seat.hands]
    if len(seat.hands) > 1:
        lines = [_named(name, [" · ".join(["", *sums])], detail, language)]
        for number, hand in enumerate(shown):
            mark = f" {hands.PLAYING}" if hands.is_playing(view, index, number) else ""
            lines.append(markup.DETAIL + " · ".join([hand, *(words[number] if detail is Detail.FULL else [])]) + mark)
        return lines
    if not view.finished:
        choices = [words[0] or sums, []]
    elif not sums:
        choices = [words[0], ["**0**"]] if seat.bet else [words[0]]
    elif seat.hands[0].outcome in (Outcome.WIN, Outcome.TIE, Outcome.LOSE) or detail is Detail.BARE:
        choices = [sums]
    else:
        choices = [[*words[0], *sums], sums]
    mark = f" {hands.PLAYING}" if index in view.waiting else ""
    return [_named(name, [f" {' · '.join([shown[0], *parts])}{mark}" for parts in choices], detail, language)]


def _named(name: str, endings: list[str], detail: Detail, language: Language) -> str:
    """The name, and the first ending that leaves it room. If none does, cards close up and the name is cut."""
    wanted = _pixels(name[: detail.name_length])
    ending = next((each for each in endings if wanted <= _room_beside(each)), endings[-1])
    if _room_beside(ending) < _pixels(name[:_READABLE_NAME]):
        ending = _GAP_AFTER_A_SUIT.sub("", ending)
    room, longest = _room_beside(ending), detail.name_length
    while longest > _SHORTEST_NAME and _pixels(name if len(name) <= longest else f"{name[: longest - 1]}…") > room:
        longest -= 1
    return terms.name(name, language, longest) + ending


def _room_beside(ending: str) -> float:
    parts = _UNSEEN.sub("", ending).split("`")
    # Cards are in fixed-width code, where a suit may be drawn as an emoji.
    cards = sum(10 + sum(7.2 if letter.isascii() else 15 for letter in part) for part in parts[1::2])
    return _LINE_PIXELS - cards - sum(map(_pixels, parts[::2]))


def _pixels(text: str) -> float:
    """About how wide Discord draws it."""

    def width(letter: str) -> float:
        if letter in " .,·'!-ijl":
            return 4
        if unicodedata.east_asian_width(letter) in ("W", "F"):
            return 15 if letter.isalpha() else 20
        if letter in "MWmw@…◄":
            return 13.5
        return 9.5 if letter.isupper() else 8

    return sum(map(width, text))


def _narration(play: Play, language: Language) -> list[str]:
    """Where each hand that has just changed ended up. Its line has the cards, so this does not name them again."""
    if play.round.mode not in story.NARRATED:
        return []
    latest: dict[int | None, Event] = {}
    for event in play.story:
        if event.seat is not None or event.kind in _TOLD_OF_THE_DEALER:
            latest[event.seat] = event
    names = [terms.name(player.name, language, _LONGEST_NAME) for player in play.players]
    return story.narrate(play.round, latest.values(), markup.cards, language, names=names)[-_LONGEST_STORY:]


def _remarks(play: Play, language: Language) -> list[str]:
    say, view = language.say, play.round
    sitters = list(zip(play.players, view.seats, strict=True))
    insured = listed([player.name for player, seat in sitters if seat.insurance_tenths], language)
    doubled = [player.name for player, seat in sitters if any(hand.bet > seat.bet for hand in seat.hands)]
    timed_out = [player.name for player in play.players if player.idle is Idle.TIMED_OUT]
    remarks = []
    if insured and view.finished and view.dealer_blackjack:
        remarks.append(say("Insurance won: {names}", names=insured))
    elif insured and (view.finished or (view.rules.peek and view.phase is Phase.PLAYING)):
        remarks.append(say("Insurance lost: {names}", names=insured))
    elif insured:
        remarks.append(say("Insured: {names}", names=insured))
    if doubled:
        remarks.append(say("Doubled: {names}", names=listed(doubled, language)))
    if any(map(story.has_split_aces, view.seats)):
        remarks.append(say("Split aces get one card each."))
    if timed_out:
        remarks.append(say("Time ran out: {names}", names=listed(timed_out, language)))
    return remarks
