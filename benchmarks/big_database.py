"""A database with one huge server: 1,000 players' real rounds, copied many times over."""

import random
import time
from contextlib import closing
from pathlib import Path

from bot.service.context import Caller, Tx
from bot.service.game import solo
from bot.service.learning import grading
from bot.service.run import Run
from bot.store.sqlite.connection import connect_writer

PLAYERS, ROUNDS_EACH, GUILD = 1_000, 10, 1001


def build(path: Path, copies: int) -> None:
    dice = random.Random(1)
    with closing(connect_writer(path)) as db:
        db.execute("PRAGMA synchronous = OFF")
        db.execute("BEGIN")
        tx = Tx(db=db, now=time.time() - 3_600, run=Run(b"", 0), new_secret=lambda: dice.randbytes(32), hash_key=b"")
        for number in range(PLAYERS * ROUNDS_EACH):
            user = number % PLAYERS + 1
            caller = Caller(guild=GUILD, channel=1, user=user, name=f"Player {user}", interaction=number + 1)
            solo.start(tx, caller, solo.DealRequest(str(dice.randint(10, 50)), limit=16))
        db.execute("DELETE FROM sessions")
        while rows := grading.next_batch(tx):
            grading.save(tx, grading.assess(rows))
        db.execute("UPDATE scores SET decisions = 50 + account % 50, correct = account % 47")
        db.execute("UPDATE scores SET accuracy = 1.0 * correct / (decisions + 3)")

        accounts, rounds = f"n * {PLAYERS}", f"n * {PLAYERS * ROUNDS_EACH}"
        changes = {
            "accounts": {"id": f"id + {accounts}", "user": f"user + {accounts}", "chips": "0"},
            "rounds": {"id": f"id + {rounds}"},
            "seats": {"round": f"round + {rounds}", "account": f"account + {accounts}"},
            "ledger": {"id": "NULL", "round": f"round + {rounds}", "account": f"account + {accounts}"},
            "scores": {"account": f"account + {accounts}"},
        }
        db.execute("CREATE TEMP TABLE copies (n INTEGER PRIMARY KEY)")
        db.executemany("INSERT INTO copies VALUES (?)", [(n,) for n in range(1, copies)])
        for table, changed in changes.items():
            columns = ", ".join(changed.get(name, name) for _, name, *_ in db.execute(f"PRAGMA table_info({table})"))
            db.execute(f"INSERT INTO {table} SELECT {columns} FROM copies CROSS JOIN {table}")
        db.execute("COMMIT")
