"""Finding the members in another bot's JSON, which has one of these shapes.

A list:            [{"user_id": ID, "total": 5}]                              UnbelievaBoat's API
Pages of a list:   {"balances": [...], "users": [...], "total_pages": 3}      its public leaderboard
                   {"users": [...], "total_pages": 3}                         its API, by pages
Members by id:     {ID: 5}                                                    Red's `bankbackup`
                   {ID: {"wallet": 2, "bank": 3}}                             mainbank.json
Servers by id:     {SERVER: {ID: {"balance": 5}}}                             Red 2
Red 3's settings:  {"384734293238749": {"MEMBER": {SERVER: {...}}, "USER": {ID: {...}}}}
"""

import json
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from bot.service.management.balance_file.json_values import documents, value_of, written_keys
from bot.service.management.balance_file.problems import BadFile, Problem
from bot.service.management.balance_file.rows import (
    AMOUNT_HEADERS,
    ID_HEADERS,
    NAME_HEADERS,
    Row,
    Sheet,
    columns_named,
    no_header,
    only_column,
)

_RED_BANK = "384734293238749"  # The identifier under which Red stores its bank.
_PURSES = (("wallet", "cash"), ("bank",))

_Object = dict[str, Any]


def read_json(text: str, guild: int) -> Sheet:
    """The rows of a file in any of the shapes. From a file of several servers, those of `guild`."""
    parsed = documents(text)
    items = [item for document in parsed for item in (document if isinstance(document, list) else [document])]
    if not any(items):
        raise BadFile(Problem.NO_ROWS)
    if all(map(_is_page, items)):
        return _from_pages(items)
    if len(parsed) == 1 and isinstance(parsed[0], dict) and not columns_named(parsed[0], ID_HEADERS):
        return _from_bank(parsed[0], guild)
    return _from_list(items, {})


def _is_page(item: object) -> bool:
    return isinstance(item, dict) and any(isinstance(item.get(key), list) for key in ("balances", "users"))


def _from_pages(pages: list[_Object]) -> Sheet:
    entries: list[Any] = []
    names: dict[str, str] = {}
    for page in pages:
        users = _list(page, "users")
        entries += _list(page, "balances") if "balances" in page else users
        names |= {_text(user.get("id")): _name(user) for user in users if isinstance(user, dict)}
    total = max(_count(page.get("total_pages", page.get("totalPages"))) for page in pages)
    present = len({_count(page.get("page")) or -position for position, page in enumerate(pages)})
    return _from_list(entries, names)._replace(missing_pages=max(total - present, 0))


def _list(page: _Object, key: str) -> list[Any]:
    return found if isinstance(found := value_of(page, key), list) else []


def _from_list(entries: list[Any], names: Mapping[str, str]) -> Sheet:
    if not entries:
        raise BadFile(Problem.NO_ROWS)
    first = entries[0] if isinstance(entries[0], dict) else {}
    id_key, amount_keys = only_column(first, ID_HEADERS), _amount_keys(first)
    if id_key is None or not amount_keys:
        raise no_header(first)

    def rows() -> Iterator[Row]:
        for number, entry in enumerate(entries, 1):
            fields = entry if isinstance(entry, dict) else {}
            user = _text(value_of(fields, id_key))
            yield Row(number, user, _amounts(fields, amount_keys), _name(fields) or names.get(user, ""))

    return Sheet(rows(), " + ".join(amount_keys))


def _from_bank(bank: _Object, guild: int) -> Sheet:
    if isinstance(settings := value_of(bank, _RED_BANK), dict):
        is_global = isinstance(shared := settings.get("GLOBAL"), dict) and shared.get("is_global")
        bank = section if isinstance(section := value_of(settings, "USER" if is_global else "MEMBER"), dict) else {}
    if isinstance(ours := value_of(bank, str(guild)), dict):
        return _from_members(ours)
    servers = [key for key in written_keys(bank) if _holds_members(bank[key])]
    if not servers:
        return _from_members(bank)
    if len(servers) > 1 or any(bank[key] for key in bank if key.isdecimal() and key != servers[0]):
        raise BadFile(Problem.OTHER_SERVERS)
    return _from_members(bank[servers[0]])._replace(from_other_server=servers[0].isdecimal())


def _holds_members(value: object) -> bool:
    return isinstance(value, dict) and bool(value) and all(map(str.isdecimal, value))


def _from_members(members: _Object) -> Sheet:
    if not members:
        raise BadFile(Problem.NO_ROWS)
    if not any(map(str.isdecimal, members)):
        raise no_header(members)
    # A bot may store a member's wallet or bank only once they have one, so every member's keys count.
    keys = dict.fromkeys(key for fields in members.values() if isinstance(fields, dict) for key in fields)
    amount_keys = _amount_keys(keys)
    if keys and not amount_keys:
        raise no_header(keys)

    def rows() -> Iterator[Row]:
        for number, user in enumerate(written_keys(members), 1):
            if isinstance(fields := members[user], dict):
                yield Row(number, user, _amounts(fields, amount_keys), _name(fields))
            else:
                yield Row(number, user, (_amount(fields),), "")

    return Sheet(rows(), " + ".join(amount_keys))


def _amount_keys(fields: _Object) -> list[str]:
    """The key of the whole balance, or else those of its parts."""
    if whole := only_column(fields, AMOUNT_HEADERS):
        return [whole]
    return [key for headers in _PURSES if (key := only_column(fields, headers))]


def _amounts(fields: _Object, keys: list[str]) -> tuple[str | Decimal, ...]:
    return tuple(_amount(value_of(fields, key)) for key in keys if key in fields) or ("",)


def _amount(value: object) -> str | Decimal:
    return Decimal(repr(value)) if type(value) in (int, float) else _text(value)


def _name(fields: _Object) -> str:
    named = {key: value for key, value in fields.items() if isinstance(value, str) and value}
    return next((named[key] for key in columns_named(named, NAME_HEADERS)), "")


def _text(value: object) -> str:
    if isinstance(value, dict | list):
        return "…"
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


def _count(value: object) -> int:
    """A page's number, or 0 if it has none."""
    text = _text(value).removesuffix(".0")
    return int(text) if text.isdecimal() and len(text) < 10 else 0
