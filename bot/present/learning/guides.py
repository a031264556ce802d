"""Help and the rules, each true for the server that asks."""

from bot.core import Mode
from bot.core.chips import in_tenths
from bot.core.rules import IDLE_LIMIT, INSURANCE_PAYS, MAX_HANDS
from bot.core.shuffling import MAX_BET_SPREAD, cut_card
from bot.present import terms
from bot.present.house_rules import edge_words, rule_words
from bot.present.language import Language
from bot.present.page import Page, paragraphs
from bot.service.settings import Settings


def help_page(settings: Settings, language: Language) -> Page:
    say = language.say
    basics = [
        say("`/blackjack start` deals. **Hit** takes a card and **Stay** stops. `/blackjack score` shows who leads."),
    ]
    aim = [
        say("Get closer to 21 than the dealer, without going over."),
        _values(settings, language),
        _dealer(settings, language),
    ]
    more = [
        say("`start` takes a `bet` and a `mode`."),
        *([say("Free chips: `daily`")] if settings.daily_chips else []),
        say("With friends: `table`, `tournament`, `champions`"),
        say("To learn: `rules`, `chart`, `train`, `challenge`"),
        say("Your play: `stats`, `history`"),
        say("`break` locks you out. `forget` deletes your data."),
    ]
    return Page(say("How to play"), paragraphs(basics, [" ".join(aim)], more), say("Chips are play money."))


def _values(settings: Settings, language: Language) -> str:
    match settings.mode:
        case Mode.CASINO:
            return language.say(
                "J, Q and K count 10, and an ace 1 or 11. "
                "An ace with a ten-card is a **blackjack**, which pays {odds}.",
                odds=settings.rules.blackjack_pays,
            )
        case Mode.ENDLESS:
            return language.say("J, Q and K count 10, and an ace 1.")
        case Mode.SIMPLE:
            return language.say("Cards are the numbers 2 to 11, and the dealer wins a tie.")


def _dealer(settings: Settings, language: Language) -> str:
    if settings.mode.game.soft_aces and settings.rules.dealer_hits_soft_17:
        return language.say("The dealer draws to 17, and hits soft 17.")
    return language.say("The dealer draws to 17.")


def rules_page(settings: Settings, language: Language) -> Page:
    say, rules = language.say, settings.rules
    casino = [
        _shuffling(settings, language),
        *(words.sentence for words in rule_words(rules, language).values()),
    ]
    moves = [
        say("**Double** doubles the bet for exactly one more card."),
        say("**Split** plays a pair as two hands, up to {most}. Split aces get one card each.", most=MAX_HANDS),
        say("**Insurance** is a side bet that the dealer has blackjack, and pays {pays}:1.", pays=INSURANCE_PAYS),
    ]
    games = {
        Mode.CASINO: [" ".join(casino), *moves],
        Mode.ENDLESS: [say("Any card can come at any time, and an ace is always 1. Hit, stay or set a limit.")],
        Mode.SIMPLE: [say("Cards are the numbers 2 to 11. Hit or stay. The dealer wins a tie.")],
    }
    sections = [
        [
            say(
                "**{game}** · house edge **{edge}**",
                game=terms.game(mode, language),
                edge=edge_words(mode, rules, language),
            ),
            *(f"> {line}" for line in lines),
        ]
        for mode, lines in games.items()
    ]
    footer = say("The house edge is what the dealer keeps of each bet, on average, against perfect play.")
    return Page(say("House rules"), paragraphs(*sections, [" ".join(_this_server(settings, language))]), footer)


def _shuffling(settings: Settings, language: Language) -> str:
    if not settings.lasting_shoe:
        return language.say("The shoe is shuffled anew each round, so counting cards is no help.")
    return language.say(
        "The shoe lasts, at a table or through **Deal**, until {cards} cards are gone. It is also shuffled "
        "for a bet over {times} times your smallest in it.",
        cards=cut_card(settings.rules.decks),
        times=MAX_BET_SPREAD,
    )


def _this_server(settings: Settings, language: Language) -> list[str]:
    say, number = language.say, language.number
    sentences = [
        say("The default game here is **{game}**.", game=settings.mode.value),
        say("Bets run from {low} to {high}, or 0.", low=number(settings.min_bet), high=number(settings.max_bet)),
        say("You start with {chips}.", chips=terms.chips(in_tenths(settings.starting_chips), settings, language)),
    ]
    if settings.daily_chips:
        sentences.append(say("You can collect {daily} a day.", daily=number(settings.daily_chips)))
    if settings.rounds_per_day:
        sentences.append(
            language.plural(
                "The cap is {count} round a day.", "The cap is {count} rounds a day.", settings.rounds_per_day
            )
        )
    solo, turn = terms.duration(settings.solo_seconds, language), terms.duration(settings.turn_seconds, language)
    sentences.append(
        say(
            "After {solo} idle ({turn} at a table), a hand hits on {limit} or under and then stays.",
            solo=solo,
            turn=turn,
            limit=IDLE_LIMIT,
        )
    )
    return sentences
