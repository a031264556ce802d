"""A player's past rounds: the list, each one's review, and its proof."""

from collections.abc import Sequence

from bot.coach.review import LimitVerdict, Verdict
from bot.core.decisions import Actor
from bot.core.shoe import commitment
from bot.present import hands, markup, terms
from bot.present.language import Language
from bot.present.learning import lessons
from bot.present.page import Page, paragraphs
from bot.service.stats.history import History, PastRound, Review


def history_page(history: History, mistakes: Sequence[int], language: Language) -> Page:
    say = language.say
    lines = [
        _summary(number, past, wrong, language)
        for number, (past, wrong) in enumerate(zip(history.rounds, mistakes, strict=True), 1)
    ]
    guide = say("Press a number to review that round.") if lines else say("No rounds here. Try `/blackjack start`.")
    upcoming = [say("Your next deal's hash, in full: `{hash}`", hash=history.commitment)] if history.commitment else []
    footer = say("Page {page}", page=history.page + 1) if lines else ""
    return Page(say("Your recent rounds"), paragraphs(lines, [guide], upcoming), footer)


def _summary(number: int, past: PastRound, mistakes: int, language: Language) -> str:
    say, seat = language.say, past.view.seats[past.seat]
    results = ", ".join(
        say("{outcome} on {total}", outcome=terms.outcome(hand.outcome, language), total=hand.total)
        for hand in seat.hands
        if hand.outcome
    )
    head = say(
        "`{number}` **{results}** · net **{net}**",
        number=number,
        results=results,
        net=language.chips(seat.net_tenths, signed=True),
    )
    if mistakes:
        head += " · " + language.plural("✗ {count} mistake", "✗ {count} mistakes", mistakes)
    detail = say(
        "Bet {bet} · dealer {dealer} · {game} · {when}",
        bet=language.number(seat.bet),
        dealer=past.view.dealer_total,
        game=say("tournament") if past.row.tournament else past.row.mode.value,
        when=markup.when(past.row.finished or 0),
    )
    return f"{head}\n{markup.DETAIL}{detail}"


def review_page(review: Review, language: Language) -> Page:
    say, past = language.say, review.past
    seat = past.view.seats[past.seat]
    decisions = [] if review.verdicts else [say("There was nothing to decide.")]
    for verdict in review.verdicts:
        decisions += [_judged(verdict, past, language), *_teaching(verdict, language)]
    if review.proved:
        fairness = say("The deal was fair: every card follows from a secret that was locked in before it.")
    else:
        fairness = say("⚠️ **The proof fails:** these cards do not follow from the secret. Tell whoever hosts the bot.")
    cards = [
        hands.dealer_line(past.view, language),
        *hands.player_lines(past.view, past.seat, say("**You**"), language),
        say(
            "Bet {bet}. Net **{net}**.", bet=language.number(seat.bet), net=language.chips(seat.net_tenths, signed=True)
        ),
    ]
    return Page(say("Review"), paragraphs(decisions, [fairness], cards), say("Round {round}", round=past.row.id))


def proof_page(review: Review, language: Language) -> Page:
    say, row = language.say, review.past.row
    shoe, game = row.shoe, row.mode.game
    cards = " ".join(map(str, row.cards))
    facts = [
        say("✓ **Proof checked:** this secret deals these cards.") if review.proved else say("✗ **The proof fails.**"),
        say("Secret `{secret}`", secret=shoe.secret.hex()),
        say("Its SHA-256 hash, shown during the hand `{hash}`", hash=commitment(shoe.secret)),
        language.plural("Seed `{seeds}`", "Seeds `{seeds}`", len(shoe.seeds), seeds=",".join(shoe.seeds)),
        say("Cards ({game}) `{cards}`", game=row.mode.value, cards=cards),
    ]
    if shoe.gone:
        gone = " ".join(map(str, shoe.gone))
        facts.append(say("Gone from this shoe before, to take out of the list first `{cards}`", cards=gone))
    if game.finite_shoe:
        pool = language.plural(
            "List A to K of spades, hearts, diamonds and clubs, for {count} deck. Each card drawn leaves the list.",
            "List A to K of spades, hearts, diamonds and clubs, for {count} decks. Each card drawn leaves the list.",
            shoe.decks,
        )
    elif game.has_suits:
        pool = say("List A to K of spades, hearts, diamonds and clubs.")
    else:
        pool = say("List the numbers 2 to 11.")
    method = say(
        "For the first card, take HMAC-SHA256 of `{seeds}:0:0` with the secret's bytes as the key. As a big-endian "
        "number, modulo the list's length, that is the card's place, from 0. For the next, end with `:1:0`, and so on.",
        seeds=shoe.seeds[0] if len(shoe.seeds) == 1 else "SEEDS",
    )
    return Page(
        say("Proof"),
        paragraphs(facts, [f"{say('**Check it yourself.**')} {pool} {method}"]),
        say("Round {round}", round=row.id),
    )


def _judged(verdict: Verdict, past: PastRound, language: Language) -> str:
    say, actor = language.say, verdict.decision.actor
    where, move, best = (
        lessons.situation(verdict.position, language),
        terms.move(verdict.decision.move, language),
        terms.move(verdict.best, language),
    )
    if isinstance(verdict, LimitVerdict):
        move, best = say("Limit {limit}", limit=verdict.limit), say("Limit {limit}", limit=verdict.best_limit)
    line = {
        Actor.LIMIT: say("{where}: {move}, by the limit.", where=where, move=move),
        Actor.CLOCK: say("{where}: {move}, played for you.", where=where, move=move),
        Actor.FUNDS: say("{where}: {move}, as you could not afford it.", where=where, move=move),
    }.get(actor, say("{where}: {move}.", where=where, move=move))
    if verdict.right:
        return "✓ " + (say("{where}: {move}, as hinted.", where=where, move=move) if actor is Actor.HINTED else line)
    bet = past.view.seats[past.seat].bet
    if bet:
        cost = terms.with_unit(language.decimal(max(verdict.cost * bet, 0.01)), past.settings, language)
    else:
        cost = say("{percent} of a bet", percent=language.percent(verdict.cost))
    if actor is Actor.HINTED:
        lesson = say("The hint said **{best}**. Not following it cost {cost} on average.", best=best, cost=cost)
    else:
        lesson = say("Best was **{best}**. This cost {cost} on average.", best=best, cost=cost)
    return f"✗ {line} {lesson}"


def _teaching(verdict: Verdict, language: Language) -> list[str]:
    lines = []
    if verdict.fine_point:
        lines.append(lessons.fine_point(verdict.decision.move, verdict.best, language))
    elif (
        not verdict.right
        and verdict.rule
        and verdict.rule.move is not verdict.decision.move
        and not verdict.count_changed_it
    ):
        lines.append(lessons.rule_sentence(verdict.rule, language))
    elif not verdict.right and verdict.decision.move is verdict.chart_move and not verdict.count_changed_it:
        lines.append(lessons.departure(verdict.decision.move, verdict.best, language))
    if verdict.count:
        lines.append(lessons.count_sentence(verdict.count, verdict.count_changed_it, language))
    return [markup.DETAIL + " ".join(lines)] if lines else []
