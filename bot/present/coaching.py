"""The coach in words: hints, history and reviews."""

from bot.coach.advice import Advice
from bot.coach.odds import Position
from bot.coach.review import Verdict
from bot.core import Mode, Move
from bot.core.cards import count
from bot.core.chips import format_chips
from bot.core.decisions import Actor
from bot.present import game, story, words
from bot.present.page import Page, paragraphs
from bot.service.history import History, PastRound, Review

_ACTOR_NOTES = {
    Actor.HINTED: " (hinted)",
    Actor.LIMIT: " (by the limit)",
    Actor.CLOCK: " (idle)",
    Actor.FUNDS: " (could not afford it)",
}


def hint_lines(advice: Advice, bet: int, chip_name: str) -> list[str]:
    """Plain lines, the first of which is the reason."""
    unit = f"Average result in {chip_name}, on your bet of {bet:,}:" if bet else "Average result, per 100 bet:"
    values = [f"- {words.MOVE_LABELS[move]}: {value * (bet or 100):+,.2f}" for move, value in advice.values.items()]
    risk = "Chance of a dealer blackjack" if advice.position.insurance else "Chance of busting if you hit"
    limit = [f"Best limit: {advice.limit}"] if advice.limit else []
    return [_reason(advice), "", unit, *values, "", f"{risk}: {advice.risk:.1%}", *limit]


def hint_page(advice: Advice, bet: int, chip_name: str) -> Page:
    body = "\n".join(hint_lines(advice, bet, words.safe(chip_name)))
    footer = "Worked out from your cards and the up card alone. A hinted move earns no accuracy."
    return Page(f"Best move: {words.MOVE_LABELS[advice.best]}", body, footer)


def _reason(advice: Advice) -> str:
    position, ahead = advice.position, advice.values[advice.best] > 0
    match advice.best:
        case Move.DECLINE:
            return "Insurance pays off only if the dealer has blackjack more than one time in three."
        case Move.INSURE:
            return "So many tens are left that insurance pays for itself."
        case Move.DOUBLE:
            return "One card is likely to be enough, so it pays to raise the stake."
        case Move.SPLIT:
            return f"These cards {'win more' if ahead else 'lose less'} as two hands than as one."
        case Move.SURRENDER:
            return "Played out, this hand loses more than half the bet on average."
        case Move.HIT if not advice.risk:
            return "No card can bust you, and this hand can still improve."
        case Move.HIT:
            return f"A card is a risk, but on average it does better than staying on {position.total}."
    return f"On average, staying on {position.total} {'wins more' if ahead else 'loses less'} than any other move."


def history_page(history: History) -> Page:
    lines = [_summary(number, past) for number, past in enumerate(history.rounds, 1)]
    guide = "Press a number for that round's review and proof." if lines else "No rounds here. Try `/blackjack start`."
    upcoming = [f"The hash of your next deal's secret:\n`{history.commitment}`"] if history.commitment else []
    return Page("Your recent rounds", paragraphs(lines, [guide], upcoming), f"Page {history.page + 1}" if lines else "")


def _summary(number: int, past: PastRound) -> str:
    seat = past.view.seats[past.seat]
    hands = ", ".join(f"{words.OUTCOME_WORDS[hand.outcome]} on {hand.total}" for hand in seat.hands if hand.outcome)
    return (
        f"`{number}` **{hands}** · dealer {past.view.dealer_total} · net "
        f"**{format_chips(seat.net_tenths, signed=True)}**\n"
        f"{words.DETAIL}Bet {seat.bet:,} · {past.row.mode} · {words.when(past.row.finished or 0, 'f')}"
    )


def review_page(review: Review) -> Page:
    past, proof = review.past, review.record["proof"]
    seat = past.view.seats[past.seat]
    hands = [game.dealer_line(past.view), *game.seat_lines(past.view, past.seat, "**You**")]
    result = f"Bet {seat.bet:,} · Net **{format_chips(seat.net_tenths, signed=True)}**"
    decisions = [_judged(verdict, seat.bet) for verdict in review.verdicts] or ["There was nothing to decide."]
    check = (
        f"✗ **The proof fails.** {review.fault}"
        if review.fault
        else "✓ **Proof checked:** this secret deals these cards."
    )
    decks = f", {words.counted(past.row.rules.decks, 'deck')}" if past.row.mode is Mode.CASINO else ""
    facts = [
        check,
        f"Secret `{proof['secret']}`",
        f"Its SHA-256 hash `{proof['commitment']}`",
        f"Seeds `{','.join(proof['seeds'])}`",
        f"Cards ({past.row.mode}{decks}) `{' '.join(review.record['cards'])}`",
    ]
    return Page(
        f"Round {past.row.id}", paragraphs([*hands, result], decisions, facts, [_method(past.row.mode, proof["seeds"])])
    )


def _method(mode: Mode, seeds: list[str]) -> str:
    pool = "the numbers 2 to 11" if mode is Mode.SIMPLE else "A to K of spades, hearts, diamonds and clubs"
    taking = ", deck after deck. Each card drawn leaves the list" if mode is Mode.CASINO else ""
    start = seeds[0] if len(seeds) == 1 else "SEEDS"
    return (
        f"**Check it yourself.** List {pool}{taking}. For the first card, take HMAC-SHA256 of `{start}:0:0` with the "
        "secret's bytes as the key. As a big-endian number, modulo the list's length, that is the card's place, "
        "from 0. "
        "For the next, end with `:1:0`, and so on."
    )


def _judged(verdict: Verdict, bet: int) -> str:
    move = words.MOVE_LABELS[verdict.decision.move] + _ACTOR_NOTES.get(verdict.decision.actor, "")
    line = f"{_situation(verdict.position)}: {move}"
    if verdict.right:
        return f"✓ {line}"
    cost = f"{verdict.cost * bet:,.2f}" if bet else f"{verdict.cost:.1%} of a bet"
    return f"✗ {line}. Best was **{words.MOVE_LABELS[verdict.best]}**; this cost {cost} on average."


def _situation(position: Position) -> str:
    total = story.total_words(*count(position.cards, soft_aces=position.mode is Mode.CASINO)).capitalize()
    pair = (
        position.mode is Mode.CASINO and len(position.cards) == 2 and len({card.points for card in position.cards}) == 1
    )
    return f"{', '.join(card.rank for card in position.cards) if pair else total} against {position.up.rank}"
