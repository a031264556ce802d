"""The drill that each player is in, stored as JSON."""

from bot.store import Db


def load(db: Db, account: int) -> str | None:
    row = db.execute("SELECT json FROM drills WHERE account = ?", (account,)).fetchone()
    return str(row[0]) if row else None


def save(db: Db, account: int, json: str) -> None:
    db.execute(
        "INSERT INTO drills VALUES (?, ?) ON CONFLICT (account) DO UPDATE SET json = excluded.json", (account, json)
    )
