import pytest

from sample_files import PROSE, body_of, only, read
from shoal.readers.bookmarks.list_lines import MARKED_LINK

A, B, C = (f"https://example.org/{name}" for name in "abc")


def links(text, name="links.txt"):
    return [(item.url, item.title, item.text) for item in read(text, name).items]


def folders(text):
    return ["/".join(i.was_in[0].names) if i.was_in else "" for i in read(text, "a.md").items]


@pytest.mark.parametrize(
    ("line", "title", "remark"),
    [
        (f"- [Rye]({A}) - dense, and keeps", "Rye", "dense, and keeps"),
        (f"* **[Rye]({A})**: dense ([source]({B}))", "Rye", "dense (source)"),
        (f'1. [ ] [Rye \\[2\\] [pdf]]({A} "hover") (old)', "Rye [2] [pdf]", "(old)"),
        (f"- [Rye](<{A}>) — dense [![Build]({B}.svg)]({B})", "Rye", "dense"),
        (f"| [Rye]({A}) | dense |", "Rye", "dense"),
        (f"### [Rye]({A})", "Rye", ""),
        (f"- [[{A}][Rye]]", "Rye", ""),
        (f"{A}|Rye", "Rye", ""),
        (f"{A} |Rye", "Rye", ""),
        (f"{A}  # dense", "dense", ""),
        (f"{A} Rye // dense", "Rye", "dense"),
        (f"{A} | Issue # 5 of {B} today", f"Issue # 5 of {B} today", ""),
        (f"{A}, Salt, fat and heat", "Salt, fat and heat", ""),
        (f"{A} | {'Long ' * 150}one", f"{'Long ' * 150}one", ""),
        (f"Salt, fat and heat, {A}", "Salt, fat and heat", ""),
        (f"Ada on {B} and more - {A}", f"Ada on {B} and more", ""),
        (f"Rye - {A} - dense", "Rye", "dense"),
        (f"Rye {A} # dense", "Rye", "dense"),
        (f"Rye ({A})", "Rye", ""),
        (f"Rye <{A}>", "Rye", ""),
        (f"#rye // Shop - {A}", "#rye // Shop", ""),
        (f"## Rye: {A}", "Rye", ""),
        (f"<{A}>", "", ""),
        (f"ライ麦パン：{A}", "ライ麦パン", ""),
    ],
    ids=lambda value: value[:30],
)
def test_the_forms_of_a_line(line, title, remark):
    assert links(f"{line}\n{C} | Last") == [(A, title, remark), (C, "Last", "")]


@pytest.mark.parametrize(
    "url",
    [
        f"{A}_(bread)",
        f"{A}/@52.5,13.4,14z",
        f"{A}?q=a|b&copy=2",
        f"{A};v=1",
        f"{A}_Inc.",
        f"{A}/東京",
    ],
)
@pytest.mark.parametrize("form", ["{}", "{} | Rye", "Rye, {}", "- [Rye]({})", "Rye ({})"])
def test_an_address_is_never_cut(url, form):
    assert [link[0] for link in links(f"{form.format(url)}\n{form.format(B)}")] == [url, B]


@pytest.mark.parametrize(
    "text",
    [
        f"Rye\n{A}\n\nStars\n{B}\n",
        f"Rye\n{A}\nStars\n{B}\n",
        f"- Rye:\n  {A}\n- **Stars**\n  {B}\n",
        f"{A}\nRye\n\n{B}\nStars\n",
        f"{A}\nRye\n{B}\nStars\n",
        f"My links\n\nRye\n{A}\n\nStars\n{B}\n",
        f"Rye\n\n{A}\n\nStars\n\n{B}\n",
        f"Rye\t{A}\nStars\t{B}\n",
    ],
)
def test_a_title_on_its_own_line(text):
    assert links(text) == [(A, "Rye", ""), (B, "Stars", "")]
    assert folders(text) == ["", ""]


def test_a_remark_on_its_own_line():
    assert links(f"Rye\n{A}\nDense.\n\nStars\n{B}\n")[0] == (A, "Rye", "Dense.")
    assert links(f"- [Rye]({A})\n  - Dense\n- [Stars]({B})\n")[0] == (A, "Rye", "Dense")


@pytest.mark.parametrize(
    "text",
    [
        f"# Reading\n\n## Food\n\n*To eat*\n\n{A}\n### Bread\n{B}\n\n## Sky\n{C}",
        f"Food\n====\n{A}\n\nBread\n-----\n{B}\n\nSky\n===\n{C}",
        f"- Food\n  - [a]({A})\n  - Bread\n    - [b]({B})\n- Sky\n  - [c]({C})",
        f"Food\n\ta {A}\n\tBread\n\t\tb {B}\nSky\n\tc {C}",
        f"# Food\n- {A}\n\n**Bread**\n\n- [b]({B})\n# Sky\n- {C}",
        f"## Food\na\n{A}\n\nBread\n\nb\n{B}\n\n## Sky\nc\n{C}",
    ],
)
def test_headings_and_indents_are_folders(text):
    assert folders(text) == ["Food", "Food/Bread", "Sky"]


def test_a_folder_ends_with_its_indent():
    assert folders(f"Food:\n  {A}\n  {B}\n{C}") == ["Food", "Food", ""]
    assert folders(f"Food\n{A}\n{B}\n\nSky\n{C}") == ["Food", "Food", "Sky"]


def test_what_is_left_out_is_counted_with_its_line():
    reading = read(f"These are the good ones.\n\n{A}\n# {B}\n{B}\n{C}\n")
    assert reading.skipped == {"no address": 1, "commented out": 1}
    assert reading.warnings == ["Skipped, no address: line 1.", "Skipped, commented out: line 4."]


@pytest.mark.parametrize(
    "note",
    [
        f"# Boiler\n\nReset it and check the valve, as shown at {A}",
        f"# Boiler\n\nValve: {A}\nManual: {B}",
        f"Book the valve at {A}\nThe times are on {B}\nFor parts see {C}",
        f"---\ntags: [home]\n---\n- [valve]({A})\n- [b]({B})\n- [c]({C})",
        f"# Boiler\n\nCheck the valve {A}\nRead the manual {B}\nRing the fitter {C}",
        f"# Boiler\n\n- Get a valve from {A}\n- For the manual see {B}\n- Book it at {C}",
        f"Boiler\n\nReset it and check the valve {A}",
        f"Boiler\nThe valve is stuck.\n{A}",
        f"#home\n\n- valve {A}\n- b {B}\n- c {C}",
        f"I changed the [valve]({A}) today.\n\n[The manual]({B}) was no help.",
        f"{PROSE}\n\n{PROSE}\n\nvalve:\n- {A}\n- {B}",
    ],
)
def test_a_short_note_that_holds_addresses_stays_a_note(note):
    assert only(note, "Boiler.md").kind == "text"
    assert "valve" in body_of(read(note, "Boiler.md")).text.lower()


@pytest.mark.parametrize(
    "entry",
    [f"{A} | {B}", f"{A} - {A}", f"www.b.org home - {A}", f"www.example.org/a\n{A}"],
)
def test_a_title_that_is_an_address_is_no_bookmark(entry):
    assert [link[0] for link in links(f"{entry}\n")] == [A]


@pytest.mark.parametrize(
    ("line", "definition"),
    [
        ("- [Rye][1] - dense", f"[1]: {A}"),
        ("- [Rye][My  Loaf]: dense", f'  [my loaf]: <{A}> "hover"'),
        ("- [Rye][] - dense", f"[rye]: {A} (hover)"),
        ("- [ ] [Rye] - dense", f"[Rye]: {A}"),
        ("- [Rye][1] - dense [![Build][pic]][ci]", f"[1]: {A}\n[pic]: {B}.svg\n[ci]: {B}"),
        (f"- [Rye]({A}) - dense [![Build][pic]]({B})", f"[pic]: {B}.svg"),
    ],
)
def test_a_reference_link_is_read_like_any_other(line, definition):
    text = f"## Bread\n{line}\n## Other\n- [Last]({C})\n\n{definition}\n"
    assert links(text) == [(A, "Rye", "dense"), (C, "Last", "")]
    assert folders(text) == ["Bread", "Other"]


def test_a_definition_that_no_title_refers_to_is_still_a_link():
    text = f"- [Rye][1] see [2]\n\n[1]: {A}\n[2]: {B}\n[3]: {C}"
    assert links(text) == [(A, "Rye", "see [2]"), (B, "", ""), (C, "", "")]


def test_definitions_are_found_at_the_end_of_a_long_list():
    entries = [f"- [Loaf {n}][{n}] - {PROSE}" for n in range(400)]
    text = "\n".join([*entries, "", *(f"[{n}]: {A}{n}" for n in range(400))])
    assert [title for _, title, _ in links(text, "a.md")] == [f"Loaf {n}" for n in range(400)]


def test_an_escaped_bracket_opens_no_link():
    """Trying each one as a link's start took minutes for a long line."""
    assert MARKED_LINK.search(rf"\[Rye]({A})") is None
