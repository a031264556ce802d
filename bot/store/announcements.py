"""Messages that the bot posts unasked. A row says what one is about and how far it has got, and holds no words."""

from enum import StrEnum, auto
from typing import NamedTuple

from bot.store import Db
from bot.store.shards import Shards


class Topic(StrEnum):
    """What an announcement is. The comments say what its `number` is."""

    TOURNAMENT_START = auto()  # The tournament's id.
    TOURNAMENT_PODIUM = auto()  # The same.
    RECAP = auto()  # The week.
    GAME_NIGHT = auto()  # The id of the tournament whose sign-up it is.


class PostStatus(StrEnum):
    """How far an announcement has got."""

    WAITING = auto()
    SENDING = auto()  # After a kill, Discord may or may not have it.
    POSTED = auto()
    SKIPPED = auto()  # It expired, or had nothing left to say.
    CHANNEL_GONE = auto()
    FORBIDDEN = auto()


class Announcement(NamedTuple):
    """One message to post. Its server, `topic`, `number` and `part` name it, and it is posted once under that name."""

    guild: int
    topic: Topic
    number: int
    channel: int
    expires: float  # After this it is not worth posting.
    locale: str = "en"  # The server's own, for when its settings name no language.
    can_embed: bool | None = None  # Whether the channel takes embeds and files, if that is known.
    part: int = 0  # For what needs several messages.


_COLUMNS = ", ".join(Announcement._fields)
_NAMED = "guild = ? AND topic = ? AND number = ? AND part = ?"


def add(db: Db, row: Announcement) -> bool:
    """Store an announcement. False if it has been added before."""
    sql = f"""INSERT INTO announcements ({_COLUMNS}, progress) VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'waiting')
              ON CONFLICT (guild, topic, number, part) DO NOTHING"""
    can_embed = None if row.can_embed is None else int(row.can_embed)
    values = row.guild, row.topic.value, row.number, row.channel, row.expires, row.locale, can_embed, row.part
    return db.execute(sql, values).rowcount == 1


def waiting(db: Db, shards: Shards) -> list[Announcement]:
    sql = f"SELECT {_COLUMNS} FROM announcements WHERE progress = 'waiting' AND {shards.condition()} ORDER BY expires"
    return [Announcement(guild, Topic(topic), *rest) for guild, topic, *rest in db.execute(sql).fetchall()]


def advance(db: Db, row: Announcement, before: PostStatus, after: PostStatus, now: float) -> bool:
    """Move an announcement on. False if it was not at `before`."""
    sql = f"UPDATE announcements SET progress = ?, moved_at = ? WHERE {_NAMED} AND progress = ?"
    name = row.guild, row.topic.value, row.number, row.part
    return db.execute(sql, (after.value, now, *name, before.value)).rowcount == 1


def send_again(db: Db, shards: Shards, claimed_before: float, within_seconds: float) -> None:
    """Have those that were left on their way wait again, but expire this soon after they were claimed."""
    sql = f"""UPDATE announcements SET progress = 'waiting',
                  expires = CASE WHEN moved_at + :within < expires THEN moved_at + :within ELSE expires END
              WHERE progress = 'sending' AND moved_at < :before AND {shards.condition()}"""
    db.execute(sql, {"before": claimed_before, "within": within_seconds})


def latest(db: Db, guild: int, topic: Topic, most: int) -> list[PostStatus]:
    """What became of a server's newest announcements on a topic, newest first."""
    sql = "SELECT progress FROM announcements WHERE guild = ? AND topic = ? ORDER BY number DESC LIMIT ?"
    return [PostStatus(progress) for (progress,) in db.execute(sql, (guild, topic.value, most))]


def dismiss_failures(db: Db, guild: int, topic: Topic) -> None:
    """Count those that Discord refused as skipped."""
    sql = """UPDATE announcements SET progress = 'skipped'
             WHERE guild = ? AND topic = ? AND progress IN ('channel_gone', 'forbidden')"""
    db.execute(sql, (guild, topic.value))


def delete_expired(db: Db, guild: int, before: float) -> None:
    db.execute("DELETE FROM announcements WHERE guild = ? AND expires < ?", (guild, before))
