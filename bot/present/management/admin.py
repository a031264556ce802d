"""What admins see of what they do, and their log."""

from bot.core.chips import in_tenths
from bot.present import markup, terms
from bot.present.language import Language
from bot.present.page import Page, Tone
from bot.service.management.admin import LONGEST_REASON, LogPage, OpenGames
from bot.service.settings import Settings
from bot.store.admin_log import AdminEntry


def _log_line(entry: AdminEntry, language: Language) -> str:
    line = _deed(entry, language)
    if entry.reason.strip():
        return f"{line} {language.say('Reason: {reason}', reason=markup.safe(entry.reason, LONGEST_REASON))}"
    return line


def _deed(entry: AdminEntry, language: Language) -> str:
    say = language.say
    admin, player = terms.name(entry.admin_name, language), terms.name(entry.player_name or "", language)
    match entry.kind:
        case "season":
            return say("{admin} started a new season.", admin=admin)
        case "reset":
            return say("{admin} started {player} afresh.", admin=admin, player=player)
        case "bar":
            return say("{admin} barred {player}.", admin=admin, player=player)
        case "unbar":
            return say("{admin} lifted the bar on {player}.", admin=admin, player=player)
        case "close":
            return say("{admin} closed a channel's shared games.", admin=admin)
        case "import":
            imported = language.plural(
                "{admin} imported {count} balance, of {total} in all.",
                "{admin} imported {count} balances, of {total} in all.",
                entry.amount_tenths,
                admin=admin,
                total=language.chips(entry.balance_tenths),
            )
            if entry.balances_left:
                left = language.number(entry.balances_left)
                return f"{imported} {say('It is still under way, with {left} to go.', left=left)}"
            return f"{imported} {say('It is done.')}"
    amount, after = language.chips(abs(entry.amount_tenths)), language.chips(entry.balance_tenths)
    before = language.chips(entry.balance_tenths - entry.amount_tenths)
    if entry.amount_tenths > 0:
        line = say(
            "{admin} gave {amount} to {player} ({before} → {after}).",
            admin=admin,
            amount=amount,
            player=player,
            before=before,
            after=after,
        )
    else:
        line = say(
            "{admin} took {amount} from {player} ({before} → {after}).",
            admin=admin,
            amount=amount,
            player=player,
            before=before,
            after=after,
        )
    return line


def done_page(entry: AdminEntry, language: Language) -> Page:
    return Page(language.say("Done"), _log_line(entry, language), language.say("Recorded in /blackjack-admin log."))


def log_page(log: LogPage, language: Language) -> Page:
    say = language.say
    lines = [f"{markup.when(entry.at, 'f')} · {_log_line(entry, language)}" for entry in log.entries]
    return Page(
        say("Admin log"),
        "\n".join(lines) or say("No admin has done anything here yet."),
        say("Page {page}", page=log.page + 1),
    )


def close_question(games: OpenGames, language: Language) -> Page:
    say, lines = language.say, []
    if games.table:
        lines.append(say("The table closes. Open hands play themselves, and bets not yet dealt go back."))
    if tournament := games.tournament:
        lines.append(say("The tournament is called off, with no winner."))
        if tournament.buy_in:
            buy_in = terms.chips(in_tenths(tournament.buy_in), tournament.settings, language)
            lines.append(say("Every buy-in of {chips} goes back.", chips=buy_in))
    return Page(say("End this channel's games?"), " ".join([*lines, say("**It cannot be undone.**")]), tone=Tone.LOSS)


def reset_question(name: str | None, settings: Settings, language: Language) -> Page:
    say, chips = language.say, terms.chips(in_tenths(settings.starting_chips), settings, language)
    if name is None:
        title, effect = say("Start a new season?"), say("Everyone goes back to {chips}, with no score.", chips=chips)
        tournaments = say("Any open tournament is called off.")
    else:
        title = say("Start this player afresh?")
        effect = say("{name} goes back to {chips}, with no score.", name=terms.name(name, language), chips=chips)
        tournaments = say("They lose their place in any open tournament.")
    warning = say(
        "Open rounds first play themselves out, and past rounds stay in the history. **It cannot be undone.**"
    )
    return Page(title, f"{effect} {tournaments} {warning}", tone=Tone.LOSS)


def season_begun(settings: Settings, complete: bool, language: Language) -> Page:
    say, chips = language.say, terms.chips(in_tenths(settings.starting_chips), settings, language)
    if complete:
        body = say("Everyone starts with {chips}.", chips=chips)
    else:
        body = say(
            "Everyone is being set to {chips}. That takes a moment, and then play resumes by itself.", chips=chips
        )
    return Page(say("Season {season} has begun", season=settings.season), body)


def player_reset(complete: bool, language: Language) -> Page:
    say = language.say
    if complete:
        return Page(say("Done"), say("That player has started afresh."))
    return Page(
        say("Nearly done"), say("That player has a seat in a shared round, and starts afresh as soon as it ends.")
    )
