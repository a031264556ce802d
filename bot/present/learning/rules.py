"""The pages of the rules: this server's game, the other two, the fine print, and a contest's own."""

from bot.core import Mode
from bot.core.chips import in_tenths
from bot.core.rules import IDLE_LIMIT, MAX_HANDS
from bot.core.shuffling import MAX_BET_SPREAD, cut_card
from bot.present import terms
from bot.present.house_rules import edge_words, rule_words
from bot.present.language import Language
from bot.present.page import Page, paragraphs, sentences
from bot.service.game.contests.terms import ContestTerms
from bot.service.settings import Settings
from bot.store.tournaments import ContestKind


def rules_page(settings: Settings, language: Language) -> Page:
    say, number = language.say, language.number
    bets = say("Bet {low} to {high}, or 0 for fun.", low=number(settings.min_bet), high=number(settings.max_bet))
    return _game_page(say("House rules: {game}", game=terms.game(settings.mode, language)), bets, settings, language)


def contest_rules_page(contest: ContestTerms, language: Language) -> Page:
    say, settings = language.say, contest.settings
    titles = {
        ContestKind.TOURNAMENT: say("Tournament rules"),
        ContestKind.CUP: say("Cup rules"),
        ContestKind.DUEL: say("Duel rules"),
    }
    if settings.min_bet == settings.max_bet:
        bets = say("The bet is always {bet}.", bet=settings.min_bet)
    else:
        bets = say(
            "Bet {low} to {high} a hand. Any hand that you leave unplayed costs {low}.",
            low=settings.min_bet,
            high=settings.max_bet,
        )
    return _game_page(titles[contest.kind], bets, settings, language)


def other_games_page(settings: Settings, language: Language) -> Page:
    say = language.say
    games = [
        [
            say(
                "**{game}** · house edge **{edge}**",
                game=terms.game(mode, language),
                edge=edge_words(mode, settings.rules, language),
            ),
            sentences(*_rules_of(mode, settings, language)),
            f"`/blackjack start mode:{mode}`",
        ]
        for mode in Mode
        if mode is not settings.mode
    ]
    return Page(say("Other games"), paragraphs(*games))


def fine_print_page(settings: Settings, language: Language) -> Page:
    lines = [*_casino_fine_print(settings, language), *_chips_and_clocks(settings, language)]
    footer = language.say("The house edge is what the dealer keeps of each bet, on average, against perfect play.")
    return Page(language.say("Fine print"), paragraphs([f"- {line}" for line in lines]), footer)


def _game_page(title: str, bets: str, settings: Settings, language: Language) -> Page:
    listed = [f"- {line}" for line in (*_rules_of(settings.mode, settings, language), bets)]
    edge = language.say("House edge: **{edge}**", edge=edge_words(settings.mode, settings.rules, language))
    return Page(title, paragraphs(listed, [edge]))


def _rules_of(mode: Mode, settings: Settings, language: Language) -> list[str]:
    say = language.say
    match mode:
        case Mode.ENDLESS:
            return [
                say("Any card can come at any time."),
                say("An ace is always 1."),
                say("Hit, stay or set a limit."),
                say("The dealer draws to 17."),
            ]
        case Mode.SIMPLE:
            return [
                say("Cards are the numbers 2 to 11."),
                say("Hit or stay."),
                say("The dealer draws to 17, and wins a tie."),
            ]
    rules, words = settings.rules, rule_words(settings.rules, language)
    if settings.lasting_shoe:
        decks = language.plural("{count} deck, in a lasting shoe.", "{count} decks, in a lasting shoe.", rules.decks)
    else:
        decks = language.plural(
            "{count} deck, shuffled every round.", "{count} decks, shuffled every round.", rules.decks
        )
    listed = ["blackjack_pays", "dealer_hits_soft_17", "double_on", "double_after_split", "surrender"]
    return [decks, *(words[name].sentence for name in (listed if rules.peek else [*listed, "peek"]))]


def _casino_fine_print(settings: Settings, language: Language) -> list[str]:
    if settings.mode is not Mode.CASINO:
        return []
    say, rules, words = language.say, settings.rules, rule_words(settings.rules, language)
    lines = [
        say("Split up to {most} hands. Split aces get one card each.", most=MAX_HANDS),
        words["resplit_aces"].sentence,
        *([words["peek"].sentence] if rules.peek else []),
    ]
    if settings.lasting_shoe:
        lines.append(
            say(
                "The shoe is shuffled once {cards} cards are gone, "
                "or for a bet over {times} times your smallest in it.",
                cards=cut_card(rules.decks),
                times=MAX_BET_SPREAD,
            )
        )
    return lines


def _chips_and_clocks(settings: Settings, language: Language) -> list[str]:
    say = language.say
    lines = [say("You start with {chips}.", chips=terms.chips(in_tenths(settings.starting_chips), settings, language))]
    if settings.daily_chips:
        lines.append(say("You can collect {daily} a day.", daily=language.number(settings.daily_chips)))
    if cap := settings.rounds_per_day:
        lines.append(language.plural("The cap is {count} round a day.", "The cap is {count} rounds a day.", cap))
    solo, turn = terms.duration(settings.solo_seconds, language), terms.duration(settings.turn_seconds, language)
    lines.append(
        say(
            "You have {solo} for a move, or {turn} at a table. "
            "After that, your hand hits on {limit} or under, then stays.",
            solo=solo,
            turn=turn,
            limit=IDLE_LIMIT,
        )
    )
    return lines
