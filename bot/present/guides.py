"""Help, the rules, and the short notices for players."""

from bot.coach.edge import house_edge
from bot.core import Mode, Rules
from bot.present import words
from bot.present.page import Page, Tone, paragraphs
from bot.service.players import Daily
from bot.service.privacy import REMEMBERED_DAYS
from bot.service.settings import Settings

HELP = Page(
    "How to play blackjack",
    paragraphs(
        [
            "Get closer to 21 than the dealer without going over. J, Q and K count 10. An ace counts 11, or 1 if 11 "
            "would bust you. The dealer hits on 16 or under and stays on 17 or over."
        ],
        [
            "**Hit** takes a card. **Stay** keeps what you have.",
            "**Double** doubles the bet for exactly one more card.",
            "**Split** plays a pair as two hands, with a bet on each.",
            "**Surrender** gives up the hand for half the bet.",
            "**Insurance** is a side bet that the dealer has blackjack.",
            "**Hint** tells you the best move, privately.",
        ],
        [
            "`/blackjack start` deals you a hand. Bet `100`, `2.5k`, `half`, `all`, or `0` for the score alone. "
            "With a `limit`, the hand hits up to that total by itself.",
            "`/blackjack table` opens a table for up to seven.",
            "`/blackjack daily` collects the day's free chips.",
            "`/blackjack score` and `stats` show how you are doing.",
            "`/blackjack history` reviews your rounds and proves each deal.",
            "`/blackjack rules` has the three games and the house edge.",
            "`/blackjack break` locks you out for a while, and `forget` deletes your data.",
        ],
    ),
    "Chips are play money. They cannot be bought, sold or cashed out.",
)

FORGET_QUESTION = Page(
    "Delete your data?",
    paragraphs(
        [
            "This deletes your id, name, chips and scores, in every server. Your past rounds stay in the books with "
            "nothing that names you. Open hands are first played out by the idle rule. **It cannot be undone.**"
        ],
        [
            f"For {REMEMBERED_DAYS} days the bot keeps only a keyed hash of your id. In that time you get no new "
            "starting chips, and a break or the day's limits still hold."
        ],
    ),
    tone=Tone.LOSS,
)
BREAK_CHOICE = Page("Take a break", "How long for? You will be asked to confirm.")
CANCELLED = Page("Cancelled", "Nothing was changed.", tone=Tone.EVEN)


def edge_words(mode: Mode, rules: Rules) -> str:
    edge = house_edge(mode, rules)
    return f"{edge:.2%}" + (" (favours the player)" if edge < 0 else "")


def rules_page(settings: Settings) -> Page:
    rules = settings.rules
    casino = [
        f"**Casino** · house edge **{edge_words(Mode.CASINO, rules)}**",
        f"{words.counted(rules.decks, 'deck')}, shuffled anew each round, so counting cards is no help. "
        f"Blackjack pays {rules.blackjack_pays}. The dealer peeks for blackjack, and "
        f"{'hits' if rules.dealer_hits_soft_17 else 'stays on'} soft 17. A tie returns your bet.",
        f"Double on any two cards{', also' if rules.double_after_split else ', but not'} after a split. "
        "Split to four hands; split aces get one card each. "
        f"{'Surrender returns half the bet' if rules.surrender else 'No surrender'}. Insurance pays 2:1.",
    ]
    endless = [
        f"**Endless** · house edge **{edge_words(Mode.ENDLESS, rules)}**",
        "Any card can come at any time, and an ace is always 1. Hit, stay or set a limit. A tie returns your bet.",
    ]
    simple = [
        f"**Simple** · house edge **{edge_words(Mode.SIMPLE, rules)}**",
        "Cards are the numbers 2 to 11. Hit or stay. The dealer wins a tie.",
    ]
    here = [
        f"The default game here is **{settings.mode}**. Bets run from {settings.min_bet:,} to "
        f"{settings.max_bet:,}, or 0. "
        f"You start with {words.chips(settings.starting_chips * 10, settings)}, "
        f"and can collect {settings.daily_chips:,} a day."
        + (f" The cap is {words.counted(settings.rounds_per_day, 'round')} a day." if settings.rounds_per_day else ""),
        f"After {words.duration(settings.solo_seconds)} idle ({words.duration(settings.turn_seconds)} at a table), "
        "a hand hits on 11 or under and then stays.",
    ]
    games = ([heading, *(f"> {line}" for line in lines)] for heading, *lines in (casino, endless, simple))
    footer = "The house edge is what the dealer keeps of each bet, on average, against perfect play."
    return Page("House rules", paragraphs(*games, here), footer)


def daily_page(daily: Daily) -> Page:
    settings = daily.wallet.settings
    body = (
        f"You collected **{words.chips(settings.daily_chips * 10, settings)}**, and now have "
        f"**{words.chips(daily.wallet.chips_tenths, settings)}**.\nThere are more {words.when(daily.next_at)}."
    )
    return Page("Daily bonus", body, tone=Tone.WIN)


def break_question(length: str) -> Page:
    body = (
        f"You will not be able to play for a {length}, in any server, even for 0. Open hands are first played out by "
        "the idle rule. **Nobody can lift a break early:** not you, and not an admin."
    )
    return Page(f"Take a break for a {length}?", body, tone=Tone.LOSS)


def break_begun(until: float) -> Page:
    return Page("Your break has begun", f"It ends {words.when(until, 'f')}. Your chips and scores will be waiting.")


def forgotten(complete: bool) -> Page:
    if complete:
        return Page("Your data is deleted", f"A keyed hash of your id is all that remains, for {REMEMBERED_DAYS} days.")
    return Page("Nearly done", "You have a seat in a shared round. The rest of your data goes as soon as it ends.")
