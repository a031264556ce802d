"""The admin log: for each entry, who or what changed and how, and under that who did it, when and why."""

from bot.present import markup, terms
from bot.present.language import Language
from bot.present.management.setting_names import change_lines
from bot.present.page import Page
from bot.service.management.admin import LONGEST_REASON, LogPage
from bot.store.admin_log import AdminEntry


def log_label(language: Language) -> str:
    return language.say("Admin log")


def log_page(log: LogPage, language: Language) -> Page:
    entries = [f"{_deed(entry, language)}\n{_byline(entry, language)}" for entry in log.entries]
    return Page(
        log_label(language),
        "\n".join(entries) or language.say("No admin has done anything here yet."),
        language.say("Page {page}", page=log.page + 1) if log.page or log.more else "",
    )


def _byline(entry: AdminEntry, language: Language) -> str:
    admin = terms.plain_name(entry.admin_name, language, 20)
    lines = [f"{admin} · {markup.when(entry.at)}", markup.safe(entry.reason, LONGEST_REASON)]
    return "\n".join(markup.DETAIL + line for line in lines if line)


def _deed(entry: AdminEntry, language: Language) -> str:
    say, player = language.say, terms.name(entry.player_name or "", language, 20)
    match entry.kind:
        case "chips":
            before, after = entry.balance_tenths - entry.amount_tenths, entry.balance_tenths
            change = language.chips(entry.amount_tenths, signed=True)
            return f"{player} {language.chips(before)} → {language.chips(after)} ({change})"
        case "settings":
            return "\n".join(change_lines(entry.changes, language))
        case "reset":
            return say("{player} started afresh", player=player)
        case "bar":
            return say("{player} was barred", player=player)
        case "unbar":
            return say("{player} may play again", player=player)
        case "season":
            return say("**A new season** began")
        case "close":
            return say("**A channel's games** were closed")
        case "import":
            return _import(entry, language)


def _import(entry: AdminEntry, language: Language) -> str:
    size = language.plural(
        "{count} balance, {total} in all",
        "{count} balances, {total} in all",
        entry.amount_tenths,
        total=language.chips(entry.balance_tenths),
    )
    if entry.balances_left:
        left = language.number(entry.balances_left)
        return language.say("**Import under way**, {left} to go: {size}", left=left, size=size)
    return language.say("**Import done:** {size}", size=size)
