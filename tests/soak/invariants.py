"""What must hold after every step. Written against the tables, and apart from the bot's own audit."""

import re

from bot.core import Card
from bot.present.markup import AS_TEXT

_BOOKS = """
    SELECT (SELECT total(chips) FROM accounts) = (SELECT total(chips) FROM ledger)
           AND (SELECT total(staked) FROM accounts) = (SELECT total(staked) FROM ledger),
           (SELECT total(chips + staked) FROM accounts) = (SELECT total(net) FROM seats WHERE tournament IS NULL)
           + (SELECT total(chips) FROM ledger WHERE kind NOT IN ('stake', 'payout', 'prize')),
           NOT EXISTS (SELECT 1 FROM accounts WHERE chips < 0 OR staked < 0),
           NOT EXISTS (SELECT 1 FROM seats t JOIN rounds r ON r.id = t.round
               WHERE (r.finished IS NOT NULL AND t.tournament IS NULL) != (
               SELECT count(*) FROM ledger l WHERE l.round = r.id AND l.account = t.account AND kind = 'payout')),
           NOT EXISTS (SELECT id FROM rounds WHERE finished IS NULL
                       EXCEPT SELECT round FROM sessions WHERE NOT ended
                       EXCEPT SELECT e.round FROM entrants e JOIN sessions s ON s.id = tournament WHERE NOT s.ended
                       EXCEPT SELECT e.round FROM entrants e JOIN cups c ON c.id = tournament WHERE NOT closed),
           NOT EXISTS (SELECT 1 FROM entrants e JOIN tournaments t ON t.id = e.tournament WHERE NOT done AND (
               SELECT iif(kind = 'cup', 20000, 10000) + total(net) != stack + staked OR count(*) > hands
               FROM seats s WHERE s.account = e.account AND s.tournament = t.id)),
           NOT EXISTS (SELECT 1 FROM tournaments t JOIN entrants e ON e.tournament = t.id WHERE kind = 'duel' AND (
               played > 5 OR e.round IN (SELECT round FROM ledger) OR place AND played < 5 AND stack >= 500)),
           NOT EXISTS (SELECT 1 FROM practice_tables p JOIN accounts a ON a.id = p.account
               WHERE a.user IS NULL OR json_extract(sitting, '$.stack_tenths') < 0
               OR (json_extract(sitting, '$.staked_tenths') != 0
                   AND (hand IS NULL OR json_extract(hand, '$.finished') IS NOT NULL))),
           NOT EXISTS (SELECT 1 FROM seats s JOIN cups c ON c.id = s.tournament JOIN rounds r ON r.id = s.round
               WHERE bet != 50 OR (CAST(r.started / 86400 AS INTEGER) + 3) / 7 != week),
           NOT EXISTS (SELECT 1 FROM cups c JOIN entrants e ON e.tournament = c.id JOIN cup_tries t USING (account)
               WHERE closed AND t.cup = c.id AND (
                   EXISTS (SELECT 1 FROM seats s JOIN ungraded USING (round) WHERE s.tournament = c.id)
                   OR place IS NOT iif(disqualified, NULL, 1 + (SELECT count(*) FROM cup_tries o WHERE o.cup = c.id
                       AND (o.status, o.total, -o.cost) > (t.status, t.total, -t.cost)))
                   OR coalesce(place <= 3 AND t.status = 2, 0) != (SELECT count(*) FROM podiums p
                       WHERE (p.guild, kind, number, p.account) = (c.guild, 'cup', week, e.account))))"""
_PROMISES = (
    "the ledger balances",
    "chips are conserved",
    "no balance is negative",
    "each round settles exactly once",
    "every open round has a clock",
    "a stack is the sum of its hands",
    "a duel moves no chips, and has a result only after five rounds",
    "a practice table has a player, and a stake only on an open hand",
    "the cup is played for 50 a hand, within its week",
    "a cup's places go by stack and then by mistakes, and its podium is kept once",
)


def broken_promises(db):
    return [promise for promise, kept in zip(_PROMISES, db.execute(_BOOKS).fetchone(), strict=True) if not kept]


def leaks(db, message):
    """A message that offers moves was drawn while its round was open, so it must not name the hole card."""
    found = []
    if turn := next((each for each in message.buttons if each.startswith("bj:move:")), None):
        sql = "SELECT cards, (SELECT count(*) FROM seats WHERE round = id) FROM rounds WHERE id = ?"
        cards, seats = db.execute(sql, (int(turn.split(":")[2]),)).fetchone()
        others = [Card.parse(each).symbol for each in cards.split()]
        hole = others.pop(2 * seats + 1)
        shown = " ".join(re.findall("`(.*?)`", re.sub(r"(?m)^`\d` ", "", message.text))).replace(AS_TEXT, "").split()
        if hole in shown and hole not in others:
            found.append("no hidden card is shown")
    sql = "SELECT ? IN (SELECT secret FROM rounds WHERE finished IS NULL)"
    if any(db.execute(sql, (bytes.fromhex(each),)).fetchone()[0] for each in re.findall("[0-9a-f]{64}", message.text)):
        found.append("no live secret is shown")
    return found


def practice_faults(db, message):
    """A practice table is private, and an open hand on it does not name the hole card."""
    if not any(each.startswith("bj:practice-") for each in message.buttons):
        return []
    found = [] if message.private else ["no practice table is on a public message"]
    serial = next((int(each.split(":")[2]) for each in message.buttons if each.startswith("bj:practice-move:")), 0)
    sql = "SELECT json_extract(hand, '$.cards') FROM practice_tables WHERE json_extract(hand, '$.id') = ?"
    for (cards,) in db.execute(sql, (serial,)):
        others = [Card.parse(each).symbol for each in cards.split()]
        hole = others.pop(3)
        if hole not in others and hole in " ".join(re.findall("`(.*?)`", message.text)).replace(AS_TEXT, "").split():
            found.append("no hidden card is shown")
    return found


def private_in_public(db, message, asked_in_private):
    """A hand's seed is the interaction that dealt it, so this needs nothing that the bot has stored about privacy."""
    named = (int(each.split(":")[2]) for each in message.buttons if each.startswith(("bj:move:", "bj:review:")))
    dealt_by = db.execute("SELECT seeds FROM rounds WHERE id = ?", (next(named, 0),)).fetchone()
    if dealt_by and dealt_by[0] in asked_in_private and not message.private:
        return ["no private hand is on a public message"]
    return []
