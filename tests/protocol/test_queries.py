import random

import pytest

from shoal.protocol.queries import Clause, clauses, hints, insisting, start_of, toggled


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", []),
        ('"', []),
        ("site:", []),
        ("C++ x-ray", [Clause("C++"), Clause("x-ray")]),
        ('"rye bread" jam', [Clause("rye bread", quoted=True), Clause("jam")]),
        ("“rye bread”", [Clause("rye bread", quoted=True)]),
        ('"rye bread', [Clause("rye"), Clause("bread")]),
        ('-"rye bread"', [Clause("rye bread", quoted=True, negated=True)]),
        ("rye -jam", [Clause("rye"), Clause("jam", negated=True)]),
        ("+rye ->", [Clause("rye", required=True), Clause("->")]),
        ("rye - jam --force", [Clause("rye"), Clause("-"), Clause("jam"), Clause("--force")]),
        ("Site: example.org", [Clause("example.org", "site")]),
        ('-folder:"To read"', [Clause("To read", "folder", negated=True)]),
        ("https://example.org/tag:a", [Clause("https://example.org/tag:a")]),
        ("website:mine", [Clause("website:mine")]),
    ],
)
def test_clauses(query, expected):
    assert list(clauses(query)) == expected


def test_any_string_is_a_query_that_survives_being_written_out():
    chance = random.Random(1)
    parts = ['"', "-", " ", " ", "tag:", "a", "é", "面", "\\", "(", "*"]
    for _ in range(2000):
        parsed = list(clauses("".join(chance.choices(parts, k=8))))
        assert all(clause.text for clause in parsed)
        narrowing = [clause for clause in parsed if clause.field]
        assert list(clauses(" ".join(map(str, narrowing)))) == narrowing


def test_toggling_adds_a_clause_and_takes_it_away_again():
    folder = Clause("To read", "folder")
    assert toggled("rye", folder) == 'rye folder:"To read"'
    assert toggled('rye folder:"To read"', folder) == "rye"


@pytest.mark.parametrize(
    ("date", "expected"),
    [("1971", 365 * 86400), ("1970-02", 31 * 86400), ("1970/1/3", 2 * 86400)]
    + [(bad, None) for bad in ("May", "2019-13", "0000", "3/4/2019")],
)
def test_dates(date, expected):
    assert start_of(date) == expected


def test_an_operator_says_what_it_takes_if_given_anything_else():
    assert not list(hints("kind:Entries status:dead year:2015-2019 -after:2019-03 tag:x"))
    late, video, year = hints("after:yesterday kind:video year:0000")
    assert "2019-03" in late
    assert "pdf" in video
    assert "“0000”" in year


def test_insisting_quotes_the_word():
    assert insisting("pyhton snake tag:pyhton", "pyhton") == '"pyhton" snake tag:pyhton'
