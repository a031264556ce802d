"""An entrant's last screen: their place and prize, or why they have none."""

from bot.core import tournament as rules
from bot.core.medals import has_medal
from bot.present import markup, terms
from bot.present.art.banner import trophy_scene
from bot.present.game.cup_page import medal_terms
from bot.present.language import Language
from bot.present.page import Page, Picture, Tone, paragraphs
from bot.present.podiums import NAME_LENGTH, place_mark, prize_note
from bot.service.views import EntrantView, Stage
from bot.store.rounds import Idle
from bot.store.tournaments import ContestKind


def has_result(view: EntrantView) -> bool:
    """Whether this screen takes the place of their last hand."""
    if view.kind is ContestKind.CUP:
        return not view.own.hands_left
    return view.stage is not Stage.PLAY or view.own.place is None


def result_page(view: EntrantView, language: Language) -> Page:
    say, own, rival = language.say, view.own, view.rival
    if view.kind is ContestKind.CUP and not own.disqualified:
        return _cup_result(view, language)
    if own.place is None:
        return _no_place(view, language)
    title = say("You finished #{place} of {entrants}", place=own.place, entrants=view.entrants)
    lines = [say("Final stack: **{stack}**", stack=language.chips(own.stack_tenths))]
    if own.place == 1:
        title = say("You share first place!") if rival and not rival.lead_tenths else say("You win the tournament!")
        lines[0] = f"{say('**#{place}** of {entrants}', place=1, entrants=view.entrants)} · {lines[0]}"
    elif rival:
        name = terms.name(rival.name, language, NAME_LENGTH)
        lines.append(say("{name} won, {gap} ahead of you.", name=name, gap=language.chips(rival.lead_tenths)))
    if own.prize_tenths:
        prize = terms.chips(own.prize_tenths, view.settings, language)
        lines.insert(0, say("Your prize is **{chips}**.", chips=prize))
    body = paragraphs(lines, [*_last_hand(view, language), *unplayed_lines(view, language)])
    if has_medal(own.place):
        return Page(f"{place_mark(own.place)} {title}", body, tone=Tone.WIN)
    return Page(title, body, tone=Tone.EVEN)


def result_picture(view: EntrantView, language: Language) -> Picture | None:
    own, drawn = view.own, language.drawn
    if own.place is None or _is_unfinished_try(view):
        return None
    title = drawn.say("#{place} of {entrants}", place=own.place, entrants=view.entrants)
    figures = [drawn.say("Stack {stack}", stack=drawn.chips(own.stack_tenths)), prize_note(own.prize_tenths, drawn)]
    medal = own.place if has_medal(own.place) else None
    scene = trophy_scene(
        title, " · ".join(filter(None, figures)), medal, drawn, won=own.place == 1 and view.stage is Stage.OVER
    )
    return Picture(scene.png(), language.say("#{place} of {entrants}", place=own.place, entrants=view.entrants))


def unplayed_lines(view: EntrantView, language: Language) -> list[str]:
    """What the hands that were never dealt have cost, for one whose time is over."""
    if view.played == view.hands:
        return []
    return [
        language.plural(
            "{count} hand was not dealt, and cost {cost}.",
            "{count} hands were not dealt, and cost {cost} each.",
            view.hands - view.played,
            cost=rules.MIN_BET,
        )
    ]


def _is_unfinished_try(view: EntrantView) -> bool:
    """It gets a place when the cup closes, below all that were finished, but never a medal."""
    return view.kind is ContestKind.CUP and view.played < view.hands


def _cup_result(view: EntrantView, language: Language) -> Page:
    """Their place can change until the week ends."""
    say, own, rival = language.say, view.own, view.rival
    place = None if _is_unfinished_try(view) else own.place
    if place is None:
        title = say("Your try ended unfinished")
    elif view.stage is Stage.OVER:
        title = say("You finished #{place} of {entrants}", place=own.place, entrants=view.entrants)
    else:
        title = say("You lead this week's cup!") if own.place == 1 else say("You are #{place} so far", place=own.place)
    lines = [say("Final stack: **{stack}**", stack=language.chips(own.stack_tenths))]
    if view.stage is Stage.PLAY:
        if rival and rival.lead_tenths > 0:
            name = terms.name(rival.name, language, NAME_LENGTH)
            lines.append(say("{name} leads by {gap}", name=name, gap=language.chips(rival.lead_tenths)))
        players = language.plural("{count} player", "{count} players", view.entrants)
        lines.append(f"{players} · {say('ends {when}', when=markup.when(view.clock.ends(0)))}")
    body = paragraphs(lines, [*_last_hand(view, language), *unplayed_lines(view, language)])
    footer = "" if place else medal_terms(language)
    return Page(f"{place_mark(place)} {title}" if has_medal(place) else title, body, footer, Tone.TABLE)


def _last_hand(view: EntrantView, language: Language) -> list[str]:
    """Whoever finishes last goes straight to this screen, and must still learn how that hand ended."""
    if view.play is None:
        return []
    finished, seat = view.play.round, view.play.round.seats[0]
    totals = "/".join(str(hand.total) for hand in seat.hands)
    line = language.say("Last hand: {own} against {dealer}", own=totals, dealer=finished.dealer_total)
    lines = [f"{line} · **{language.chips(seat.net_tenths, signed=True)}**" if seat.net_tenths else line]
    if view.play.players[0].idle is Idle.TIMED_OUT:
        lines.append(language.say("Time ran out, so the hand played itself."))
    return lines


def _no_place(view: EntrantView, language: Language) -> Page:
    say = language.say
    if view.own.disqualified:
        return Page(say("You have no place"), say("An admin has taken you out of this one."), tone=Tone.EVEN)
    if view.stage is Stage.CALLED_OFF:
        title, lines = say("Tournament called off"), [say("Too few took part, or an admin ended it.")]
    else:
        title, lines = say("You have no place"), [say("Your time ended before you played a hand.")]
    if view.buy_in:
        lines.append(say("You get your buy-in back."))
    return Page(title, paragraphs(lines), tone=Tone.EVEN)
