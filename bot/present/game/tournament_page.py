"""A tournament's public messages: the sign-up and the standings, the call at its start, and the podium."""

from bot.core import Mode
from bot.core import tournament as rules
from bot.core.chips import in_tenths
from bot.core.medals import has_medal
from bot.present import markup, terms
from bot.present.art.banner import sign_up_scene
from bot.present.art.podium import Step
from bot.present.language import Language
from bot.present.page import Page, Picture, Tone, paragraphs
from bot.present.podiums import NAME_LENGTH, place_mark, podium_lines, podium_picture, prize_note
from bot.service.views import ENTRANTS_NAMED, Contender, EntrantView, Stage, TournamentView
from bot.store.podiums import Contest, Placed, Podium

_STANDINGS = 10


def tournament_page(view: TournamentView, now: float, language: Language) -> Page:
    """The one message that goes from the sign-up to the final standings."""
    say, when = language.say, markup.when(view.clock.ends(now))
    match view.stage:
        case Stage.SIGN_UP:
            return _sign_up(view, when, language)
        case Stage.PLAY:
            return _standings(view, when, language)
        case Stage.OVER:
            rows = [
                _row(place_mark(each.place), each, prize_note(each.prize_tenths, language), language)
                for each in view.contenders[:_STANDINGS]
            ]
            body = paragraphs([*rows, *_more(len(view.contenders) - len(rows), language)])
            return Page(say("Tournament · final result"), body, tone=Tone.EVEN)
        case Stage.CALLED_OFF:
            lines = [say("Too few took part, or an admin ended it. Open another with `/blackjack tournament`.")]
            if view.buy_in:
                lines.append(say("Every buy-in has been returned."))
            return Page(say("Tournament called off"), paragraphs(lines), tone=Tone.EVEN)


def tournament_picture(view: TournamentView, language: Language) -> Picture | None:
    """The sign-up's picture. The standings change too often for one, and the podium has a message of its own."""
    if view.stage is not Stage.SIGN_UP:
        return None
    drawn = language.drawn
    subtitle = [_hands(view, drawn), terms.duration(view.minutes * 60, drawn)]
    if view.pool_tenths:
        subtitle.append(drawn.say("Pool {pool}", pool=drawn.chips(view.pool_tenths)))
    title = drawn.say("Game night") if view.awaits_game_night else drawn.say("Tournament")
    scene = sign_up_scene(title, " · ".join(subtitle), [each.name for each in view.contenders], drawn)
    return Picture(scene.png(), language.say("A golden cup, between the names of the entrants."))


def early_end(view: TournamentView | EntrantView, language: Language) -> str:
    """The warning, before any last call, that the time on show may not all be played."""
    return "" if view.cut_short else language.say("It can end early if players are idle.")


def call_text(language: Language) -> str:
    """What follows the entrants' mentions."""
    return language.say("Your tournament has started!")


def podium_page(view: TournamentView, language: Language) -> Page:
    say, medalists = language.say, _medalists(view)
    winners = [each for each in medalists if each.place == 1]
    title = say("The tournament ends in a tie!")
    if len(winners) == 1:
        title = say("{name} wins the tournament!", name=terms.plain_name(winners[0].name, language))
    placed = [Placed(each.place or 0, 0, each.name, each.stack_tenths, each.prize_tenths) for each in medalists]
    lines = podium_lines(Podium(Contest.TOURNAMENT, view.id, 0, placed), language)
    return Page(title, paragraphs(lines), _size(view, language), Tone.WIN)


def final_podium_picture(view: TournamentView, language: Language) -> Picture:
    drawn = language.drawn
    steps = [
        Step(each.place or 0, each.name, drawn.chips(each.stack_tenths), prize_note(each.prize_tenths, drawn))
        for each in _medalists(view)
    ]
    return podium_picture(drawn.say("Tournament"), _size(view, drawn), steps, language, final=True)


def _sign_up(view: TournamentView, when: str, language: Language) -> Page:
    say, count = language.say, len(view.contenders)
    offer = [
        language.plural(
            "{count} hand each, with {time} to play. The biggest stack wins.",
            "{count} hands each, with {time} to play. The biggest stack wins.",
            view.hands,
            time=terms.duration(view.minutes * 60, language),
        )
    ]
    if view.buy_in:
        buy_in = terms.chips(in_tenths(view.buy_in), view.settings, language)
        offer += [say("Entering costs **{chips}**.", chips=buy_in), _prizes(view, language)]
    else:
        offer.append(say("It is free to enter."))
    names = [terms.name(each.name, language, NAME_LENGTH) for each in view.contenders[:ENTRANTS_NAMED]]
    entered = [say("Entered ({entrants}): {names}", entrants=count, names=", ".join(names))] if names else []
    if count not in rules.ENTRANTS:
        starts = say("It starts {when}, if two have entered.", when=when)
    elif view.awaits_game_night:
        starts = say("It starts {when}.", when=when)
    elif view.opener is None:
        starts = say("It starts {when}, or when an entrant presses **Start**.", when=when)
    else:
        opener = terms.name(view.opener, language, NAME_LENGTH)
        starts = say("It starts {when}, or when {name} presses **Start**.", when=when, name=opener)
    body = paragraphs(offer, [*entered, *_more(count - len(names), language), starts])
    title = say("Game night · sign up") if view.awaits_game_night else say("Tournament · sign up")
    return Page(title, body, "" if view.mode is Mode.CASINO else terms.game(view.mode, language))


def _standings(view: TournamentView, when: str, language: Language) -> Page:
    say, rows = language.say, []
    for each in view.contenders[:_STANDINGS]:
        left = say("{hands} to go", hands=each.hands_left) if each.hands_left else say("done")
        rows.append(_row(f"`#{each.place}`", each, left, language))
    ending = [_prizes(view, language)] if view.buy_in else []
    if view.cut_short:
        ending.append(say("Last call! It ends {when}, unless someone plays on.", when=when))
    else:
        ending.append(say("Time is up {when}.", when=when))
    if view.takes_latecomers and view.buy_in:
        buy_in = terms.chips(in_tenths(view.buy_in), view.settings, language)
        ending.append(say("You can still enter, for {chips}.", chips=buy_in))
    body = paragraphs([*rows, *_more(len(view.contenders) - len(rows), language)], ending)
    return Page(say("Tournament · standings"), body, early_end(view, language))


def _medalists(view: TournamentView) -> list[Contender]:
    return [each for each in view.contenders if has_medal(each.place)]


def _row(mark: str, contender: Contender, note: str, language: Language) -> str:
    who = f"{mark} {terms.name(contender.name, language, NAME_LENGTH)}"
    return " · ".join(filter(None, [who, language.chips(contender.stack_tenths), note]))


def _more(count: int, language: Language) -> list[str]:
    return [language.plural("…and {count} more player", "…and {count} more players", count)] if count else []


def _prizes(view: TournamentView, language: Language) -> str:
    first, *others = map(language.chips, rules.prize_ladder(len(view.contenders), view.pool_tenths))
    if others:
        return language.say(
            "Prizes: **{first}**, {second} and {third}.", first=first, second=others[0], third=others[1]
        )
    return language.say("The winner takes the pool of **{pool}**.", pool=first)


def _hands(view: TournamentView, language: Language) -> str:
    return language.plural("{count} hand", "{count} hands", view.hands)


def _size(view: TournamentView, language: Language) -> str:
    return f"{language.plural('{count} player', '{count} players', len(view.contenders))} · {_hands(view, language)}"
