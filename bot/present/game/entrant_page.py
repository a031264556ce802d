"""An entrant's private game in a tournament or the cup: a solo hand, with their stack and who leads."""

from bot.core import tournament as rules
from bot.present import markup, terms
from bot.present.badge_words import new_badge_lines, with_lines
from bot.present.game import solo_page, story
from bot.present.game.cup_page import to_beat
from bot.present.game.entrant_result import has_result, result_page, unplayed_lines
from bot.present.game.tournament_page import early_end
from bot.present.headline import lead_of
from bot.present.language import Language
from bot.present.page import Page, Tone, paragraphs
from bot.present.podiums import NAME_LENGTH
from bot.service.views import EntrantView
from bot.store.tournaments import ContestKind


def entrant_page(view: EntrantView, now: float, language: Language) -> Page:
    if has_result(view):
        return with_lines(result_page(view, language), new_badge_lines(view.badges, language))
    say, play = language.say, view.play
    stack_tenths = play.players[0].chips_tenths if play and not play.round.finished else view.own.stack_tenths
    stack = say("Stack {stack}", stack=language.chips(stack_tenths))
    if view.kind is ContestKind.CUP:
        ending = _cup_progress(view, language)
    else:
        ending = [_race(view, language), *_time_left(view, now, language)]
    if play is None and view.kind is ContestKind.CUP:
        return Page(say("This week's cup"), paragraphs([stack, *ending]))
    if play is None:
        terms_of_play = say(
            "Bet {low} to {high} a hand. Any hand that you leave unplayed costs {low}.",
            low=rules.MIN_BET,
            high=rules.MAX_BET,
        )
        return Page(
            say("Place your first bet"), paragraphs([terms_of_play], [stack, *ending]), early_end(view, language)
        )
    seat = play.round.seats[0]
    if play.round.finished:
        title = story.titled(story.verdict(play.round, language), play.round.mode, language)
        return Page(title, solo_page.body(play, [], [stack, *ending], language), tone=Tone.of(lead_of(seat)))
    title, asked = solo_page.question(play, language)
    money = f"{solo_page.stake_words(seat, language)} · {stack}"
    return Page(story.titled(title, play.round.mode, language), solo_page.body(play, asked, [money, *ending], language))


def _cup_progress(view: EntrantView, language: Language) -> list[str]:
    left, rival = language.plural("{count} hand left", "{count} hands left", view.own.hands_left), view.rival
    leader = [to_beat(rival.name, view.own.stack_tenths + rival.lead_tenths, language)] if rival else []
    return [f"{language.say('Weekly cup')} · {left}", *leader]


def _race(view: EntrantView, language: Language) -> str:
    """Their place, who leads, and by how much."""
    say, rival = language.say, view.rival
    place = say("**#{place}** of {entrants}", place=view.own.place, entrants=view.entrants)
    if rival is None:
        return place
    name, gap = terms.name(rival.name, language, NAME_LENGTH), language.chips(abs(rival.lead_tenths))
    if rival.lead_tenths > 0:
        return f"{place} · {say('{name} leads by {gap}', name=name, gap=gap)}"
    if rival.lead_tenths < 0:
        return f"{place} · {say('You lead {name} by {gap}', name=name, gap=gap)}"
    return f"{place} · {say('Level with {name}', name=name)}"


def _time_left(view: EntrantView, now: float, language: Language) -> list[str]:
    say, when = language.say, markup.when(view.clock.ends(now))
    if not view.own.hands_left:
        return [*unplayed_lines(view, language), say("Done! The others are still playing.")]
    left = language.plural("{count} hand left", "{count} hands left", view.own.hands_left)
    if view.cut_short:
        return [left, say("Last call! It ends {when}, unless someone plays on.", when=when)]
    return [f"{left} · {say('ends {when}', when=when)}"]
