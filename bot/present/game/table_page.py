"""The message for a shared table: whose turn it is or who won, the hands, and who is in for the next round."""

from collections.abc import Sequence

from bot.core import Phase
from bot.core.chips import in_tenths
from bot.core.rules import INSURANCE_PAYS, MAX_SEATS
from bot.present import hands, markup, terms
from bot.present.badge_words import shared_badge_lines
from bot.present.game import story
from bot.present.game.table_round import Detail, fitted, listed, round_lines
from bot.present.headline import LOSSES, WINS, headline_of, offers_even_money
from bot.present.language import Language, language_for
from bot.present.page import Page, Tone, paragraphs, sentences
from bot.service.context import Nudge
from bot.service.views import Clock, ClosedTableView, LobbyView, Play, Player, TableRoundView

_MOST_NAMED = 3  # A longer list has shorter names, or is counted, so that seven seats fit a phone.
_CROWD = 5  # From so many seats, a bet that is only repeated is not shown again.


def round_page(view: TableRoundView, now: float, language: Language) -> Page:
    title, asked = turn_question(view.play, view.clock, now, language)

    def body(detail: Detail) -> str:
        ending = [
            asked,
            *_returned(view.returned, detail, language),
            *_next_round(view.joined, view.play, detail, language),
        ]
        return paragraphs(round_lines(view.play, detail, language), ending)

    return Page(story.titled(title, view.mode, language), fitted(body))


def lobby_page(view: LobbyView, now: float, language: Language) -> Page:
    say = language.say

    def body(detail: Detail) -> str:
        ending = [*_returned(view.returned, detail, language), *hands.coming_shuffle_lines(view.shuffle, language)]
        if view.last_set_aside:
            ending.append(say("The last round's record was damaged, so it has been set aside. Its stakes are safe."))
        ending += _what_next(view, markup.when(view.clock.ends(now)), detail, language)
        if view.last is None:
            return paragraphs(_bets(view, language), ending)
        return paragraphs(
            _result(view.last, detail, language), [*_next_round(view.joined, view.last, detail, language), *ending]
        )

    title = _verdict(view.last, language) if view.last else say("Place your bets")
    return Page(story.titled(title, view.mode, language), fitted(body))


def closed_page(view: ClosedTableView, language: Language) -> Page:
    if view.new_season:
        ending = language.say(
            "A new season began, so this table has closed. Everyone starts afresh with {chips}. "
            "Open another with `/blackjack table`.",
            chips=terms.chips(in_tenths(view.settings.starting_chips), view.settings, language),
        )
    else:
        ending = language.say("This table has closed. Open another with `/blackjack table`.")

    def body(detail: Detail) -> str:
        return paragraphs(_result(view.last, detail, language) if view.last else [], [ending])

    has_result = view.last and view.last.round.finished
    title = _verdict(view.last, language) if view.last and has_result else language.say("Blackjack table")
    return Page(story.titled(title, view.mode, language), fitted(body), tone=Tone.EVEN)


def turn_question(play: Play, clock: Clock, now: float, language: Language) -> tuple[str, str]:
    """The title of an open round, and the line with its clock."""
    say, time_up = language.say, language.say("Time is up {when}.", when=markup.when(clock.ends(now)))
    if play.round.phase is Phase.INSURANCE:
        terms_of_it = say(
            "Insurance costs half your bet, and pays {pays}:1 if the dealer has blackjack.", pays=INSURANCE_PAYS
        )
        return say("Even money?") if offers_even_money(play.round) else say("Insurance?"), sentences(
            terms_of_it, time_up
        )
    return say("{name}'s turn", name=title_name(play.players[play.round.waiting[0]].name, language)), time_up


def title_name(name: str, language: Language) -> str:
    """A name for a title, which is bold already."""
    return terms.plain_name(name, language, 20)


def nudge_text(nudge: Nudge) -> str:
    return language_for(nudge.language).plural(
        "{players}, it is your turn at the table. Time is up {when}.",
        "{players}, the table is waiting for you. Time is up {when}.",
        len(nudge.users),
        players=markup.users(nudge.users),
        when=markup.when(nudge.deadline),
    )


def _verdict(play: Play, language: Language) -> str:
    say, view = language.say, play.round
    headlines = [headline_of(seat) for seat in view.seats]
    winners = [player.name for player, headline in zip(play.players, headlines, strict=True) if headline in WINS]
    if len(winners) == 1:
        result = say("{name} wins!", name=title_name(winners[0], language))
    elif len(winners) == len(headlines):
        result = say("Everyone wins!")
    elif winners:
        result = language.plural("{count} player wins!", "{count} players win!", len(winners))
    elif view.dealer_blackjack:
        return say("Dealer blackjack.")
    else:
        return say("The dealer wins.") if all(each in LOSSES for each in headlines) else say("Nobody wins.")
    return sentences(say("Dealer busts.") if (view.dealer_total or 0) > 21 else "", result)


def _bets(view: LobbyView, language: Language) -> list[str]:
    """A line for each bet. There is room for that only before the first deal."""
    say, lines = language.say, []
    for player in view.joined:
        name = terms.name(player.name, language, Detail.FULL.name_length)
        chips = terms.chips(in_tenths(player.bet), view.settings, language)
        lines.append(
            say("{name} bets {chips}", name=name, chips=chips) if player.bet else say("{name} plays for fun", name=name)
        )
    taken = len(view.joined) + len(view.awaited)
    return [*lines, say("{taken} of {seats} seats taken", taken=taken, seats=MAX_SEATS)] if lines else []


def _result(play: Play, detail: Detail, language: Language) -> list[str]:
    badges = shared_badge_lines(play.badges, [player.name for player in play.players], language)
    return [*round_lines(play, detail, language), *(badges if detail is Detail.FULL else [])]


def _next_round(joined: Sequence[Player], shown: Play, detail: Detail, language: Language) -> list[str]:
    if not joined or detail is Detail.BARE:
        return []
    is_crowded = len(shown.players) >= _CROWD
    repeated = {(player.name, player.bet) for player in shown.players if is_crowded}
    longest = 6 if is_crowded or len(joined) > _MOST_NAMED else 10
    bets = (
        terms.name(player.name, language, longest)
        + ("" if (player.name, player.bet) in repeated else f"\u00a0{language.number(player.bet)}")
        for player in joined
    )
    return [language.say("Next round: {bets}", bets=" · ".join(bets))]


def _what_next(view: LobbyView, when: str, detail: Detail, language: Language) -> list[str]:
    say = language.say
    if not view.joined:
        return [say("**Join** to play. If nobody does, the table closes {when}.", when=when)]
    if not view.awaited:
        host = terms.name(view.host, language, detail.name_length)
        return [say("Cards come {when}, or when {name} presses **Deal**.", when=when, name=host)]
    if len(view.awaited) <= _MOST_NAMED and detail is Detail.FULL:
        waiting = say("Waiting for {names} to **Join**.", names=listed(view.awaited, language, 10))
    else:
        waiting = language.plural(
            "Waiting for {count} player to **Join**.", "Waiting for {count} players to **Join**.", len(view.awaited)
        )
    return [waiting, say("Cards come {when}.", when=when)]


def _returned(players: Sequence[Player], detail: Detail, language: Language) -> list[str]:
    if not players:
        return []
    return [
        language.plural(
            "The table's limits changed, so the bet of {names} was returned.",
            "The table's limits changed, so the bets of {names} were returned.",
            len(players),
            names=listed([player.name for player in players], language, detail.name_length),
        )
    ]
