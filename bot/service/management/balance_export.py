"""A server's players as CSV files. They are read a page at a time, so that no other query waits long."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.service.accounts import access
from bot.service.context import Caller, Tx
from bot.service.management import admin
from bot.service.management.balance_file import MOST_BYTES, MOST_ROWS, own_format
from bot.store import balance_export

PLAYERS_A_PAGE = 500
_REQUEST_BYTES = 2**16  # Left for the rest of the message, in case Discord counts it.


class ExportPage(NamedTuple):
    """Some players' rows. The next page begins after the account `last`, which is None at the end."""

    lines: bytes
    players: int
    in_play_tenths: int
    last: int | None


@dataclass(slots=True)
class ExportFile:
    """One CSV file, with a header of its own."""

    content: bytearray
    players: int = 0
    in_play_tenths: int = 0


def read_page(tx: Tx, caller: Caller, after: int, bot_user: int) -> ExportPage:
    """The players after this account. It is refused while balances are being replaced."""
    admin.require_admin(tx, caller)
    access.check_no_season_starting(tx, caller.guild)
    access.check_no_import(tx, caller.guild)
    found = balance_export.page(tx.db, caller.guild, after, PLAYERS_A_PAGE)
    members = [each for each in found if each.user != bot_user]
    last = found[-1].account if len(found) == PLAYERS_A_PAGE else None
    return ExportPage(own_format.lines(members), len(members), sum(each.in_play_tenths for each in members), last)


def add_page(files: list[ExportFile], page: ExportPage, upload_limit: int) -> None:
    """Add it to the last file, or start another if that would be too large to upload or to import."""
    if not page.players:
        return
    room = min(upload_limit, MOST_BYTES) - _REQUEST_BYTES - len(page.lines)
    if not files or len(files[-1].content) > room or files[-1].players + page.players > MOST_ROWS:
        files.append(ExportFile(bytearray(own_format.HEADER)))
    files[-1].content += page.lines
    files[-1].players += page.players
    files[-1].in_play_tenths += page.in_play_tenths
