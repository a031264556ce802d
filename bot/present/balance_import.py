"""Importing balances: the preview, the outcome, and what is wrong with a file."""

from bot.core.chips import MAX_CHIPS
from bot.present import markup, terms
from bot.present.language import Language
from bot.present.page import Page, Tone, paragraphs
from bot.service.balance_file import MOST_BYTES, MOST_ROWS, BadFile, Problem
from bot.service.balance_import import Confirmed, Preview


def preview_page(preview: Preview, language: Language) -> Page:
    say, file = language.say, preview.file
    summary = language.plural(
        "This sets **{count} balance** from the column “{column}”, to **{chips}** in all.",
        "This sets **{count} balances** from the column “{column}”, to **{chips}** in all.",
        file.count,
        column=markup.safe(file.amount_column),
        chips=terms.chips(file.total_tenths, preview.settings, language),
    )
    rows = []
    for balance, held in preview.first:
        before = say("new") if held is None else language.chips(held)
        name = f" {terms.name(balance.name, language, 16)}" if balance.name else ""
        rows.append(f"`{balance.user}`{name} · {before} → **{language.chips(balance.chips_tenths)}**")
    if more := file.count - len(rows):
        rows.append(language.plural("…and {count} more player", "…and {count} more players", more))
    warning = say("Scores, stakes and everyone else's chips stay as they are. **It cannot be undone.**")
    return Page(say("Import these balances?"), paragraphs([summary], rows, [warning]), tone=Tone.LOSS)


def confirmed_page(confirmed: Confirmed, language: Language) -> Page:
    if confirmed.complete:
        body = language.plural("{count} balance has been set.", "{count} balances have been set.", confirmed.balances)
        return Page(language.say("Done"), body, language.say("Recorded in /blackjack-admin log."))
    body = language.plural(
        "{count} balance is being set. This message will say when that is done.",
        "{count} balances are being set. This message will say when that is done.",
        confirmed.balances,
    )
    return Page(language.say("Importing"), body, language.say("Recorded in /blackjack-admin log."))


def bad_file_text(bad: BadFile, language: Language) -> str:
    return f"{language.say('Nothing was imported.')} {_cause(bad, language)}"


def _cause(bad: BadFile, language: Language) -> str:
    say, row, cell = language.say, bad.row, markup.safe(bad.cell, 40)
    match bad.problem:
        case Problem.TOO_BIG:
            return say("The file is over {most} MB. Split it, or drop its other columns.", most=MOST_BYTES // 2**20)
        case Problem.TOO_MANY_ROWS:
            return say("The file has more than {most} rows. Split it.", most=language.number(MOST_ROWS))
        case Problem.WORKBOOK:
            return say("That is a workbook. Save it as CSV, and attach that.")
        case Problem.BAD_JSON:
            return say("The JSON cannot be read at line {row}. Export it again.", row=row)
        case Problem.BAD_CSV:
            return say("Row {row} cannot be read as CSV. Check it for a quote that is not closed.", row=row)
        case Problem.NO_HEADER:
            return say("The file needs a header or keys such as `user_id` and `chips`, `balance` or `total`.")
        case Problem.NO_ROWS:
            return say("The file holds no balances.")
        case Problem.EXTRA_CELLS:
            return say("Row {row} seems to have an amount that spans two cells. Write it with no separators.", row=row)
        case Problem.BAD_ID:
            return say("Row {row}: “{cell}” is not a Discord id. Give each member's id in digits.", row=row, cell=cell)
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
            return say(
                "Row {row}: “{cell}” is not an amount. Give 0 to {most}, with one decimal at most.",
                row=row,
                cell=cell,
                most=language.number(MAX_CHIPS),
            )
        case Problem.AMBIGUOUS_AMOUNT:
            return say(
                "Row {row}: the amount “{cell}” is ambiguous, since its mark could be for thousands or for decimals. "
                "Write amounts with no thousands separator.",
                row=row,
                cell=cell,
            )
