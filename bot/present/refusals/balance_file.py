"""What is wrong with a file of balances, and how to mend it."""

from bot.present import markup
from bot.present.language import Language
from bot.present.page import sentences
from bot.service.management.balance_file import MOST_BYTES, MOST_ROWS, BadFile, Problem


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
