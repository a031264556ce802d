"""A tournament's public message: the sign-up, the standings, and the podium."""

from bot.core import tournament as rules
from bot.core.chips import in_tenths
from bot.present import markup, terms
from bot.present.art.podium import Step
from bot.present.language import Language
from bot.present.page import ROOM, Page, Picture, Tone, paragraphs
from bot.present.podiums import MEDALS, podium_picture, prize_note
from bot.service.accounts.champions import PLACES
from bot.service.views import ENTRANTS_NAMED, Contender, Stage, TournamentView

_STANDINGS = 10
_NAME_LENGTHS = (20, 8)


def tournament_page(view: TournamentView, now: float, language: Language) -> Page:
    say = language.say
    if view.stage is Stage.CALLED_OFF:
        body = [say("Too few took part, or an admin ended it. Open another with `/blackjack tournament`.")]
        if view.buy_in:
            body.append(say("Every buy-in has been returned."))
        return Page(say("Tournament called off"), " ".join(body), tone=Tone.EVEN)
    build = {Stage.SIGN_UP: _sign_up, Stage.PLAY: _standings, Stage.OVER: _result}[view.stage]
    for longest in _NAME_LENGTHS:
        if markup.length((page := build(view, markup.when(view.clock.ends(now)), longest, language)).body) <= ROOM:
            break
    return page


def tournament_picture(view: TournamentView, language: Language) -> Picture | None:
    if view.stage is not Stage.OVER:
        return None
    drawn = language.drawn
    steps = [
        Step(each.place or 0, each.name, drawn.chips(each.stack_tenths), prize_note(each.prize_tenths, drawn))
        for each in view.contenders[:PLACES]
    ]
    return podium_picture(drawn.say("Tournament"), _size(view, drawn), steps, language, final=True)


def _sign_up(view: TournamentView, when: str, longest: int, language: Language) -> Page:
    say, count = language.say, len(view.contenders)
    terms_of_play = [
        language.plural(
            "Everyone plays **{count} hand** in **{time}**, from a stack of {stack}. The biggest stack wins.",
            "Everyone plays **{count} hands** in **{time}**, from a stack of {stack}. The biggest stack wins.",
            view.hands,
            time=terms.duration(view.minutes * 60, language),
            stack=language.number(rules.STARTING_STACK),
        )
    ]
    if view.buy_in:
        buy_in = terms.chips(in_tenths(view.buy_in), view.settings, language)
        terms_of_play += [say("Entering costs **{chips}**.", chips=buy_in), _prizes(view, language)]
    else:
        terms_of_play.append(say("It is free, and moves no chips."))
    names = [terms.name(each.name, language, longest) for each in view.contenders[:ENTRANTS_NAMED]]
    entered = [
        say("Entered ({entrants}): {names}", entrants=count, names=", ".join(names)),
        *_more(count - len(names), language),
    ]
    starts = [
        say(
            "It starts {when}, or when {name} presses **Start**.",
            when=when,
            name=terms.name(view.opener, language, longest),
        )
    ]
    if not view.opener:
        starts = [say("It starts {when}, or when an admin presses **Start**.", when=when)]
    if count not in rules.ENTRANTS:
        starts.append(say("Unless someone else enters, it is called off then."))
    return Page(
        say("Tournament · sign up"), paragraphs(terms_of_play, entered, starts), terms.game(view.mode, language)
    )


def _standings(view: TournamentView, when: str, longest: int, language: Language) -> Page:
    say, rows = language.say, []
    for each in view.contenders[:_STANDINGS]:
        left = language.plural("{count} hand left", "{count} hands left", each.hands_left)
        rows.append(f"{_row(f'`#{each.place}`', each, longest, language)} · {left if each.hands_left else say('done')}")
    playing = sum(bool(each.hands_left) for each in view.contenders)
    ending = [
        say("Still playing: {playing} of {entrants}.", playing=playing, entrants=len(view.contenders)),
        *([_prizes(view, language)] if view.buy_in else []),
        say("Press **Play** for your hands. Time is up {when}.", when=when),
    ]
    body = paragraphs([*rows, *_more(len(view.contenders) - len(rows), language)], ending)
    return Page(
        say("Tournament · standings"), body, say("Each hand not played in time costs {cost}.", cost=rules.MIN_BET)
    )


def _result(view: TournamentView, _when: str, longest: int, language: Language) -> Page:
    rows = []
    for each in view.contenders[:_STANDINGS]:
        row = _row(MEDALS.get(each.place or 0, f"`#{each.place}`"), each, longest, language)
        rows.append(f"{row} · {prize_note(each.prize_tenths, language)}" if each.prize_tenths else row)
    body = paragraphs([*rows, *_more(len(view.contenders) - len(rows), language)])
    return Page(language.say("Tournament · final result"), body, _size(view, language), Tone.WIN)


def _row(mark: str, contender: Contender, longest: int, language: Language) -> str:
    return f"{mark} {terms.name(contender.name, language, longest)} · {language.chips(contender.stack_tenths)}"


def _more(count: int, language: Language) -> list[str]:
    return [language.plural("…and {count} more player", "…and {count} more players", count)] if count else []


def _prizes(view: TournamentView, language: Language) -> str:
    first, *others = map(language.chips, rules.prize_ladder(len(view.contenders), view.pool_tenths))
    if others:
        return language.say(
            "Prizes: **{first}**, {second} and {third}.", first=first, second=others[0], third=others[1]
        )
    return language.say("The winner takes the pool of **{pool}**.", pool=first)


def _size(view: TournamentView, language: Language) -> str:
    players = language.plural("{count} player", "{count} players", len(view.contenders))
    return f"{players} · {language.plural('{count} hand', '{count} hands', view.hands)}"
