import json
import pickle
import tracemalloc

import pytest

from bot.service.management.balance_file import MOST_BYTES, BadFile, Caveats, Problem, read

A, B = 261674810914897931, 1187654321098765000
GUILD, OTHER_GUILD, BOT = 511111111111111101, 511111111111111102, 611111111111111103
CLEAN = [(A, 12_500), (B, 0)]


def file_of(saved):
    text = saved if isinstance(saved, str | bytes) else json.dumps(saved)
    return read(text if isinstance(text, bytes) else text.encode(), guild=GUILD, bot_user=BOT)


def balances(saved):
    return [each[:2] for each in file_of(saved).balances]


def refusal_of(saved):
    with pytest.raises(BadFile) as refused:
        file_of(saved)
    return pickle.loads(pickle.dumps(refused.value))  # It comes back from a worker process.


def page(number, user, total_pages=3):
    users = [{"id": str(user), "username": "ann", "global_name": None}]
    entry = {"rank": "1", "user_id": str(user), "cash": 500, "bank": 3_000, "total": 3_500}
    return {"balances": [entry], "users": users, "page": number, "total_pages": total_pages}


@pytest.mark.parametrize(
    "saved",
    [
        f"user_id,chips\n{A},1250\n{B},0",
        f'\ufeffOur bank\r\n\r\nRank,User ID,Name,BALANCE\r\n1,{A},"Zoë, Jr","1,250"\r\n,,,\r\n2,{B},B,0.00\r\n\r\n',
        f'sep=;\nid;total\n\'{A};1.250,00\n="{B}";0\n',
        f"Id\tUser-Id\tChips\r1\t<@{A}>\t$1 250\r2\t{B}\t0\r".encode("utf-16"),
        f"name|id|total\nZoë|{A}|1’250\nB|{B}|0",
        f"name;id;total\nZoë;{A};1250\nB;{B};0".encode("cp1252"),
        json.dumps([{"rank": "1", "user_id": str(A), "cash": 1, "total": 1250.0}, {"user_id": B, "total": "0"}]),
        json.dumps({"users": [{"user_id": str(A), "total": 1250}, {"user_id": str(B), "total": 0}]}).encode(
            "utf-8-sig"
        ),
        f"user_id,chips\n{A},1.2500E+03\n{B},0.00E+00",
        f"user_id;chips\n{A};1,25E+03\n{B};0",
        {A: 1250, B: 0},
        {A: {"wallet": 250.0, "bank": 1000, "bag": [{"item": "watch"}]}, B: {"wallet": 0, "bank": 0}},
        {A: {"wallet": -250, "bank": 1500}, B: {"bank": 0}},
        {"GUILD": {A: {"balance": 1250}, B: {"balance": 0}}},
        {OTHER_GUILD: {A: {"balance": 7}}, GUILD: {A: {"balance": 1250, "created_at": 5}, B: {"balance": 0}}},
        {
            384734293238749: {
                "GLOBAL": {"schema_version": 1},
                "MEMBER": {GUILD: {A: {"balance": 1250}, B: {"balance": 0}}},
            }
        },
        {384734293238749: {"GLOBAL": {"is_global": True}, "USER": {A: {"balance": 1250}, B: {"balance": 0}}}},
        f'{{"id": {A}, "total": 1250}}\n{{"id": {B}, "total": 0}}\n',
    ],
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(saved):
    assert balances(saved) == CLEAN


@pytest.mark.parametrize(
    ("saved", "problem", "row"),
    [
        (f"id,chips\n{A},1\n2.61675E+17,5", Problem.ROUNDED_ID, 3),
        (f"id;chips\n{A};1\n2,61675E+17;5", Problem.ROUNDED_ID, 3),
        (f"id,chips\n{A},1\n261674810914897000,5\n361674810914897000,5", Problem.ROUNDED_ID, 3),
        ('[{"user_id": 2.6e17, "total": 1}]', Problem.ROUNDED_ID, 1),
        (f"Title\n\nid,chips\n{A},1\n\n{A},1", Problem.REPEATED_ID, 6),
        *(
            (f"id,chips\n{cell},1", Problem.BAD_ID, 2)
            for cell in ("", "0", "Total", "-5", "9" * 19, "1 2", "9" * 16, "0" * 17 + "1")
        ),
        ("id,name,chips\n1,Ben,100\n2,Cleo,200", Problem.BAD_ID, 2),
        ({A: 5, 42: 5}, Problem.BAD_ID, 2),
        (f"id,chips\n{A},1\n{BOT},1", Problem.BOTS_OWN_ID, 3),
        (f'{{"{A}": 1, "{B}": 2, "{A}": 3}}', Problem.REPEATED_ID, 3),
        (f"id,Balance,balance \n{A},1,2", Problem.REPEATED_COLUMN, 0),
        (f"User ID,user_id,chips\n{A},{B},2", Problem.REPEATED_COLUMN, 0),
        (f'[{{"id": "{A}", "total": 1, "total": 2}}]', Problem.REPEATED_COLUMN, 0),
        (f"user_id,chips,wins\n{A},1,250", Problem.MAYBE_SPLIT_AMOUNT, 2),
        (f"user_id,chips,wins\n{A},500,3\n{B},$12,500.5", Problem.MAYBE_SPLIT_AMOUNT, 3),
        (f"user_id,chips,wins\n{A},5000,3\n{B},1,250", Problem.MAYBE_SPLIT_AMOUNT, 3),
        (f"user_id,chips,wins\n{A},5000,300\n{B},1,250\n{A + 1},7", Problem.MAYBE_SPLIT_AMOUNT, 3),
        ({OTHER_GUILD: {A: {"balance": 1}}, OTHER_GUILD + 1: {A: {"balance": 2}}}, Problem.OTHER_SERVERS, 0),
        ({A: {"wallet": 1}, B: {"bag": []}}, Problem.BAD_AMOUNT, 2),
        ({A: {"wallet": "Infinity", "bank": "-Infinity"}}, Problem.BAD_AMOUNT, 1),
        ("{}", Problem.NO_ROWS, 0),
        ('{"a":' * 5_000, Problem.BAD_JSON, 1),
        *(
            (f'id,chips\n{A},"{cell}"', Problem.BAD_AMOUNT, 2)
            for cell in ("", "-", "--5", "1.25", "1E+", "NaN", "1,2,3", "5$0", "1,000,5", "1" * 500)
        ),
        *(([{"user_id": A, "total": total}], Problem.BAD_AMOUNT, 1) for total in (True, None, [1], float("nan"))),
        (f"id,chips\n{A},1.000", Problem.AMBIGUOUS_AMOUNT, 2),
        (f"id;chips\n{A};1,000", Problem.AMBIGUOUS_AMOUNT, 2),
        (f"id,chips\n{A},1,000", Problem.EXTRA_CELLS, 2),
        (f"id,chips,note\n{A},1,000", Problem.EXTRA_CELLS, 2),
        (f"id,chips,note\n{A},25,500,", Problem.EXTRA_CELLS, 2),
        (f"id,chips,,\n{A},1,500,", Problem.EXTRA_CELLS, 2),
        (f"ID,User,Balance\n1,{A},500", Problem.SHORT_ID, 2),
        (f'id,chips\n{A},"1,500"\n{B},"12,5"', Problem.AMBIGUOUS_AMOUNT, 2),
        (json.dumps([{"user_id": A // 100 * 100 + 20 * n, "total": 1} for n in range(9)]), Problem.ROUNDED_ID, 1),
        (f'id,chips,name\n5,1,"Ann\n{A},1,Ben', Problem.BAD_CSV, 2),
        ('[{"user_id": "5",\n', Problem.BAD_JSON, 2),
        (f"{A},5", Problem.NO_HEADER, 0),
        ("", Problem.NO_ROWS, 0),
        *((f'{above}\n{{"{A}": 5}}', Problem.BAD_JSON, 1) for above in ("```json", "// Our bank")),
        ("id,chips\n\n", Problem.NO_ROWS, 0),
        (b"PK\x03\x04", Problem.WORKBOOK, 0),
    ],
)
def test_a_bad_file_is_refused_with_its_row_and_cause(saved, problem, row):
    bad = refusal_of(saved)
    assert (bad.problem, bad.row) == (problem, row)


@pytest.mark.parametrize(
    ("cell", "tenths"),
    [("5,000", 50_000), ("12,500", 125_000), ("12,5", 125), ("0.500", 5), ("1.000.000", 10**7), ("1,00,000", 10**6)],
)
def test_marks_that_can_mean_one_thing(cell, tenths):
    assert balances(f'id,chips\n{A},"{cell}"') == [(A, tenths)]


def test_three_digits_after_an_amount_are_the_next_column_where_thousands_are_written_whole():
    assert balances(f"user_id,chips,wins\n{A},800,150\n{B},1200,340") == [(A, 8_000), (B, 12_000)]


@pytest.mark.parametrize(
    ("amount", "tenths", "caveats"),
    [
        *(
            (each, 0, Caveats(debts=1))
            for each in (-250, "-250", "\u22121,250", "-$5", "$-5", "(5)", "5-", "-Infinity")
        ),
        *(
            (each, 10**10, Caveats(capped=1))
            for each in (2_500_000_000, "Infinity", float("inf"), "∞", "1.2E+21", 10**50, "1,000,000,000.1")
        ),
        (1_000_000_000, 10**10, Caveats()),
        (699.9999999999999, 7_000, Caveats(rounded=1)),
    ],
)
def test_an_amount_that_no_balance_can_be_is_fitted_and_counted(amount, tenths, caveats):
    file = file_of([{"user_id": str(A), "total": amount}, {"user_id": str(B), "total": 5}])
    assert ([each.chips_tenths for each in file.balances], file.caveats) == ([tenths, 50], caveats)


def test_unbelievaboats_public_leaderboard_has_names_and_may_lack_pages():
    assert file_of(page(1, A, total_pages=1))[:3] == ([(A, 35_000, "ann")], "total", Caveats())
    assert file_of(page(2, A)).caveats == file_of(page(2.0, A, 3.0)).caveats == Caveats(missing_pages=2)
    for joined in ([page(1, A), page(3, B)], json.dumps(page(1, A)) + json.dumps(page(3, B))):
        assert (balances(joined), file_of(joined).caveats.missing_pages) == ([(A, 35_000), (B, 35_000)], 1)
    assert file_of({"users": page(1, A)["balances"], "total_pages": 4}).caveats.missing_pages == 3


def test_the_only_bank_in_a_file_is_read_but_said_to_be_another_servers():
    file = file_of({OTHER_GUILD: {A: {"name": "Ann", "balance": 3_500}}})
    assert file[:3] == ([(A, 35_000, "Ann")], "balance", Caveats(from_other_server=True))


@pytest.mark.parametrize(
    "saved",
    [
        f"rank,score,user_id\n1,5,{A}",
        "Our bank, 2026, all, of it\nrank;score;user_id",
        [{"rank": 1, "score": 5, "user_id": A}],
    ],
)
def test_a_file_that_lacks_a_column_is_told_which_it_has(saved):
    bad = refusal_of(saved)
    assert (bad.problem, bad.columns) == (Problem.NO_HEADER, ("rank", "score", "user_id"))


def test_the_limit_on_rows_is_exact(monkeypatch):
    monkeypatch.setattr("bot.service.management.balance_file.balances.MOST_ROWS", 2)
    assert refusal_of(f"id,chips\n{A},1\n{A + 1},1\n{A + 2},1").problem is Problem.TOO_MANY_ROWS
    assert len(balances(f"id,chips\n{A},1\n{A + 1},1\n\n")) == 2


@pytest.mark.slow
@pytest.mark.parametrize(("start", "item"), [('{"readings":[', "1,"), ('{"a":[', "[],"), ("id,chips\n", "ab,")])
def test_a_huge_file_of_something_else_is_refused_before_it_fills_the_memory(start, item):
    saved = (start + item * (MOST_BYTES // len(item) - 20)).encode()
    tracemalloc.start()
    try:
        refusal_of(saved)
        assert tracemalloc.get_traced_memory()[1] < 8 * MOST_BYTES
    finally:
        tracemalloc.stop()
