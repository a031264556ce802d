"""Each player's practice table. Its hand is kept here and not in `rounds`, so no score, record or export can see it."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from bot.core import Card, Mode, Move, Rules
from bot.core.cards import parse_cards
from bot.core.decisions import Actor, Decision
from bot.core.shoe import ShoeSpec
from bot.store import Db
from bot.store.accounts import Account
from bot.store.rounds import LastingShoe, RoundRow, SeatRow, Shuffle


class Terms(NamedTuple):
    """The game that a player has chosen. `depth` is the percentage of the shoe that is dealt before a shuffle."""

    rules: Rules
    depth: int
    chosen_at: float


@dataclass(slots=True, kw_only=True)
class Sitting:
    """How a practice table stands. `serial` is on its buttons, and is new with each hand."""

    serial: int
    revision: int = 0
    bet: int
    stack_tenths: int
    staked_tenths: int = 0
    decisions: int = 0
    right: int = 0
    hands_until_count: int
    count_choices: list[int] = field(default_factory=list)  # While the player is being asked for the count.


@dataclass(slots=True)
class PracticeTable:
    """A player's terms, their sitting, and its latest hand."""

    account: Account
    terms: Terms
    sitting: Sitting
    hand: RoundRow | None = None


def load(db: Db, account: Account) -> PracticeTable | None:
    sql = "SELECT rules, depth, chosen_at, sitting, hand FROM practice_tables WHERE account = ?"
    if (row := db.execute(sql, (account.id,)).fetchone()) is None:
        return None
    hand = _decode_hand(json.loads(row[4]), account) if row[4] else None
    return PracticeTable(account, _decode_terms(row), Sitting(**json.loads(row[3])), hand)


def save(db: Db, table: PracticeTable) -> None:
    sql = """INSERT INTO practice_tables VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (account) DO UPDATE SET
             rules = excluded.rules, depth = excluded.depth, chosen_at = excluded.chosen_at,
             sitting = excluded.sitting, hand = excluded.hand"""
    rules, depth, chosen_at = table.terms
    sitting, hand = json.dumps(asdict(table.sitting)), table.hand and json.dumps(_encode_hand(table.hand))
    db.execute(sql, (table.account.id, json.dumps(rules.to_json()), depth, chosen_at, sitting, hand))


def latest_terms(db: Db, user: int) -> Terms | None:
    """What this user chose last, in whichever server."""
    sql = """SELECT rules, depth, chosen_at FROM accounts a JOIN practice_tables p ON p.account = a.id
             WHERE a."user" = ? AND chosen_at > 0 ORDER BY chosen_at DESC LIMIT 1"""
    row = db.execute(sql, (user,)).fetchone()
    return _decode_terms(row) if row else None


def _decode_terms(row: Any) -> Terms:
    return Terms(Rules.from_json(json.loads(row[0])), row[1], row[2])


def _encode_hand(hand: RoundRow) -> dict[str, Any]:
    return {
        "id": hand.id,
        "rules": hand.rules.to_json(),
        "secret": hand.shoe.secret.hex(),
        "gone": None if hand.gone is None else " ".join(map(str, hand.gone)),
        "shuffle": hand.lasting and hand.lasting.shuffle,
        "bet": hand.seats[0].bet,
        "hinted": hand.seats[0].hinted,
        "cards": " ".join(map(str, hand.cards)),
        "decisions": [(each.move, each.actor, each.short) for each in hand.decisions],
        "story_start": hand.story_start,
        "started": hand.started,
        "finished": hand.finished,
    }


def _decode_hand(stored: dict[str, Any], account: Account) -> RoundRow:
    rules, gone, shuffle = Rules.from_json(stored["rules"]), stored["gone"], stored["shuffle"]
    return RoundRow(
        id=stored["id"],
        guild=account.guild,
        channel=None,
        table_id=None,
        rules=rules,
        shoe=ShoeSpec(bytes.fromhex(stored["secret"]), (str(stored["id"]),), Mode.CASINO, rules.decks, _cards(gone)),
        lasting=None if gone is None else LastingShoe(None, {}, Shuffle(shuffle) if shuffle else None),
        started=stored["started"],
        seats=[SeatRow(account, stored["bet"], hinted=stored["hinted"], private=True)],
        cards=_cards(stored["cards"]),
        decisions=[Decision(0, Move(move), Actor(actor), short) for move, actor, short in stored["decisions"]],
        story_start=stored["story_start"],
        finished=stored["finished"],
    )


def _cards(text: str | None) -> tuple[Card, ...]:
    return parse_cards(text or "")
