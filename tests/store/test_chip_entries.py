"""Statements and the report's counts on a database that an earlier release filled."""

from bot.store import accounts, activity, chip_entries

GUILD, MONDAY = 1001, 20_458
LEDGER = (
    *((1, "start", 1_000), (2, "start", 1_000), (2, "admin", 900), (1, "daily", 200), (2, "reset", -1_400)),
    *((2, "daily", 200), (1, "import", 5_000), (1, "daily", 200), (3, "start", 0)),
)


def fill_format_2(db):
    for account in (1, 2, 3):
        sql = """INSERT INTO accounts (id, guild, "user", name, secret) VALUES (?, ?, ?, 'x', ?)"""
        db.execute(sql, (account, GUILD, account, b"s"))
    for row in LEDGER:
        db.execute("INSERT INTO ledger (at, account, kind, chips, staked) VALUES (5, ?, ?, ?, 0)", row)
    for number, (account, day) in enumerate(((1, -1), (1, 0), (1, 0), (1, 1), (2, 1))):
        round_id = (MONDAY + day - 20_454) * 86_400_000 + number
        sql = """INSERT INTO rounds (id, guild, mode, rules, secret, seeds, cards, decisions, told, started)
                 VALUES (?, ?, '', '', ?, '', '', '', 0, 0)"""
        db.execute(sql, (round_id, GUILD, b"s"))
        db.execute("INSERT INTO seats (round, position, account, bet) VALUES (?, 0, ?, 0)", (round_id, account))


def test_statements_add_up_at_every_step_of_reading_the_old_ledger_and_past_days_are_counted(upgraded, monkeypatch):
    db = upgraded
    monkeypatch.setattr(chip_entries, "_OLD_ENTRIES_AT_ONCE", 2)
    assert chip_entries.by_source(db, 1) == {"earlier": 6_400}
    while step := chip_entries.read_old_entries(db):
        for _ in range(2):  # As two processes might.
            chip_entries.add_old_entries(db, step[0])
        chip_entries.note_old_entries_read(db, step[1])
        for account in (1, 2, 3):
            assert sum(chip_entries.by_source(db, account).values()) == accounts.get(db, account).chips_tenths
        assert sum(chip_entries.in_server_by_source(db, GUILD).values()) == 7_100
    assert chip_entries.by_source(db, 2) == {"start": 500, "daily": 200}
    assert chip_entries.in_server_by_source(db, GUILD) == {"earlier": 0, "start": 1_500, "daily": 600, "import": 5_000}
    assert [each.source for each in chip_entries.latest(db, 1, 0, 3)] == ["daily", "import", "daily"]

    for account in (1, 2, 3):
        activity.note_play(db, account, MONDAY + 1)
    assert [each[1:] for each in activity.days(db, GUILD, MONDAY - 1, MONDAY + 1)] == [(1, 1, 1), (1, 0, 1), (3, 2, 2)]
