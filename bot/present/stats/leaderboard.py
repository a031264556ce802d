"""The leaderboard, in words and as a podium."""

from bot.core.medals import has_medal
from bot.present import markup, terms
from bot.present.art.canvas.names import drawable
from bot.present.art.podium import Step
from bot.present.language import Language
from bot.present.page import ROOM, Page, Picture, paragraphs
from bot.present.podiums import place_mark, podium_picture
from bot.service.stats.leaderboard import Leaderboard
from bot.store.periods import Span
from bot.store.scores import ACCURACY_FROM, MOST_RANKED, Ranking, Standing

_NAME_LENGTHS = (18, 4)  # The first keeps a row to one line of a phone.
_BESIDE_LONG_FIGURE = 13


def ranking_words(language: Language) -> dict[Ranking, str]:
    say = language.say
    return {
        Ranking.WINNINGS: say("net winnings"),
        Ranking.CHIPS: say("chips"),
        Ranking.WINS: say("hands won"),
        Ranking.ACCURACY: say("accuracy"),
    }


def span_words(language: Language) -> dict[Span, str]:
    return {Span.ALL: language.say("all time"), Span.WEEK: language.say("this week"), Span.TODAY: language.say("today")}


def leaderboard_page(board: Leaderboard, language: Language) -> Page:
    """A line for each player with the figure that ranks them, and then the caller's and the dealer's running score."""
    on_page = any(row.account == board.own.account for _, row in board.rows)
    for longest in _NAME_LENGTHS:
        rows = [_row(board, place, row, longest, language) for place, row in board.rows]
        own = [] if on_page else _own_place(board, longest, language)
        if markup.length(body := paragraphs(rows, own, _closing(board, language))) <= ROOM:
            break
    footer = language.say("Page {page} of {pages}", page=board.page + 1, pages=board.pages) if board.pages > 1 else ""
    return Page(_title(board, language), body, footer)


def leaderboard_picture(board: Leaderboard, language: Language) -> Picture | None:
    """The podium of those with a medal, for the first page."""
    drawn, ranking = language.drawn, board.board.ranking
    steps = [
        Step(place, row.name, _figure(ranking, row, drawn))
        for place, row in board.rows
        if place and has_medal(place, _merit(ranking, row))
    ]
    if board.page or not steps:
        return None
    if ranking is Ranking.CHIPS:
        subtitle = drawable(terms.plain_chip_name(board.settings, drawn)) or drawn.say("chips")
    else:
        subtitle = span_words(drawn)[board.board.span]
    return podium_picture(_heading(ranking, drawn), subtitle, steps, language, final=False)


def _heading(ranking: Ranking, language: Language) -> str:
    match ranking:
        case Ranking.WINNINGS:
            return language.say("Biggest winners")
        case Ranking.CHIPS:
            return language.say("Richest players")
        case Ranking.WINS:
            return language.say("Most hands won")
        case Ranking.ACCURACY:
            return language.say("Most accurate")


def _title(board: Leaderboard, language: Language) -> str:
    heading = _heading(board.board.ranking, language)
    return heading if board.board.ranking is Ranking.CHIPS else f"{heading} · {span_words(language)[board.board.span]}"


def _figure(ranking: Ranking, row: Standing, language: Language) -> str:
    match ranking:
        case Ranking.WINNINGS:
            return language.chips(row.net_tenths, signed=True)
        case Ranking.CHIPS:
            return language.chips(row.chips_tenths)
        case Ranking.WINS:
            return language.number(row.ranked_wins)
        case Ranking.ACCURACY:
            return language.decimal(100 * row.rating, digits=1)


def _merit(ranking: Ranking, row: Standing) -> int:
    """The figure that a medal goes by."""
    return {
        Ranking.WINNINGS: row.net_tenths,
        Ranking.CHIPS: row.chips_tenths,
        Ranking.WINS: row.ranked_wins,
        Ranking.ACCURACY: row.correct,
    }[ranking]


def _row(board: Leaderboard, place: int | None, row: Standing, longest: int, language: Language) -> str:
    ranking = board.board.ranking
    has_long_figure = ranking in (Ranking.CHIPS, Ranking.ACCURACY)
    name = terms.name(row.name, language, min(longest, _BESIDE_LONG_FIGURE) if has_long_figure else longest)
    if row.account == board.own.account:
        name = language.say("{name} (you)", name=name)
    figure = _figure(ranking, row, language)
    if ranking is Ranking.CHIPS and longest > _NAME_LENGTHS[-1]:
        figure = terms.chips(row.chips_tenths, board.settings, language)
    elif ranking is Ranking.ACCURACY:
        figure += f" ({language.number(row.correct)}/{language.number(row.decisions)})"
    mark = place_mark(place, _merit(ranking, row))
    return f"{mark} {name} · {figure}".lstrip()


def _own_place(board: Leaderboard, longest: int, language: Language) -> list[str]:
    """For a caller who is not on this page: their row, or what would get them one."""
    own, ranking = board.own, board.board.ranking
    row = _row(board, board.place, own, longest, language)
    if board.place or board.barred or not board.board.guild:
        return [row]
    if ranking is Ranking.ACCURACY and own.decisions < ACCURACY_FROM:
        return [
            language.plural(
                "Make {count} more move to get on this board.",
                "Make {count} more moves to get on this board.",
                ACCURACY_FROM - own.decisions,
            )
        ]
    if own.wins + own.losses + own.ties:
        return [row, language.say("You are outside the top {most}.", most=language.number(MOST_RANKED))]
    return [language.say("Finish a hand to get on the board: `/blackjack start`.")]


def _closing(board: Leaderboard, language: Language) -> list[str]:
    say, own, total = language.say, board.own, board.players
    match board.board.ranking:
        case Ranking.ACCURACY if board.rows:
            return [
                say("Points are your share of right moves. A hint counts as a miss. A longer record counts for more.")
            ]
        case Ranking.WINS if board.rows:
            return [say("Hands that play themselves do not count.")]
        case Ranking.WINNINGS:
            lines = []
            if own.wins + own.losses + own.ties:
                lines.append(say("**You:** {record}", record=terms.record(own.wins, own.losses, own.ties, language)))
            if total.wins + total.losses + total.ties:
                record = terms.record(total.losses, total.wins, total.ties, language)
                net = language.chips(-total.net_tenths, signed=True)
                lines.append(say("**Dealer:** {record} · {net}", record=record, net=net))
            return lines
    return []
