import json
import pickle

import pytest

from bot.service.balance_file import BadFile, Problem, read

A, B = 261674810914897931, 1187654321098765000
CLEAN = [(A, 12_500), (B, 0)]


def balances(saved):
    return [each[:2] for each in read(saved if isinstance(saved, bytes) else saved.encode()).balances]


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
        *((f"id,chips\n{cell},1", Problem.BAD_ID, 2) for cell in ("", "0", "Total", "-5", "9" * 19, "1 2")),
        *(
            (f'id,chips\n{A},"{cell}"', Problem.BAD_AMOUNT, 2)
            for cell in ("", "-5", "1.25", "1E+06", "NaN", "1000000001", "1,2,3", "(5)", "5$0", "1,000,5")
        ),
        ('[{"user_id": "5", "total": 1}, {"user_id": "6", "total": Infinity}]', Problem.BAD_AMOUNT, 2),
        ('[{"user_id": "5", "total": 1.234}]', Problem.BAD_AMOUNT, 1),
        ('[{"user_id": "5", "total": true}]', Problem.BAD_AMOUNT, 1),
        (f"id,chips\n{A},1.000", Problem.AMBIGUOUS_AMOUNT, 2),
        (f"id;chips\n{A};1,000", Problem.AMBIGUOUS_AMOUNT, 2),
        (f"id,chips\n{A},1,000", Problem.EXTRA_CELLS, 2),
        (f"id,chips,note\n{A},1,000", Problem.EXTRA_CELLS, 2),
        (f"id,chips,note\n{A},25,500,", Problem.EXTRA_CELLS, 2),
        (f"id,chips,,\n{A},1,500,", Problem.EXTRA_CELLS, 2),
        (f"ID,User,Balance\n1,{A},500", Problem.SHORT_ID, 2),
        ('id,chips\n5,"1,500"\n6,"12,5"', Problem.AMBIGUOUS_AMOUNT, 2),
        (json.dumps([{"user_id": A // 100 * 100 + 20 * n, "total": 1} for n in range(9)]), Problem.ROUNDED_ID, 1),
        (f'id,chips,name\n5,1,"Ann\n{A},1,Ben', Problem.BAD_CSV, 2),
        ('[{"user_id": "5",\n', Problem.BAD_JSON, 2),
        (f"{A},5", Problem.NO_HEADER, 0),
        ("", Problem.NO_HEADER, 0),
        ("id,chips\n\n", Problem.NO_ROWS, 0),
        (b"PK\x03\x04", Problem.WORKBOOK, 0),
    ],
)
def test_a_bad_file_is_refused_with_its_row_and_cause(saved, problem, row):
    with pytest.raises(BadFile) as refused:
        balances(saved)
    bad = pickle.loads(pickle.dumps(refused.value))  # It comes back from a worker process.
    assert (bad.problem, bad.row) == (problem, row)


@pytest.mark.parametrize(
    ("cell", "tenths"),
    [("5,000", 50_000), ("12,500", 125_000), ("12,5", 125), ("0.500", 5), ("1.000.000", 10**7), ("1,00,000", 10**6)],
)
def test_marks_that_can_mean_one_thing(cell, tenths):
    assert balances(f'id,chips\n5,"{cell}"') == [(5, tenths)]


def test_the_limit_on_rows_is_exact(monkeypatch):
    monkeypatch.setattr("bot.service.balance_file.MOST_ROWS", 2)
    with pytest.raises(BadFile) as refused:
        balances("id,chips\n1,1\n2,1\n3,1")
    assert refused.value.problem is Problem.TOO_MANY_ROWS and len(balances("id,chips\n1,1\n2,1\n\n")) == 2
