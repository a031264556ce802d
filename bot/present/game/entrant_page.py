"""An entrant's private game: a solo hand, with their stack and their place."""

from bot.core import tournament as rules
from bot.present import markup, terms
from bot.present.game import solo_page, story
from bot.present.language import Language
from bot.present.page import HASH_DIGITS, Page, Tone, paragraphs
from bot.service.views import EntrantView, Stage


def entrant_page(view: EntrantView, now: float, language: Language) -> Page:
    say, play = language.say, view.play
    footer = "" if view.offer is None else say("Next hash: {hash}", hash=view.next_commitment[:HASH_DIGITS])
    if play is None:
        stack = say("Your stack is **{stack}**.", stack=language.chips(view.own.stack_tenths))
        return Page(say("Your tournament game"), paragraphs([stack, *_standing(view, now, language)]), footer)
    seat = play.round.seats[0]
    money = [solo_page.stake_words(seat, language) + "."]
    if play.round.finished:
        money.append(say("Net **{net}**.", net=language.chips(seat.net_tenths, signed=True)))
    held = view.own.stack_tenths if play.round.finished else play.players[0].chips_tenths
    money.append(say("Your stack is **{stack}**.", stack=language.chips(held)))
    ending = [" ".join(money), *_standing(view, now, language)]
    if play.round.finished:
        title = solo_page.titled(story.verdict(play.round, language), play, language)
        return Page(title, solo_page.body(play, [], ending, language), footer, Tone.of(seat.net_tenths))
    title, asked = solo_page.question(play, language)
    footer = say("This deal's hash: {hash}", hash=play.commitment[:HASH_DIGITS])
    return Page(solo_page.titled(title, play, language), solo_page.body(play, asked, ending, language), footer)


def _standing(view: EntrantView, now: float, language: Language) -> list[str]:
    say, own, when = language.say, view.own, markup.when(view.clock.ends(now))
    if own.place is None:
        return _why_no_place(view, language)
    lines = []
    if not own.hands_left and view.played < view.hands:
        lines.append(
            language.plural(
                "{count} hand was not dealt, and cost {cost}.",
                "{count} hands were not dealt, and cost {cost} each.",
                view.hands - view.played,
                cost=rules.MIN_BET,
            )
        )
    if view.stage is Stage.OVER:
        lines.append(
            say("It is over. You finished **#{place}** of {entrants}.", place=own.place, entrants=view.entrants)
        )
        if own.prize_tenths:
            lines.append(
                say("Your prize is **{chips}**.", chips=terms.chips(own.prize_tenths, view.settings, language))
            )
        return lines
    place = say("**#{place}** of {entrants}", place=own.place, entrants=view.entrants)
    if not own.hands_left:
        return [*lines, place, say("You have finished. The result comes {when} at the latest.", when=when)]
    lines += [
        f"{place} · {language.plural('{count} hand left', '{count} hands left', own.hands_left)}",
        say("Time is up {when}.", when=when),
    ]
    if view.offer and view.play:
        lines.append(say("**Deal again** bets {bet}.", bet=language.number(view.offer.bet)))
    elif view.offer:
        lines.append(say("**Deal** bets {bet}.", bet=language.number(view.offer.bet)))
    return lines


def _why_no_place(view: EntrantView, language: Language) -> list[str]:
    say = language.say
    if view.own.disqualified:
        return [say("An admin has taken you out of this tournament.")]
    if view.stage is Stage.CALLED_OFF:
        reason = say("The tournament was called off.")
    else:
        reason = say("You played no hand, so you have no place.")
    return [reason, say("You get your buy-in back.")] if view.buy_in else [reason]
