"""Each player's rarest public hand of a week. If they are forgotten or barred, the recap takes the next best."""

from bot.core.cards import parse_cards
from bot.core.rare_hands import Feat, RareHand
from bot.store import Db
from bot.store.accounts import Account


def keep_if_rarer(db: Db, account: Account, week: int, round_id: int, hand: RareHand) -> None:
    sql = """INSERT INTO rare_hands VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (account, week) DO UPDATE
             SET round = excluded.round, rarity = excluded.rarity, feat = excluded.feat, cards = excluded.cards
             WHERE excluded.rarity > rare_hands.rarity"""
    cards = " ".join(map(str, hand.cards))
    db.execute(sql, (account.id, week, account.guild, round_id, hand.rarity, hand.feat.value, cards))


def rarest(db: Db, guild: int, week: int) -> tuple[str, RareHand] | None:
    """A server's rarest hand of a week, with its player's name. Of equals it is the first."""
    # A result that was never shown can still be made private, so the seat is asked again.
    sql = """SELECT a.name, h.rarity, h.feat, h.cards FROM rare_hands h JOIN accounts a ON a.id = h.account
             WHERE h.guild = ? AND h.week = ? AND a.barred = 0 AND a.name != ''
             AND NOT EXISTS (SELECT 1 FROM seats s WHERE s.round = h.round AND s.private = 1)
             ORDER BY h.rarity DESC, h.round, h.account LIMIT 1"""
    if (row := db.execute(sql, (guild, week)).fetchone()) is None:
        return None
    name, rarity, feat, cards = row
    return name, RareHand(rarity, Feat(feat), parse_cards(cards))


def guilds_with_any_before(db: Db, week: int) -> list[int]:
    return [guild for (guild,) in db.execute("SELECT DISTINCT guild FROM rare_hands WHERE week < ?", (week,))]


def delete_before(db: Db, guild: int, week: int) -> None:
    db.execute("DELETE FROM rare_hands WHERE guild = ? AND week < ?", (guild, week))
