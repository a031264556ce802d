"""Importing balances: the preview, the outcome, and what is wrong with a file."""

from collections.abc import Iterator

from bot.present import markup, terms
from bot.present.language import Language
from bot.present.page import Page, Tone, paragraphs, sentences
from bot.service.management.balance_file import MOST_BYTES, MOST_ROWS, BadFile, Caveats, Problem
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


def bad_file_text(bad: BadFile, language: Language) -> str:
    return sentences(language.say("Nothing was imported."), _cause(bad, language))


def _cause(bad: BadFile, language: Language) -> str:
    say, row, cell = language.say, bad.row, markup.safe(bad.cell, 40)
    match bad.problem:
        case Problem.TOO_BIG:
            return say("The file is over {most} MB. Split it, or drop its other columns.", most=MOST_BYTES // 2**20)
        case Problem.TOO_MANY_ROWS:
            return say("The file has more than {most} rows. Split it.", most=language.number(MOST_ROWS))
        case Problem.TOO_MUCH_ELSE:
            return say("The file holds too much besides balances. Split it, or keep only ids, amounts and names.")
        case Problem.REPEATED_COLUMN:
            return say("Two columns or keys are named “{cell}”. Rename or remove one of them.", cell=cell)
        case Problem.OTHER_SERVERS:
            return say(
                "The file has the banks of several servers, and none is this one's. Keep only the one to import."
            )
        case Problem.WORKBOOK:
            return say("That is a workbook. Save it as CSV, and attach that.")
        case Problem.BAD_JSON:
            return say("The JSON cannot be read at line {row}. Export it again.", row=row)
        case Problem.BAD_CSV:
            return say("Row {row} cannot be read as CSV. Check it for a quote that is not closed.", row=row)
        case Problem.NO_HEADER:
            needs = say("The file needs a header or keys such as `user_id` and `chips`, `balance` or `total`.")
            if not bad.columns:
                return needs
            columns = ", ".join(markup.safe(each, 24) for each in bad.columns)
            return sentences(say("I found these columns: {columns}.", columns=columns), needs)
        case Problem.NO_ROWS:
            return say("The file holds no balances.")
        case Problem.EXTRA_CELLS:
            return say("Row {row} seems to have an amount that spans two cells. Write it with no separators.", row=row)
        case Problem.MAYBE_SPLIT_AMOUNT:
            return say(
                "Row {row}: “{cell}” could be one amount or two cells. Write amounts with no separators, "
                "and make them the last column.",
                row=row,
                cell=cell,
            )
        case Problem.BAD_ID:
            return say("Row {row}: “{cell}” is not a Discord id, which has 17 to 19 digits.", row=row, cell=cell)
        case Problem.BOTS_OWN_ID:
            return say("Row {row}: “{cell}” is this bot's own id. Remove that row.", row=row, cell=cell)
        case Problem.ROUNDED_ID:
            return say(
                "Row {row}: a spreadsheet has rounded the id “{cell}”, since it keeps only 15 digits. Start again "
                "from the original file, and open the column of ids as text.",
                row=row,
                cell=cell,
            )
        case Problem.SHORT_ID:
            return say(
                "Row {row}: “{cell}” is too short for a Discord id, and another column seems to hold them. "
                "Name that column `user_id`.",
                row=row,
                cell=cell,
            )
        case Problem.REPEATED_ID:
            return say(
                "Row {row}: the id “{cell}” is repeated from row {earlier}. Keep one of them.",
                row=row,
                cell=cell,
                earlier=bad.earlier_row,
            )
        case Problem.BAD_AMOUNT:
            return say("Row {row}: “{cell}” is not an amount. Give a number, like 1500.", row=row, cell=cell)
        case Problem.AMBIGUOUS_AMOUNT:
            return say(
                "Row {row}: the amount “{cell}” is ambiguous, since its mark could be for thousands or for decimals. "
                "Write amounts with no thousands separator.",
                row=row,
                cell=cell,
            )
