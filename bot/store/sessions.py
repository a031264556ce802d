"""What is open in a channel, with its message and its clock: a solo hand, a table, a tournament or a duel."""

from dataclasses import dataclass, field, fields
from enum import IntEnum
from operator import attrgetter, itemgetter
from typing import Any, ClassVar

from bot.core import Mode
from bot.store import Db, Lock
from bot.store.shards import Shards


class SessionKind(IntEnum):
    """The column `kind`. Each has a `Session` class here, and a `Game` in `service/game/kinds.py`."""

    SOLO = 0
    TABLE = 1
    TOURNAMENT = 2
    DUEL = 3


class Ending(IntEnum):
    """Why a session has ended."""

    NOT_YET = 0
    PLAYED_OUT = 1
    NEW_SEASON = 2
    CLOSED = 3
    DECLINED = 4


@dataclass(slots=True, kw_only=True)
class Session:
    """A game's message and its clock. One that has ended is kept until its last screen has been drawn."""

    kind: ClassVar[SessionKind]
    is_shared: ClassVar[bool] = False  # It lives in its newest message, and any older copy is deleted.

    id: int
    guild: int
    channel: int
    owner: int
    mode: Mode
    round: int | None = None
    ended: Ending = Ending.NOT_YET

    message: int | None = None
    private: bool = False
    can_embed: bool | None = None  # Whether the channel takes embeds and files, if that is known.
    language: str = "en"  # Its readers' own, for when the server's settings name none.
    shard: int = 0  # Outside the bot's servers, a shard of the process that holds its message's token.
    revision: int = 0
    shown_revision: int = 0
    refused: bool = False  # Discord would not show the latest screen.

    seconds: int = 0  # The full length of this turn.
    turn_revision: int = 0  # The first revision that shows this turn.
    running: bool = False  # The turn has been shown. Until then, `deadline` is when we stop waiting for that.
    deadline: float = 0
    wake_at: float = 0

    @property
    def plays_on_unseen(self) -> bool:
        """Whether its clock runs even if its message cannot be shown."""
        return False

    def next_wake(self) -> float:
        """When its clock next needs looking at."""
        return self.deadline

    def take_nudge(self) -> int | None:
        """Forget the last turn's reminder, and give its message if one was sent."""
        return None


@dataclass(slots=True, kw_only=True)
class SoloSession(Session):
    """One player's hand. Its revisions are its owner's, since one message goes through many hands."""

    kind = SessionKind.SOLO


@dataclass(slots=True, kw_only=True)
class TournamentSession(Session):
    """A tournament's public message. It has its tournament's id, and the clock of the sign-up and then of the play."""

    kind = SessionKind.TOURNAMENT
    is_shared = True

    @property
    def plays_on_unseen(self) -> bool:
        return self.running  # Its Play button has been seen.

    def next_wake(self) -> float:
        return min(self.deadline, self.wake_at)  # It also wakes now and then, to note that players can reach us.


@dataclass(slots=True, kw_only=True)
class SeatedSession(Session):
    """A game whose players take turns in one message, round after round. Its `round` is kept until the next deal."""

    is_shared = True

    salt: bytes = field(repr=False)
    nudged: bool = False
    nudge_message: int | None = None

    @property
    def plays_on_unseen(self) -> bool:
        return True  # So that hiding it is no way to stall the others.

    def next_wake(self) -> float:
        return self.deadline - self.seconds * 2 / 3 if self.running and not self.nudged else self.deadline

    def take_nudge(self) -> int | None:
        message, self.nudged, self.nudge_message = self.nudge_message, True, None
        return message


@dataclass(slots=True, kw_only=True)
class TableSession(SeatedSession):
    """A shared table."""

    kind = SessionKind.TABLE

    lobby: int = 0  # Tells this lobby's buttons from those of any other.
    last_lobby: int = -1


@dataclass(slots=True, kw_only=True)
class DuelSession(SeatedSession):
    """A challenge by its owner, and then the duel, which is stored as a tournament with the same id."""

    kind = SessionKind.DUEL

    rival: int | None = None  # The user who was challenged, until it ends.
    rival_name: str = ""


_CLASSES: dict[SessionKind, type[Session]] = {
    each.kind: each for each in (SoloSession, TableSession, TournamentSession, DuelSession)
}
_NAMES = {kind: [each.name for each in fields(cls)] for kind, cls in _CLASSES.items()}
_COLUMNS = ["kind", *dict.fromkeys(name for names in _NAMES.values() for name in names)]
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM sessions"
_OWN_COLUMNS = {kind: itemgetter(*map(_COLUMNS.index, names)) for kind, names in _NAMES.items()}
_VALUES = {kind: attrgetter(*names) for kind, names in _NAMES.items()}
_SAVE = {
    kind: f"""INSERT INTO sessions (kind, {", ".join(names)}) VALUES (?{", ?" * len(names)})
              ON CONFLICT (id) DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in names[1:])}"""
    for kind, names in _NAMES.items()
}
_DELIVERY = (
    "message",
    "private",
    "can_embed",
    "language",
    "shard",
    "shown_revision",
    "refused",
    "running",
    "deadline",
    "wake_at",
)
_DELIVERY_VALUES = attrgetter(*_DELIVERY, "id")
_SAVE_DELIVERY = f"UPDATE sessions SET {' = ?, '.join(_DELIVERY)} = ? WHERE id = ?"


def _decode(row: Any) -> Session:
    session = _CLASSES[row[0]](**dict(zip(_NAMES[row[0]], _OWN_COLUMNS[row[0]](row), strict=True)))
    session.mode, session.ended = Mode(session.mode), Ending(session.ended)
    return session


def _where(db: Db, condition: str, *values: float) -> list[Session]:
    return [_decode(row) for row in db.execute(f"{_SELECT} WHERE {condition}", values).fetchall()]


def _one(db: Db, condition: str, *values: float) -> Session | None:
    return next(iter(_where(db, condition, *values)), None)


def get(db: Db, session: int) -> Session | None:
    return _one(db, "id = ?", session)


def of_round(db: Db, round_id: int) -> Session | None:
    return _one(db, "round = ?", round_id)


def solos_of(db: Db, account: int) -> list[SoloSession]:
    return [
        each
        for each in _where(db, f"owner = ? AND kind = {SessionKind.SOLO}", account)
        if isinstance(each, SoloSession)
    ]


def table_in(db: Db, guild: int, channel: int) -> TableSession | None:
    session = _one(db, f"guild = ? AND channel = ? AND kind = {SessionKind.TABLE}", guild, channel)
    return session if isinstance(session, TableSession) else None


def tournament_in(db: Db, guild: int, channel: int) -> TournamentSession | None:
    session = _one(db, f"guild = ? AND channel = ? AND kind = {SessionKind.TOURNAMENT} AND ended = 0", guild, channel)
    return session if isinstance(session, TournamentSession) else None


def duels_in(db: Db, guild: int, channel: int) -> list[DuelSession]:
    """The open challenges and duels of a channel."""
    return _open_duels(db, "guild = ? AND channel = ?", guild, channel)


def duels_of(db: Db, user: int) -> list[DuelSession]:
    """The open challenges and duels that have this user on either side, in any server or chat."""
    return _open_duels(db, '(rival = ? OR owner IN (SELECT id FROM accounts WHERE "user" = ?))', user, user)


def _open_duels(db: Db, condition: str, *values: int) -> list[DuelSession]:
    found = _where(db, f"kind = {SessionKind.DUEL} AND ended = 0 AND {condition} ORDER BY id", *values)
    return [each for each in found if isinstance(each, DuelSession)]


def tables_with(db: Db, account: int) -> list[TableSession]:
    """The open tables at which this account has sat."""
    found = _where(db, "ended = 0 AND id IN (SELECT session FROM table_seats WHERE account = ?)", account)
    return [each for each in found if isinstance(each, TableSession)]


def open_in(db: Db, guild: int, most: int) -> list[Session]:
    return _where(db, "guild = ? AND ended = 0 LIMIT ?", guild, most)


def due(db: Db, now: float, most: int, shards: Shards) -> list[tuple[Lock, int]]:
    """The sessions that need looking at. Shared games go first, since people wait at them."""
    condition = f"wake_at <= :now AND {_held_by(shards)} ORDER BY kind = {SessionKind.SOLO}, wake_at, id LIMIT :most"
    return _with_locks(db, condition, {"now": now, "most": most})


def unfinished(db: Db, now: float, shards: Shards) -> list[tuple[Lock, int]]:
    """Each shared session, and any that has a screen to draw or a deadline that a wrong clock set."""
    condition = f"kind != {SessionKind.SOLO} OR running = 0 OR shown_revision < revision OR deadline > :now + seconds"
    return _with_locks(db, f"({condition}) AND {_held_by(shards)}", {"now": now})


def lock_of_round(db: Db, round_id: int) -> Lock | None:
    return next((lock for lock, _ in _with_locks(db, "round = :round", {"round": round_id})), None)


def _held_by(shards: Shards) -> str:
    return shards.condition(shard_column="shard")


def _with_locks(db: Db, condition: str, values: dict[str, float]) -> list[tuple[Lock, int]]:
    owner = 'SELECT "user" FROM accounts a WHERE a.id = s.owner'
    rows = db.execute(f"SELECT id, guild, ({owner}), channel FROM sessions s WHERE {condition}", values).fetchall()
    return [(Lock.of(guild, user, channel), session) for session, guild, user, channel in rows]


def next_wake(db: Db, shards: Shards) -> float | None:
    moment: float | None = db.execute(f"SELECT min(wake_at) FROM sessions WHERE {_held_by(shards)}").fetchone()[0]
    return moment


def set_wake(db: Db, session: int, moment: float) -> None:
    db.execute("UPDATE sessions SET wake_at = ? WHERE id = ?", (moment, session))


def save(db: Db, session: Session) -> None:
    db.execute(_SAVE[session.kind], _plain((session.kind, *_VALUES[session.kind](session))))


def save_delivery(db: Db, session: Session) -> None:
    """Save only a session's message and its clock, which leaves four indexes alone."""
    db.execute(_SAVE_DELIVERY, _plain(_DELIVERY_VALUES(session)))


def _plain(values: tuple[Any, ...]) -> list[Any]:
    """Flags and enums as numbers."""
    return [int(each) if isinstance(each, int) else each for each in values]


def delete(db: Db, session: int) -> None:
    db.execute("DELETE FROM sessions WHERE id = ?", (session,))
