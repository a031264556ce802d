"""The words and the file names that go with an export."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.present.language import Language
from bot.present.page import Attachment, Page, paragraphs
from bot.service.management.balance_export import ExportFile


def export_message(files: Sequence[ExportFile], index: int, now: float, language: Language) -> tuple[Page, Attachment]:
    """The message that carries one of the files."""
    say, file = language.say, files[index]
    name, lines = f"blackjack-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}", []
    if len(files) > 1:
        name += f"-part-{index + 1}"
        lines.append(say("File {number} of {count}.", number=index + 1, count=len(files)))
    lines.append(say("`/blackjack-admin import` reads it back."))
    if file.in_play_tenths:
        in_play = language.chips(file.in_play_tenths)
        lines.append(
            say("Stakes in games under way ({amount}) are listed apart, and are not imported.", amount=in_play)
        )
    title = language.plural("{count} player exported", "{count} players exported", file.players)
    refused = say("Discord refused the file. Give me Attach Files in this channel, or try in another.")
    return Page(title, paragraphs(lines)), Attachment(f"{name}.csv", bytes(file.content), refused)


def nobody_page(language: Language) -> Page:
    return Page(language.say("Nothing to export"), language.say("Nobody has any chips here yet."))
