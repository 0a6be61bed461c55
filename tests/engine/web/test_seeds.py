import json
from itertools import count
from urllib.parse import parse_qsl, urlsplit

from fetching import fetch
from local_host import LocalHost
from sample_files import oai, page, titles, wiki_answer
from shoal.engine.session import Session
from shoal.engine.web.seeds import from_crossref, from_wikipedia, harvest
from shoal.protocol.jobs.web import Harvest, Seed


def seeded(job, request, answer, session=None):
    queries = []

    def web(url):
        queries.append(dict(parse_qsl(urlsplit(url).query)))
        return answer(queries[-1])

    session = session or Session(LocalHost())
    session.host.web = web
    return session, fetch(session, job, request), queries


def test_wikipedia_twenty_at_a_time():
    session, report, queries = seeded(from_wikipedia, Seed("tides & moon", 45, "DE"), wiki_answer)
    assert report.added == 45
    assert [query["gsrlimit"] for query in queries] == ["20", "20", "5"]
    assert all((query["origin"], query["gsrsearch"]) == ("*", "tides & moon") for query in queries)
    assert session.host.requests[0][0].startswith("https://de.wikipedia.org/w/api.php?")


def test_a_wikis_error_comes_with_status_200():
    _, report, _ = seeded(from_wikipedia, Seed("a", 5), lambda _: '{"error": {"info": "Too busy"}}')
    assert "Too busy" in report.problems[0].cause


def test_crossref_once_a_second_even_across_searches():
    works = [
        {
            "DOI": "10.1000/a",
            "title": ["Tides of <i>Mars</i>"],
            "issued": {"date-parts": [[1970, 2]]},
            "abstract": "<jats:title>Abstract</jats:title><jats:p>Weak.</jats:p>",
            "author": [{"name": "A team"}],
        },
        {"DOI": "10.1000/b", "issued": {"date-parts": [[None]]}},
    ]
    answer = json.dumps({"message": {"items": works}})
    session, _, _ = seeded(from_crossref, Seed("tides", 9), lambda _: answer)
    first, second = sorted(session.library.items.values(), key=lambda item: item.url)
    assert (first.title, first.text, first.date, first.authors) == (
        "Tides of Mars",
        "Weak.",
        31 * 86_400,
        ("A team",),
    )
    assert (second.label, second.date) == ("https://doi.org/10.1000/b", None)
    for _ in range(2):
        seeded(from_crossref, Seed("tides", 9), lambda _: answer, session)
    assert 0.5 < session.host.waits[-1] <= 1


def test_a_token_goes_alone():
    request = Harvest("https://a.example/oai?verb=Identify&site=7", 9, "math", "2024-01-01")
    session, _, queries = seeded(
        harvest,
        request,
        lambda query: oai("B") if "resumptionToken" in query else oai("A", token="1&amp;2"),
    )
    assert titles(session) == ["A", "B"]
    assert queries == [
        {
            "site": "7",
            "verb": "ListRecords",
            "metadataPrefix": "oai_dc",
            "set": "math",
            "from": "2024-01-01",
        },
        {"site": "7", "verb": "ListRecords", "resumptionToken": "1&2"},
    ]


def test_endless_new_tokens_with_nothing_new_end():
    tokens = count()
    _, report, _ = seeded(harvest, Harvest("a.example", 9), lambda _: oai("A", token=next(tokens)))
    assert (report.added, "circle" in report.problems[0].cause) == (1, True)


def test_a_page_is_no_repository():
    _, report, _ = seeded(harvest, Harvest("a.example", 9), lambda _: page("Home"))
    assert "not that of an OAI-PMH" in report.problems[0].cause
