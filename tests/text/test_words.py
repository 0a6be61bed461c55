import unicodedata

import numpy as np
import pytest
import snowballstemmer
from hypothesis import given, settings
from hypothesis import strategies as st

from local_host import DATA
from shoal.model.items import FolderPath, Item
from shoal.numerics.words import Field
from shoal.text.dictionary import Dictionary
from shoal.text.languages import ENGLISH, Languages
from shoal.text.scan import scan_texts
from topic_library import Shelf, item, on


def phrases(text):
    scan = scan_texts([text])
    marks = (" " if joined else "|" for joined in scan.joined)
    return "".join(m + scan.spellings[t] for m, t in zip(marks, scan.tokens, strict=True))[1:]


def field(each, wanted, others=()):
    library_index = Shelf([each, *others]).understood()
    words = library_index.words.take(library_index.rows_of([each.id]))
    return [words.spellings[token] for token in words.tokens[words.fields == wanted]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C++ and C# on .NET, or Node.js", "C++ and C# on .NET|or Node.js"),
        ("Don't stop. Python 3.11 is well-known", "Don't stop|Python 3.11 is well known"),
        ("Rye - a guide | Crumb", "Rye|a guide|Crumb"),
        ("issue#12 'quoted'", "issue|12|quoted"),
        ("面包烘焙 入门Python", "面 包 烘 焙|入 门 Python"),
        ("हिन्दी भाषा", "हिन्दी भाषा"),
        (unicodedata.normalize("NFD", "café crème"), "café crème"),
        ("soft\xadware\xa0update", "software update"),
        ("one\0two", "one two"),
    ],
)
def test_tokens_and_where_phrases_end(text, expected):
    assert phrases(text) == expected


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.text() | st.text("aé面の'.+#- \0"), max_size=4))
def test_texts_are_cut_together_as_they_are_alone(texts):
    scan = scan_texts(texts)
    for row, text in enumerate(texts):
        alone, mine = scan_texts([text]), scan.rows == row
        assert [scan.spellings[t] for t in scan.tokens[mine]] == [
            alone.spellings[t] for t in alone.tokens
        ]
        assert scan.joined[mine].tolist() == alone.joined.tolist()


@pytest.mark.parametrize(
    ("title", "query"),
    [
        ("Running the cafés", "runs the CAFE"),
        ("NASA’s ﬁnal tokenizers", "nasa final tokenizer"),
        ("Die Häuser und die Straßen", "die haus und die strasse"),
        ("Les chevaux dans l'école", "les cheval dans ecoles"),
        ("Las canciones de los niños", "las canción de los niño"),
        ("Новые книги", "новая книга"),
    ],
)
def test_forms_of_a_word_share_a_stem(title, query):
    library_index = Shelf([item("a", title)]).understood()
    assert library_index.stems(query) == library_index.stems(title)


def test_chinese_counts_characters_and_their_pairs():
    words = Shelf([item("a", "面包，烘焙")]).understood().words
    assert {words.stems[n] for n in words.counts.indices} == {*"面包烘焙", "面包", "烘焙"}


@pytest.mark.parametrize(
    ("title", "stop_words"),
    [
        ("How the stars die in a war: homepage", ["How", "the", "in", "a", "homepage"]),
        ("Wie war die Reise mit dem Zug", ["Wie", "war", "die", "mit", "dem"]),
    ],
)
def test_stop_words_go_by_the_language(title, stop_words):
    words = Shelf([item("a", title)]).understood().words
    assert [words.spellings[token] for token in words.tokens if words.is_stop[token]] == stop_words


@pytest.mark.parametrize(
    ("url", "site", "path"),
    [
        ("https://www.crumb.co.uk/2019/rye_bread-recipe.html", "crumb", "rye bread recipe"),
        (
            "https://en.wikipedia.org/wiki/SourdoughStarter#top",
            "wikipedia",
            "wiki Sourdough Starter",
        ),
        ("https://me:secret@videos.example:81/watch?v=ur5fGSBsfq8", "videos", "watch"),
        ("https://find.example/?q=wild+yeast&utm_source=mail", "find", "wild yeast"),
        ("https://a.example/qzxvk/%E9%9D%A2%E5%8C%85", "a", "面 包"),
        ("http://192.168.0.1/router", "", "router"),
        ("file:///papers/galaxy%20maps.pdf", "", "papers galaxy maps"),
    ],
)
def test_words_from_addresses(url, site, path):
    each = Item("a", "Title here", url)
    assert (field(each, Field.HOST), field(each, Field.PATH)) == (site.split(), path.split())


def test_an_address_word_that_only_the_library_knows_is_kept():
    each = Item("a", "Notes", "https://a.example/qzxvk")
    assert field(each, Field.PATH, [Item("b", "Qzxvk released")]) == ["qzxvk"]


def test_a_browsers_own_folder_gives_no_words():
    each = Item("a", "Rye", was_in=(FolderPath(("Bookmarks bar", "Bread"), "toolbar"),))
    assert field(each, Field.FOLDER) == ["Bread"]


def test_the_dictionary_knows_what_is_common_from_the_first_item():
    words = Shelf([item("a", "the new sourdough qzxvk")]).understood().words
    frequencies = words.general_frequency[words.stem_of[words.tokens]]
    assert (np.diff(frequencies) < 0).all()
    assert frequencies[-1] == 0


def test_an_unknown_compound_means_what_its_parts_do():
    library_index = Shelf(on("bread", "space")).understood()
    compound, bread, space = library_index.embed(["mysourdoughbakery", "bread", "telescope"])
    assert compound @ bread > compound @ space + 0.3


def test_the_short_cut_past_the_english_stemmer_changes_no_stem():
    stemmer = snowballstemmer.stemmer("english")
    languages = Languages((DATA / "stop-words.toml").read_bytes(), ())
    words = [w for w in Dictionary((DATA / "dictionary.bin").read_bytes()).stems if w.isalpha()]
    for word in words[::7]:
        assert languages.stem(word, ENGLISH) == stemmer.stemWord(word)
