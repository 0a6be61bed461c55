import json
from contextlib import suppress
from random import Random

import pytest
from msgspec import msgpack

from sample_files import mangled, only, read
from shoal.language.wording import day
from shoal.model.errors import RefusalError
from shoal.model.items import Item

TITLE = "Growth of <i>Quercus</i> in CO<sub>2</sub>"
ESCAPED = TITLE.replace("<", "&lt;")
NAMESPACES = " ".join(
    f'xmlns:{name}="http://www.zotero.org/namespaces/{name}#"'
    for name in ("z", "bib", "dc", "foaf")
)
RDF = f'<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" {NAMESPACES}>'
PERSON = (
    "<foaf:Person><foaf:surname>{}</foaf:surname><foaf:givenName>{}</foaf:givenName></foaf:Person>"
)
ONE_WORK = {
    "RIS": f"TY  - JOUR\nTI  - {TITLE}\nAU  - Marsh, Ida\nAU  - Roe, Jon\nPY  - 2019\nJO  - Tides\n"
    "VL  - 4\nAB  - <jats:p>It grew.</jats:p>\nKW  - oak\nair\nDO  - 10.5555/1\nER  -\n",
    "PubMed": f"PMID- 9\nDP  - 2019 Jan-Feb\nTI  - {TITLE.replace(' in', chr(10) + '      in')}\n"
    "LID - e1 [pii]\nLID - 10.5555/1 [doi]\nAB  - It grew.\nFAU - Marsh, Ida\nAU  - Marsh I\n"
    "FAU - Roe, Jon\nAU  - Roe J\nPT  - Journal Article\nJT  - Tides\nVI  - 4\nOT  - oak\n"
    "MH  - *air/analysis\n",
    "EndNote": f"%0 Journal Article\n%T {TITLE}\n%A Marsh, Ida\n%A Roe, Jon\n%D 2019\n%J Tides\n"
    "%V 4\n%X It grew.\n%K oak\nair\n%R 10.5555/1\n",
    "Web of Science": f"FN Export\nVR 1.0\nPT J\nAF Marsh, Ida\n   Roe, Jon\nTI {TITLE}\nSO Tides\n"
    "DE oak; air\nAB It grew.\nPY 2019\nVL 4\nDI 10.5555/1\nER\n\nEF",
    "EndNote XML": '<xml><records><record><ref-type name="Journal Article">17</ref-type>'
    "<contributors><authors><author><style>Marsh, Ida</style></author><author>Roe, Jon</author>"
    "</authors></contributors><titles><title><style>Growth of </style><style>Quercus in CO2</style>"
    "</title><secondary-title>Tides</secondary-title></titles><volume>4</volume><keywords>"
    "<keyword>oak</keyword><keyword>air</keyword></keywords><dates><year>2019</year></dates>"
    "<abstract>It grew.</abstract><electronic-resource-num>DOI 10.5555/1</electronic-resource-num>"
    "</record></records></xml>",
    "CSL JSON": json.dumps(
        [
            {"id": "http://zotero.org/1", "type": "article-journal", "title": TITLE, "volume": 4}
            | {"author": [{"family": "Marsh", "given": "Ida"}, {"literal": "Roe, Jon"}]}
            | {"issued": {"date-parts": [[2019]]}, "container-title": "Tides", "DOI": "10.5555/1"}
            | {"abstract": "It grew.", "keyword": "oak, air"}
        ]
    ),
    "Zotero CSV": "Key,Item Type,Publication Year,Author,Title,Publication Title,DOI,Url,"
    f'Abstract Note,Date Added,Volume,Manual Tags\nA1,journalArticle,2019,"Marsh, Ida; Roe, Jon",'
    f"{TITLE},Tides,10.5555/1,,It grew.,2025-02-01,4,oak; air\n",
    "Zotero RDF": f'{RDF}<bib:Article rdf:about="#a"><z:itemType>journalArticle</z:itemType>'
    f'<dc:isPartOf rdf:resource="urn:issn:1"/><bib:authors>{PERSON.format("Marsh", "Ida")}'
    f"{PERSON.format('Roe', 'Jon')}</bib:authors><dc:title>{ESCAPED}</dc:title>"
    "<dc:date>2019</dc:date><dc:subject>oak</dc:subject><dc:subject><z:AutomaticTag>"
    "<rdf:value>air</rdf:value></z:AutomaticTag></dc:subject><dc:abstract>It grew.</dc:abstract>"
    '</bib:Article><bib:Journal rdf:about="urn:issn:1"><dc:title>Tides</dc:title>'
    "<dc:volume>4</dc:volume><dc:identifier>DOI 10.5555/1</dc:identifier></bib:Journal>"
    '<z:Attachment rdf:about="#f"><dc:title>Full text</dc:title></z:Attachment>'
    '<z:Collection rdf:about="#c"><dc:title>Trees</dc:title><dc:hasPart rdf:resource="#d"/>'
    '</z:Collection><z:Collection rdf:about="#d"><dc:title>Oaks</dc:title>'
    '<dc:hasPart rdf:resource="#a"/></z:Collection></rdf:RDF>',
    "BibTeX": '@string{t = "Ti"}\n@article{a, title = {Growth of \\emph{Quercus} in {CO2}},'
    ' author = {Marsh, Ida and Roe, Jon}, year = 2019, journal = t # "des", volume = 4,'
    " abstract = {It grew.}, keywords = {oak, air}, doi = {10.5555/1}}",
}


PASTED = {name: ONE_WORK[name].replace(" ", "\xa0") for name in ("RIS", "PubMed", "EndNote")}


@pytest.mark.parametrize(
    "content", [*ONE_WORK.values(), *PASTED.values()], ids=[*ONE_WORK, *PASTED]
)
def test_one_work_in_every_format(content):
    work = only(content)
    assert (work.title, work.text) == ("Growth of Quercus in CO2", "It grew.")
    assert (work.authors, work.tags) == (("Marsh, Ida", "Roe, Jon"), ("oak", "air"))
    assert (work.url, day(work.date)) == ("https://doi.org/10.5555/1", "2019-01-01")
    assert (work.id, work.source) == (only(ONE_WORK["RIS"]).id, "Marsh & Roe 2019")
    assert work.citation.type == "article"
    assert {("journal", "Tides"), ("volume", "4")} <= set(work.citation.details)


def test_collections_and_groups_are_folders():
    groups = "0 AllEntriesGroup:;\n1 StaticGroup:Trees\\;0\\;;\n2 StaticGroup:Oaks\\;0\\;;"
    jabref = (
        f"@book{{a, title={{A}}, groups={{Oaks}}}}\n@Comment{{jabref-meta: grouping:\n{groups}}}"
    )
    for content in (ONE_WORK["Zotero RDF"], jabref):
        assert only(content).was_in[0].names == ("Trees", "Oaks")


def test_a_work_with_no_address_is_kept_and_an_empty_one_is_named():
    reading = read("Title,Author,ISBN,Url\nCanal locks,Roe,123,\n,Marsh,,\n", "books.csv")
    assert [(item.title, item.url) for item in reading.items] == [("Canal locks", None)]
    assert reading.warnings == ["Skipped, record with no title: line 3."]


def test_pubmed_gives_an_address_where_there_is_no_doi():
    first, second = read("PMID- 7\nTI  - A\nDP  - 2021 Mar 4\n\nPMID- 8\nTI  - B\n").items
    assert (first.url, day(first.date)) == ("https://pubmed.ncbi.nlm.nih.gov/7/", "2021-03-04")
    assert second.title == "B"


@pytest.mark.parametrize("name", ONE_WORK)
def test_mangled_input_gives_works_that_can_be_stored_or_a_clear_error(name):
    chance = Random(name)
    for _ in range(60):
        with suppress(RefusalError):
            works = read(mangled(ONE_WORK[name].encode(), chance)).items
            assert msgpack.decode(msgpack.encode(works), type=list[Item]) == works


@pytest.mark.parametrize(
    "fields",
    [
        "title = {Tides}\n year = {1998},",
        'title = "Tides"\n year = 1998\n',
        "title = {Tides}, % check this\n year = 1998,\n % note = {old},\n",
        "title = {Tides} % check this\n, % old = 1997\n year = 1998 % or later\n",
    ],
)
def test_bibtex_that_was_edited_by_hand_keeps_its_fields(fields):
    work = only(f"@book{{a,\n abstract = {{5% rise\n n = 2}},\n {fields}}}")
    assert (work.title, work.source) == ("Tides", "1998")
    assert [name for name, _ in work.citation.original] == ["abstract", "title", "year"]
    assert work.text == "5% rise n = 2"
