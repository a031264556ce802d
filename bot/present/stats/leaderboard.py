"""The leaderboard, in words and as a podium."""

from bot.present import markup, terms
from bot.present.art.podium import Step
from bot.present.language import Language
from bot.present.page import ROOM, Page, Picture, paragraphs
from bot.present.podiums import MEDALS, podium_picture
from bot.service.stats.leaderboard import Leaderboard
from bot.store.scores import ACCURACY_FROM, MOST_RANKED, Ranking, Span, Standing

_NAME_LENGTHS = (32, 16, 4)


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
    say, ranking, total = language.say, board.board.ranking, board.players
    if ranking is Ranking.CHIPS:
        title, notes = say("Leaderboard · chips held now"), [say("Stakes count, and the period makes no difference.")]
    else:
        title = say(
            "Leaderboard · {ranking} · {period}",
            ranking=ranking_words(language)[ranking],
            period=span_words(language)[board.board.span],
        )
        notes = {
            Ranking.ACCURACY: [say("Only moves made without help count as right.")],
            Ranking.WINS: [say("Hands that play themselves for 0 are not ranked.")],
        }.get(ranking, [])
    dealer = say(
        "**Dealer** net {net} · {record}",
        net=language.chips(-total.net_tenths, signed=True),
        record=terms.record(total.losses, total.wins, total.ties, language),
    )
    on_page = any(row.account == board.own.account for _, row in board.rows)
    for longest in _NAME_LENGTHS:
        rows = [_row(board, place, row, longest, language) for place, row in board.rows]
        own = (
            [] if on_page else [_row(board, board.place, board.own, longest, language), *_why_unranked(board, language)]
        )
        if markup.length(body := paragraphs(rows, own, [dealer])) <= ROOM:
            break
    if board.pages > 1:
        notes.append(say("Page {page} of {pages}", page=board.page + 1, pages=board.pages))
    return Page(title, body, " ".join(notes))


def leaderboard_picture(board: Leaderboard, language: Language) -> Picture | None:
    """For the first page."""
    drawn, ranking = language.drawn, board.board.ranking
    steps = [
        Step(place, row.name, _figure(ranking, row, drawn)) for place, row in board.rows if place in MEDALS and place
    ]
    if board.page or not steps:
        return None
    subtitle = ranking_words(drawn)[ranking]
    if ranking is not Ranking.CHIPS:
        subtitle += f" · {span_words(drawn)[board.board.span]}"
    return podium_picture(drawn.say("Leaderboard"), subtitle, steps, language, final=False)


def _figure(ranking: Ranking, row: Standing, language: Language) -> str:
    match ranking:
        case Ranking.WINNINGS:
            return language.chips(row.net_tenths, signed=True)
        case Ranking.CHIPS:
            return language.chips(row.chips_tenths)
        case Ranking.WINS:
            return language.number(row.ranked_wins)
        case Ranking.ACCURACY:
            return language.percent(row.correct / row.decisions)


def _ranked_wins(row: Standing, language: Language) -> str:
    return language.plural("{count} won", "{count} won", row.ranked_wins)


def _row(board: Leaderboard, place: int | None, row: Standing, longest: int, language: Language) -> str:
    say = language.say
    net = say("net {net}", net=language.chips(row.net_tenths, signed=True))
    chips, record = (
        terms.chips(row.chips_tenths, board.settings, language),
        terms.record(row.wins, row.losses, row.ties, language),
    )
    match board.board.ranking:
        case Ranking.WINNINGS:
            lead, rest, merits_medal = net, [record, chips], row.net_tenths > 0
        case Ranking.CHIPS:
            lead, rest, merits_medal = chips, [record, net], row.net_tenths >= 0 and row.chips_tenths > 0
        case Ranking.WINS:
            lead, rest, merits_medal = _ranked_wins(row, language), [record, net], row.ranked_wins > 0
        case Ranking.ACCURACY:
            lead, rest, merits_medal = _ranked_accuracy(row, language), [record], row.correct > 0
    name = terms.name(row.name, language, longest)
    head = f"{say('{name} (you)', name=name) if row.account == board.own.account else name} · **{lead}**"
    if place:
        head = f"`#{place}` {head}"
    if place in MEDALS and merits_medal:
        head += f" {MEDALS[place]}"
    return f"{head}\n{markup.DETAIL}{' · '.join(rest)}" if longest > _NAME_LENGTHS[-1] else head


def _why_unranked(board: Leaderboard, language: Language) -> list[str]:
    own = board.own
    if board.place or board.barred or not board.board.guild:
        return []
    if board.board.ranking is Ranking.ACCURACY and own.decisions < ACCURACY_FROM:
        return [language.say("Accuracy is ranked from {least} decisions up.", least=ACCURACY_FROM)]
    if own.wins + own.losses + own.ties or (own.account and board.board.ranking is Ranking.CHIPS):
        return [language.say("You are outside the top {most}.", most=language.number(MOST_RANKED))]
    return [language.say("Finish a hand to get on the board: `/blackjack start`.")]


def _ranked_accuracy(row: Standing, language: Language) -> str:
    if row.decisions == row.hinted:
        return language.say("no moves without help yet")
    percent = language.percent(row.correct / row.decisions)
    return language.plural(
        "{percent} of {count} decision", "{percent} of {count} decisions", row.decisions, percent=percent
    )
