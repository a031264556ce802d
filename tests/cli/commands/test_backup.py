import pytest

from bot.store.sqlite import copies, files
from tests.cli.support import ask, root_page, run_sql, zero_page
from tests.support import exported


def copies_in(folder):
    return [file.name for file in folder.glob("copy*")]


def test_a_backup_is_one_file_with_no_log(cli, first_format, tmp_path):
    ran = cli("backup", "copy.db")
    assert ran.status == 0 and "sound" in ran.out
    assert copies_in(tmp_path) == ["copy.db"]
    assert ask("copy.db", "PRAGMA journal_mode") == "delete"
    assert exported(tmp_path / "copy.db", "round") == exported(first_format, "round")


def test_no_zeroed_page_gets_into_a_backup(cli, first_format, tmp_path):
    sound = first_format.read_bytes()
    for page in range(1, ask(first_format, "PRAGMA page_count") + 1):
        first_format.write_bytes(sound)
        zero_page(first_format, page)
        assert cli("backup", "copy.db").fails(1, "is damaged")
        assert copies_in(tmp_path) == []


@pytest.mark.parametrize(
    ("sql", "words"),
    [
        ("UPDATE rounds SET cards = '' WHERE id = 2", "Round 2"),
        ("UPDATE rounds SET decisions = 'junk' WHERE id = 3", "Round 3"),
        ("UPDATE accounts SET chips = chips + 1 WHERE id = 1", "Account 1"),
        ("UPDATE rounds SET cards = CAST(x'410aff' AS TEXT) WHERE id = 1", "is damaged"),
        ("ALTER TABLE rounds RENAME seeds TO seedz", "no such column"),
        (
            "PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = 'CREATE ' || x'ff' WHERE name = 'meta'",
            "is damaged",
        ),
    ],
)
def test_wrong_contents_are_not_backed_up(cli, first_format, tmp_path, sql, words):
    run_sql(first_format, sql)
    assert cli("backup", "copy.db").fails(1, words)
    assert copies_in(tmp_path) == []


def test_an_index_that_disagrees_with_its_table_is_found(cli, first_format):
    """The audit's own quick check does not look for this."""
    run_sql(
        first_format,
        """CREATE INDEX extra ON accounts (chips); PRAGMA writable_schema = ON;
           UPDATE sqlite_schema SET sql = 'CREATE INDEX extra ON accounts (user)' WHERE name = 'extra';""",
    )
    assert cli("backup", "copy.db").fails(1, "integrity check")


def test_the_copy_before_a_migration_is_made_despite_damage(first_format, tmp_path):
    zero_page(first_format, root_page(first_format, "rounds"))
    copies.backup(first_format, tmp_path / "copy.db")
    assert files.stored_version(tmp_path / "copy.db") == 1
