"""The weekly cup's standings, and the words for its sharpest player."""

from bot.core import tournament as rules
from bot.core.chips import in_tenths
from bot.core.medals import MEDAL_PLACES, has_medal
from bot.present import markup, terms
from bot.present.art.podium import Step
from bot.present.game.cup_page import medal_terms
from bot.present.language import Language
from bot.present.page import Page, Picture, paragraphs, sentences
from bot.present.podiums import NAME_LENGTH, place_mark, podium_picture
from bot.service.stats.cup import CupStandings
from bot.store.cups import COST_UNITS, CupTry, Status


def standings_page(standings: CupStandings, language: Language) -> Page:
    say, own = language.say, standings.own
    rows = [_row(place, each, standings, language) for place, each in standings.leaders]
    if own and own.place and own.row not in (each for _, each in standings.leaders):
        rows.append(_row(own.place, own.row, standings, language))
    sharpest = [sharpest_line(standings.sharpest, language)] if standings.sharpest else []
    players = language.plural("{count} player", "{count} players", standings.players)
    when = markup.when(standings.ends)
    ends = f"{players} · {say('ends {when}', when=when)}" if standings.players else say("It ends {when}.", when=when)
    body = paragraphs(rows or [say("Nobody has finished yet.")], [*sharpest, *_own_try(standings, language), ends])
    stacks = [each.total_tenths for _, each in standings.leaders]
    footer = say("Equal stacks go by the cost of mistakes.") if len(set(stacks)) < len(stacks) else ""
    if len(stacks) < min(standings.players, MEDAL_PLACES):  # A medal is left over, and somebody may wonder why.
        footer = sentences(footer, medal_terms(language))
    return Page(say("This week's cup · standings"), body, footer)


def standings_picture(standings: CupStandings, language: Language) -> Picture | None:
    drawn = language.drawn
    steps = [
        Step(place, each.name, _stack(each, drawn)) for place, each in standings.leaders if place and has_medal(place)
    ]
    return podium_picture(drawn.say("Weekly cup"), drawn.say("so far"), steps, language, final=False) if steps else None


def sharpest_line(sharpest: CupTry, language: Language) -> str:
    name = terms.name(sharpest.name, language, NAME_LENGTH)
    return f"🎯 {language.say('Sharpest: {name}', name=name)} · {_mistakes(sharpest, language)}"


def _mistakes(row: CupTry, language: Language) -> str:
    if not row.cost:
        return language.say("no mistakes")
    tenths = max(1, round(row.cost * in_tenths(rules.MIN_BET) / COST_UNITS))
    return language.say("mistakes cost {cost}", cost=language.chips(tenths))


def _stack(row: CupTry, language: Language) -> str:
    return language.chips(max(row.total_tenths, 0))


def _row(place: int | None, row: CupTry, standings: CupStandings, language: Language) -> str:
    name = terms.name(row.name, language, NAME_LENGTH)
    if standings.own and standings.own.row.account == row.account:
        name = language.say("{name} (you)", name=name)
    return f"{place_mark(place)} {name} · {_stack(row, language)}"


def _own_try(standings: CupStandings, language: Language) -> list[str]:
    own, say = standings.own, language.say
    if own is None or own.row == standings.sharpest:
        return []
    match own.row.status:
        case Status.FINISHED:
            return [say("Your play: {mistakes}", mistakes=_mistakes(own.row, language))]
        case Status.NO_PLACE:
            return [say("You have no place")]
    return [say("Your try is unfinished: {played} of {hands} hands.", played=own.played, hands=rules.CUP_HANDS)]
