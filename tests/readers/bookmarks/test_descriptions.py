from shoal.readers.bookmarks.netscape import read
from shoal.readers.file import File


def description(*lines):
    link = '<DT><A HREF="https://example.org/" DESCRIPTION="A loaf">Rye</A>'
    described = "".join(f"<DD>{line}\n" for line in lines)
    text = f"<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><p>\n{link}\n{described}</DL><p>\n"
    (item,) = read(File("bookmarks.html", text.encode())).items
    return item.text


def test_twenty_thousand_descriptions_of_one_bookmark_are_all_kept_in_order():
    lines = [f"Highlight {number}." for number in range(20_000)]
    assert description(*lines).split("\n\n") == ["A loaf", *lines]


def test_a_repeated_description_is_kept_once_however_long():
    long = "Let it rest. " * 1000 + "Bake."
    assert description("A loaf", long, "", long) == f"A loaf\n\n{long}"
