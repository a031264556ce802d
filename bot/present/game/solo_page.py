"""The message for a solo hand. It says each thing once, and is complete without its picture."""

from bot.core import EventKind, Phase
from bot.core.rules import IDLE_LIMIT, INSURANCE_COST_TENTHS, INSURANCE_PAYS
from bot.core.state import Seat
from bot.present import hands, markup, terms
from bot.present.game import story
from bot.present.headline import is_natural
from bot.present.language import Language
from bot.present.page import HASH_DIGITS, ROOM, Page, Tone, paragraphs
from bot.service.views import Offer, Play, SoloHandView, SoloResultView
from bot.store.rounds import Idle


def hand_page(view: SoloHandView, now: float, language: Language) -> Page:
    say, play = language.say, view.play
    seat = play.round.seats[0]
    balance = terms.chips(play.players[0].chips_tenths, view.settings, language)
    title, asked = question(play, language)
    ending = [
        f"{stake_words(seat, language)} {say('You have **{balance}**.', balance=balance)}",
        say("If left, it plays itself {when}.", when=markup.when(view.clock.ends(now))),
    ]
    footer = say("This deal's hash: {hash}", hash=play.commitment[:HASH_DIGITS])
    return Page(titled(title, play, language), body(play, asked, ending, language), footer)


def result_page(view: SoloResultView, language: Language) -> Page:
    say, play, number = language.say, view.play, language.number
    seat, player = play.round.seats[0], play.players[0]
    net, balance = (
        language.chips(seat.net_tenths, signed=True),
        terms.chips(player.chips_tenths, view.settings, language),
    )
    wins, losses, ties = map(number, player.score)
    money = [stake_words(seat, language)]
    if seat.bet:
        money.append(say("Net **{net}**.", net=net))
    money.append(say("You have **{balance}**.", balance=balance))
    ending = [
        " ".join(money),
        say("Score: you **{wins}**, dealer **{losses}**, ties {ties}", wins=wins, losses=losses, ties=ties),
        *_offer(view.offer, language),
    ]
    lead = seat.net_tenths if seat.bet else seat.score[0] - seat.score[1]
    return Page(
        titled(story.verdict(play.round, language), play, language),
        body(play, [], ending, language),
        say("Next hash: {hash}", hash=view.next_commitment[:HASH_DIGITS]),
        Tone.of(lead),
    )


def titled(title: str, play: Play, language: Language) -> str:
    """The usual game goes without saying."""
    return f"{terms.game(play.round.mode, language)} · {title}" if play.round.mode in story.NARRATED else title


def body(play: Play, asked: list[str], ending: list[str], language: Language) -> str:
    view = play.round
    name = terms.name(play.players[0].name, language)
    cards = [hands.dealer_line(view, language), *hands.player_lines(view, 0, name, language)]
    notes = [*_automation(play, language), *_notes(play, language), *hands.shoe_lines(play.shoe, language), *asked]
    if view.mode in story.NARRATED:
        narration = story.narrate(view, play.story, markup.cards, language, idle=[0] if play.players[0].idle else [])
        narrated = paragraphs(cards, [*notes, *(f"> {line}" for line in narration)], ending)
        if markup.length(narrated) <= ROOM:
            return narrated
    return paragraphs([*cards, *notes], ending)


def question(play: Play, language: Language) -> tuple[str, list[str]]:
    say, view = language.say, play.round
    seat = view.seats[0]
    if view.phase is not Phase.INSURANCE:
        if view.mode.game.asks_limit:
            return say("Hit, stay or set a limit"), []
        return (
            say("Your move on hand {number}", number=view.hand + 1) if len(seat.hands) > 1 else say("Your move")
        ), []
    cost_tenths = seat.bet * INSURANCE_COST_TENTHS
    if seat.bet and is_natural(seat) and view.rules.blackjack_tenths - INSURANCE_COST_TENTHS == 10:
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
    bet = language.number(seat.bet)
    if not seat.bet:
        return language.say("No bet.")
    if len(seat.hands) > 1:
        return language.say("Bet {bet} a hand.", bet=bet)
    return (
        language.say("Bet {bet}, doubled.", bet=bet)
        if seat.hands[0].bet > seat.bet
        else language.say("Bet {bet}.", bet=bet)
    )


def _automation(play: Play, language: Language) -> list[str]:
    say, player = language.say, play.players[0]
    if player.limit is not None:
        return [say("Limit {limit}: it hit on {limit} or under, then stayed.", limit=player.limit)]
    match player.idle:
        case Idle.TIMED_OUT:
            return [
                say("Time ran out, so the hand played itself: hit on {limit} or under, then stay.", limit=IDLE_LIMIT)
            ]
        case Idle.WITHDRAWN | Idle.CLOSED:
            return [
                say(
                    "The hand was ended early, and played itself: hit on {limit} or under, then stay.", limit=IDLE_LIMIT
                )
            ]
        case Idle.NEW_SEASON:
            return [say("A new season began, so the hand played itself. Everyone's chips and scores start afresh.")]
    return []


def _notes(play: Play, language: Language) -> list[str]:
    say, view, notes = language.say, play.round, []
    seat, narration = view.seats[0], {event.kind for event in play.story}
    if story.has_split_aces(seat):
        notes.append(say("Split aces get one card each."))
    if seat.insured is not None and EventKind.PEEKED in narration and not view.finished:
        notes.append(say("The dealer has no blackjack."))
    if seat.insurance_tenths:
        cost = language.chips(seat.insurance_tenths)
        if seat.insurance_net_tenths > 0:
            notes.append(
                say("Insurance of {cost} won {won}.", cost=cost, won=language.chips(seat.insurance_net_tenths))
            )
        elif view.finished or EventKind.PEEKED in narration:
            notes.append(say("Insurance of {cost} was lost.", cost=cost))
        elif not view.rules.peek:
            notes.append(say("Insurance of {cost} is settled at the end.", cost=cost))
    return notes


def _offer(offer: Offer, language: Language) -> list[str]:
    say, bet = language.say, language.number(offer.bet)
    if offer.limit is not None:
        lines = [say("**Deal again** bets {bet}, and plays itself with limit {limit}.", bet=bet, limit=offer.limit)]
    elif offer.bet:
        lines = [say("**Deal again** bets {bet}.", bet=bet)]
    else:
        lines = [say("**Deal again** bets 0, for the score alone.")]
    if offer.daily_now:
        lines.append(say("Your **Daily chips** are waiting."))
    elif offer.daily_at and not offer.bet:
        lines.append(say("More free chips come {when}.", when=markup.when(offer.daily_at)))
    return lines
