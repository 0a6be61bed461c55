from shoal.editor.search.snippets import LENGTH, Marker
from shoal.writers.markup import tag


def test_whole_words_are_marked_whatever_their_case():
    assert Marker(["car"]).marked("Car, cart, scar") == "<mark>Car</mark>, cart, scar"


def test_symbols_are_marked_as_they_are():
    assert Marker(["C++", "("]).marked("C++11 (C)") == "<mark>C++</mark>11 <mark>(</mark>C)"


def test_overlapping_pairs_make_one_mark():
    assert Marker(["机器", "器学", "学习"]).marked("用机器学习") == "用<mark>机器学习</mark>"


def test_a_latin_word_is_marked_inside_chinese():
    assert Marker(["python"]).marked("学Python吧") == "学<mark>Python</mark>吧"


def test_text_stays_text():
    marked = Marker(["amp", "b"]).marked("<b>&")
    assert tag("p", marked, title='"><i>') == (
        '<p title="&quot;&gt;&lt;i&gt;">&lt;<mark>b</mark>&gt;&amp;</p>'
    )


def test_the_snippet_is_where_most_of_the_words_meet():
    text = "rye " * 3 + "filler " * 200 + "a rye loaf " + "filler " * 200
    snippet = Marker(["rye", "loaf"]).snippet(text)
    assert "a rye loaf" in snippet
    assert snippet.startswith("…filler ")
    assert snippet.endswith(" filler…")
    assert len(snippet) <= LENGTH + 2


def test_with_no_match_the_snippet_is_the_opening():
    assert Marker([]).snippet("Short\n text") == "Short text"


def test_the_snippet_holds_the_phrase_however_many_of_its_words_come_first():
    marker = Marker(["loaf"], [(("rye",), ("bread", "Bread"))])
    assert "rye\u2010bread" in marker.snippet("rye loaf and bread. " * 400 + "A rye\u2010bread.")
    assert marker.marked("rye, rye\nbread loaf") == (
        'rye, <mark class="phrase">rye\nbread</mark> <mark>loaf</mark>'
    )
