"""The leaderboard and a player's statistics."""

from bot.core.chips import format_chips
from bot.present import words
from bot.present.art.chart import luck_chart
from bot.present.page import ROOM, Page, Picture, paragraphs
from bot.service.standings import Leaderboard, Stats
from bot.store.scores import ACCURACY_FROM, MOST_RANKED, Ranking, Span, Standing

SPAN_WORDS = {Span.ALL: "all time", Span.WEEK: "this week", Span.TODAY: "today"}
RANKING_WORDS = {
    Ranking.WINNINGS: "net winnings",
    Ranking.CHIPS: "chips",
    Ranking.WINS: "hands won",
    Ranking.ACCURACY: "accuracy",
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def leaderboard_page(board: Leaderboard) -> Page:
    title = f"Leaderboard · {RANKING_WORDS[board.board.ranking]} · {SPAN_WORDS[board.board.span]}"
    total = board.players
    dealer = (
        f"**Dealer** {format_chips(-total.net_tenths, signed=True)} · "
        f"{words.record(total.losses, total.wins, total.ties)}"
    )
    for longest in (32, 16, 4):
        rows = [_row(board, place, row, longest) for place, row in board.rows]
        on_page = any(row.account == board.own.account for _, row in board.rows)
        own = [] if on_page else [_row(board, board.place, board.own, longest), *_why_unranked(board)]
        if len(body := paragraphs(rows, own, [dealer])) <= ROOM:
            break
    return Page(title, body, f"Page {board.page + 1} of {board.pages}" if board.pages > 1 else "")


def _row(board: Leaderboard, place: int | None, row: Standing, longest: int) -> str:
    net, balance = format_chips(row.net_tenths, signed=True), format_chips(row.chips_tenths)
    chips = words.chips(row.chips_tenths, board.settings) if longest > 4 else balance
    tally = words.record(row.wins, row.losses, row.ties)
    lead, rest = {
        Ranking.WINNINGS: (net, [tally, chips]),
        Ranking.CHIPS: (chips, [tally, net]),
        Ranking.WINS: (f"{row.wins:,} won", [tally, net, chips]),
        Ranking.ACCURACY: (_accuracy(row), [tally, chips]),
    }[board.board.ranking]
    rank = f"`#{place}` " if place else ""
    marks = f" {_MEDALS[place]}" if place in _MEDALS else ""
    you = " (you)" if row.account == board.own.account else ""
    return f"{rank}{words.name(row.name, longest)}{you} · **{lead}**{marks}\n{words.DETAIL}{' · '.join(rest)}"


def _why_unranked(board: Leaderboard) -> list[str]:
    own = board.own
    if board.place or not board.board.guild:
        return []
    if board.board.ranking is Ranking.ACCURACY and own.decisions < ACCURACY_FROM:
        return [f"Accuracy is ranked from {ACCURACY_FROM} decisions up."]
    if own.wins + own.losses + own.ties or (own.account and board.board.ranking is Ranking.CHIPS):
        return [f"You are outside the top {MOST_RANKED:,}."]
    return ["Finish a hand to get on the board: `/blackjack start`."]


def _accuracy(row: Standing) -> str:
    return (
        f"{row.correct / row.decisions:.1%} of {words.counted(row.decisions, 'decision')}"
        if row.decisions
        else "no decisions yet"
    )


def stats_page(stats: Stats) -> Page:
    row, record = stats.standing, stats.record
    staked = f", and {format_chips(stats.staked_tenths)} more staked" if stats.staked_tenths else ""
    head = [f"{words.name(row.name)} has **{words.chips(row.chips_tenths, stats.settings)}**{staked}."]
    if not row.wins + row.losses + row.ties:
        return Page("Stats", paragraphs(head, ["No hands played yet. `/blackjack start` deals one."]))
    streak = f"{abs(record.streak)} {'won' if record.streak > 0 else 'lost'}" if record.streak else "none"
    play = [
        f"**Record:** {words.record(row.wins, row.losses, row.ties)}",
        f"**Net winnings:** {format_chips(row.net_tenths, signed=True)}",
        f"**Biggest win:** {format_chips(record.biggest_win_tenths, signed=True)}",
        f"**Streak:** {streak} (best {record.best_streak} won, worst {-record.worst_streak} lost)",
        f"**Accuracy:** {_accuracy(row)}",
    ]
    expected = round(record.graded_expected_tenths)
    luck = [
        f"**Luck:** {format_chips(record.graded_net_tenths - expected, signed=True)}",
        f"{words.DETAIL}With average cards, the same bets and play net {format_chips(expected, signed=True)}.",
    ]
    return Page("Stats", paragraphs(head, play, luck))


def stats_picture(stats: Stats) -> Picture:
    won, worth = (format_chips(round(sum(column)), signed=True) for column in zip(*stats.recent, strict=True))
    alt = (
        f"A chart of the last {words.counted(len(stats.recent), 'round')}: winnings {won}, "
        f"against an average of {worth}."
    )
    return Picture(luck_chart(stats.recent), alt)
