"""What Discord shows beside each slash command and option. Their names stay English, so that the docs hold."""

from bot.present.language import Language


def descriptions(language: Language) -> dict[str, str]:
    """By command, or by `command.option`."""
    say = language.say
    return {
        "blackjack": say("Play blackjack against the dealer."),
        "start": say("Deal yourself a hand, or bring back the one you have open."),
        "start.bet": say("100, 2.5k, half or all; 0 plays for the score alone"),
        "start.mode": say("casino has every move; endless and simple are hit or stay"),
        "start.limit": say("Play by itself: hit while the total is this or under"),
        "start.private": say("Play where only you can see it"),
        "start.seed": say("Your own number for this deal, chosen after you have seen its hash"),
        "chart": say("Show basic strategy for this server's rules, or a casino's."),
        "chart.preset": say("A casino's rules; this server's if left out"),
        "train": say("Practise with quick questions. No chips are involved."),
        "train.topic": say("What to practise; your own mistakes if left out"),
        "table": say("Open this channel's table for up to seven, or bring it back."),
        "tournament": say("Open a tournament for up to 100 in this channel, or bring it back."),
        "tournament.hands": say("How many hands each plays; 10 if left out"),
        "tournament.minutes": say("How long everyone has; 10 if left out"),
        "tournament.buy_in": say("Chips that each pays into the prize pool; needs Manage Server"),
        "challenge": say("Try today's ten decisions, the same for everyone here."),
        "champions": say("Show the winners of past weeks, seasons and tournaments."),
        "score": say("Show the leaderboard, the dealer's running total and your place."),
        "score.by": say("What to rank by"),
        "score.period": say("Which rounds count; days and weeks turn at 00:00 UTC"),
        "stats": say("Show chips, record, streaks, accuracy and luck."),
        "stats.player": say("Whose stats; yours if left out"),
        "daily": say("Collect today's free chips."),
        "history": say("Review your recent rounds, and check that each deal was fair."),
        "rules": say("Show this server's rules and house edge."),
        "help": say("Learn how to play."),
        "break": say("Lock yourself out for a while, in every server."),
        "break.length": say("How long for"),
        "forget": say("Delete your data, in every server."),
        "blackjack-admin": say("Run this server's casino."),
        "settings": say("Open the panel for house rules, bets, clocks and who may play."),
        "chips": say("Give or take chips."),
        "chips.player": say("Who"),
        "chips.amount": say("Whole chips; a negative number takes them"),
        "chips.reason": say("Why, for the log"),
        "bar": say("Keep a member out of play and off the boards."),
        "unbar": say("Let a barred member play again."),
        "close": say("End this channel's table and tournament."),
        "import": say("Set balances from a file, after a preview."),
        "import.file": say("A CSV or JSON file of user ids and balances"),
        "log": say("Read what admins have done, and why."),
        "reset": say("Start a new season, or start one player afresh."),
        "reset.player": say("Start only this player afresh"),
    }
