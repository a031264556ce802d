"""The three pages of help: how to play, the moves, and the other commands. Each is true for the server that asks."""

from bot.core import Mode
from bot.core.rules import INSURANCE_PAYS
from bot.present.language import Language
from bot.present.page import Page, paragraphs, sentences
from bot.service.settings import Settings


def basics_page(settings: Settings, language: Language) -> Page:
    say = language.say
    first = [
        say("`/blackjack start` deals a hand."),
        say("**Hit** takes a card. **Stay** stops."),
        say("`/blackjack score` shows who leads."),
    ]
    aim = [say("Get closer to 21 than the dealer, without going over."), _card_values(settings, language)]
    return Page(say("How to play"), paragraphs(first, [sentences(*aim)]), say("Chips are play money."))


def moves_page(settings: Settings, language: Language) -> Page:
    say, game = language.say, settings.mode.game
    moves, notes = [say("**Hit** takes a card. **Stay** stops.")], []
    if game.asks_limit:
        moves.append(say("**Set limit** hits for you until your total is over a number that you choose."))
    if settings.mode is Mode.CASINO:
        moves.append(say("**Double** doubles your bet, for one last card."))
        moves.append(say("**Split** plays a pair as two hands, with a bet on each."))
        if settings.rules.offers_surrender:
            moves.append(say("**Surrender** gives up for half your bet."))
        moves.append(say("**Insurance** bets on a dealer blackjack, and pays {pays}:1.", pays=INSURANCE_PAYS))
        notes.append(say("A **soft** hand has an ace counting 11, so one card cannot bust it."))
    return Page(say("The moves"), paragraphs(moves, notes), say("Not sure? Press Hint.") if settings.hints else "")


def commands_page(settings: Settings, language: Language) -> Page:
    """Every player's command that the first page does not name."""
    say = language.say
    groups = {
        say("With friends"): ["table", "duel", "tournament", "cup", "champions"],
        say("Get better"): ["rules", "chart", "practice", "train", "challenge"],
        say("Your chips and hands"): [*(["daily"] if settings.daily_chips else []), "stats", "history"],
    }
    listed = [[f"**{title}**", " ".join(f"`/blackjack {name}`" for name in names)] for title, names in groups.items()]
    leaving = [say("`/blackjack break` locks you out for a while."), say("`/blackjack forget` deletes your data.")]
    return Page(say("More to do"), paragraphs(*listed, leaving))


def _card_values(settings: Settings, language: Language) -> str:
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
