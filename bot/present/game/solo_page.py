"""The message for a solo hand. It says each thing once, and is complete without its picture."""

from bot.core import EventKind, Phase
from bot.core.rules import INSURANCE_COST_TENTHS, INSURANCE_PAYS
from bot.core.state import Seat
from bot.present import hands, markup, terms
from bot.present.game import story
from bot.present.headline import Headline, headline_of, lead_of, offers_even_money
from bot.present.language import Language
from bot.present.page import HASH_DIGITS, ROOM, Page, Tone, paragraphs, sentences
from bot.service.views import Offer, Play, SoloHandView, SoloResultView
from bot.store.rounds import Idle

_SHORT_SECONDS = 120  # A longer clock is not worth a line.


def hand_page(view: SoloHandView, now: float, language: Language) -> Page:
    say, play = language.say, view.play
    balance = terms.chips(play.players[0].chips_tenths, view.settings, language)
    title, asked = question(play, language)
    ending = [f"{stake_words(play.round.seats[0], language)} · {balance}"]
    if view.clock.seconds <= _SHORT_SECONDS:
        ending.append(say("Time is up {when}.", when=markup.when(view.clock.ends(now))))
    footer = say("This deal's hash: {hash}", hash=play.commitment[:HASH_DIGITS]) if play.seeded else ""
    return Page(story.titled(title, play.round.mode, language), body(play, asked, ending, language), footer)


def result_page(view: SoloResultView, language: Language) -> Page:
    say, play = language.say, view.play
    seat, player = play.round.seats[0], play.players[0]
    wins, losses, _ = map(language.number, player.score)
    balance = terms.chips(player.chips_tenths, view.settings, language)
    score = say("You {wins}, dealer {losses}", wins=wins, losses=losses)
    return Page(
        story.verdict(play.round, language),
        body(play, [], [f"{balance} · {score}", *_offer(view.offer, language)], language),
        say("Next hash: {hash}", hash=view.next_commitment[:HASH_DIGITS]) if view.next_commitment else "",
        Tone.of(lead_of(seat)),
    )


def body(play: Play, asked: list[str], ending: list[str], language: Language) -> str:
    """The cards, or in a narrated game their story, and then what else there is to say."""
    view = play.round
    notes = [*_automation(play, language), *_insurance(play, language), *hands.shoe_lines(play.shoe, language), *asked]
    if view.mode in story.NARRATED:
        narrated = paragraphs(_narration(play, language), [*notes, *ending])
        if markup.length(narrated) <= ROOM:
            return narrated
    name = terms.name(play.players[0].name, language)
    cards = [hands.dealer_line(view, language), *hands.player_lines(view, 0, name, language)]
    if story.has_split_aces(view.seats[0]):
        cards.append(language.say("Split aces get one card each."))
    return paragraphs([*cards, *notes, *ending])


def question(play: Play, language: Language) -> tuple[str, list[str]]:
    """The title of an open hand, and any lines that explain it."""
    say, view = language.say, play.round
    seat = view.seats[0]
    if view.phase is not Phase.INSURANCE:
        is_split = len(seat.hands) > 1
        return say("Your move on hand {number}", number=view.hand + 1) if is_split else say("Your move"), []
    if not seat.bet:
        return say("Insurance?"), [say("It is a side bet that the dealer has blackjack.")]
    cost_tenths = seat.bet * INSURANCE_COST_TENTHS
    if offers_even_money(view):
        return say("Even money?"), [
            say("With **Insurance**, your blackjack wins {bet} whatever the dealer has.", bet=language.number(seat.bet))
        ]
    return say("Insurance?"), [
        say(
            "It costs {cost}, and pays {pays}:1 if the dealer has blackjack.",
            cost=language.chips(cost_tenths),
            pays=INSURANCE_PAYS,
        )
    ]


def stake_words(seat: Seat, language: Language) -> str:
    if not seat.bet:
        return language.say("No bet")
    return language.say("Bet {bet}", bet=language.number(sum(hand.bet for hand in seat.hands)))


def _narration(play: Play, language: Language) -> list[str]:
    """A line for each card. A stay is short, and ends the line before it. A bust is left to the title."""
    lines: list[str] = []
    for before, event in zip((None, *play.events), play.events, strict=False):
        told = story.narrate(play.round, [event], markup.cards, language, idle=[0] if play.players[0].idle else [])
        if before and event.kind is EventKind.STAYED:
            if before.seat is None and before.kind is EventKind.DREW:
                lines[-1] = story.dealers_last_draw(play.round, before, markup.cards, language)
            else:
                lines[-1] = sentences(lines[-1], *told)
        elif event.kind is not EventKind.BUSTED:
            lines += told
    return lines


def _automation(play: Play, language: Language) -> list[str]:
    say, player = language.say, play.players[0]
    if player.limit is not None:
        return [say("It played itself, with limit {limit}.", limit=player.limit)]
    match player.idle:
        case Idle.TIMED_OUT:
            return [say("Time ran out, so the hand played itself.")]
        case Idle.WITHDRAWN | Idle.CLOSED:
            return [say("The hand was ended early, and played itself.")]
        case Idle.NEW_SEASON:
            return [say("A new season began, so the hand played itself. Everyone starts afresh.")]
    return []


def _insurance(play: Play, language: Language) -> list[str]:
    say, view = language.say, play.round
    seat, has_just_peeked = view.seats[0], any(event.kind is EventKind.PEEKED for event in play.story)
    cost, net = language.chips(seat.insurance_tenths), language.chips(seat.net_tenths, signed=True)
    if not seat.insurance_tenths:
        was_asked = seat.insured is not None and has_just_peeked and not view.finished
        return [say("The dealer has no blackjack.")] if was_asked else []
    if not view.finished:
        if not view.rules.peek:
            return [say("Your insurance is settled at the end.")]
        return [say("No blackjack, so your insurance of {cost} is lost.", cost=cost)] if has_just_peeked else []
    if headline_of(seat) is Headline.EVEN_MONEY:
        return []
    if seat.insurance_net_tenths > 0:
        won = language.chips(seat.insurance_net_tenths)
        return [say("Insurance won {won}, so in all: **{net}**", won=won, net=net)]
    return [say("Insurance lost {cost}, so in all: **{net}**", cost=cost, net=net)]


def _offer(offer: Offer, language: Language) -> list[str]:
    """What the Deal button cannot say for itself."""
    say, lines = language.say, hands.coming_shuffle_lines(offer.shuffle, language)
    if offer.limit is not None:
        lines.append(say("The next hand plays itself too, with limit {limit}.", limit=offer.limit))
    if offer.daily_now:
        lines.append(say("Your **Daily chips** are waiting."))
    elif offer.daily_at:
        lines.append(say("More free chips come {when}. Until then, play for fun.", when=markup.when(offer.daily_at)))
    return lines
