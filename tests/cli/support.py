"""What the command line's tests share."""

import json
import sqlite3
from contextlib import closing


def lines(ran):
    return [json.loads(line) for line in ran.out.splitlines()]


def run_sql(database, script):
    with closing(sqlite3.connect(database)) as db:
        db.executescript(script)


def ask(database, query):
    with closing(sqlite3.connect(database)) as db:
        return db.execute(query).fetchone()[0]


def zero_page(database, number):
    size = ask(database, "PRAGMA page_size")
    with database.open("r+b") as file:
        file.seek((number - 1) * size)
        file.write(bytes(size))


def root_page(database, name):
    return ask(database, f"SELECT rootpage FROM sqlite_schema WHERE name = '{name}'")
