"""Importing balances: the preview and the outcome."""

from collections.abc import Iterator

from bot.present import markup, terms
from bot.present.language import Language
from bot.present.page import Page, Tone, paragraphs
from bot.service.management.balance_file import Caveats
from bot.service.management.balance_import import Confirmed, Preview


def preview_page(preview: Preview, language: Language) -> Page:
    """The first few members, each with their chips before and after, and then the whole file."""
    say, file, rows = language.say, preview.file, []
    for balance, held in preview.first:
        before = say("new") if held is None else language.chips(held)
        name = balance.name or say("Member …{digits}", digits=str(balance.user)[-4:])
        rows.append(f"{terms.name(name, language, 16)} {before} → {language.chips(balance.chips_tenths)}")
    if more := file.count - len(rows):
        rows.append(language.plural("…and {count} more player", "…and {count} more players", more))
    total = terms.chips(file.total_tenths, preview.settings, language)
    if column := markup.safe(file.amount_column):
        summary = say("**{chips}** in all, from “{column}”.", chips=total, column=column)
    else:
        summary = say("**{chips}** in all.", chips=total)
    caveats = [f"⚠️ {line}" for line in _caveat_lines(file.caveats, language)]
    if file.divisor > 1:
        caveats.insert(0, say("Each is divided by {divisor}.", divisor=language.number(file.divisor)))
    if better := preview.better_divisor:
        advice = say(
            "These are far above this server's starting chips. To scale them down, import again with {option}.",
            option=f"`divide_by:{better}`",
        )
        caveats.append(f"⚠️ {advice}")
    return Page(
        language.plural("Import {count} balance?", "Import {count} balances?", file.count),
        paragraphs(rows, [summary, *caveats], [say("**It cannot be undone.**")]),
        say("Bets not yet dealt go back first."),
        Tone.LOSS,
    )


def _caveat_lines(caveats: Caveats, language: Language) -> Iterator[str]:
    plural = language.plural
    if caveats.missing_pages:
        yield plural(
            "**{count} page is missing** from this file.",
            "**{count} pages are missing** from this file.",
            caveats.missing_pages,
        )
    if caveats.from_other_server:
        yield language.say("**This file is from another server.**")
    if caveats.debts:
        yield plural("{count} debt becomes 0.", "{count} debts become 0.", caveats.debts)
    if caveats.capped:
        yield plural(
            "{count} balance is capped at {most}.",
            "{count} balances are capped at {most}.",
            caveats.capped,
            most=language.number(caveats.cap),
        )
    if caveats.rounded:
        yield plural(
            "{count} balance is rounded to one decimal.",
            "{count} balances are rounded to one decimal.",
            caveats.rounded,
        )


def confirmed_page(confirmed: Confirmed, language: Language) -> Page:
    say, count = language.say, confirmed.balances
    if confirmed.complete:
        title = language.plural("{count} balance imported", "{count} balances imported", count)
        return Page(title, say("Done. They count as nobody's winnings."))
    title = language.plural("Importing {count} balance…", "Importing {count} balances…", count)
    return Page(title, say("Play goes on meanwhile. `/blackjack-admin log` says how it stands, even after a restart."))
