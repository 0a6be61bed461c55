from codecs import BOM_UTF8

import pytest

from shoal.readers.decoding import BROKEN, decode

META = b'<meta charset="UTF-8">'


@pytest.mark.parametrize(("start", "charset"), [(META, ""), (BOM_UTF8, ""), (b"", "UTF-8")])
def test_declared_utf8_with_a_cut_character_is_still_utf8(start, charset):
    text, warning = decode(start + "Café 東京 東".encode()[:-1], charset)
    assert text.endswith("Café 東京 \ufffd")
    assert warning == BROKEN


@pytest.mark.parametrize(
    ("data", "charset"),
    [
        (b"Caf\xe9", "ISO-8859-1"),
        (META + b"Caf\xe9", "iso-8859-1"),
        (b'<meta charset="latin1">Caf\xe9', "utf-8"),
        ("Café".encode(), "iso-8859-1"),
        ("Café".encode(), "no-such-charset"),
    ],
)
def test_the_charset_of_a_header(data, charset):
    text, warning = decode(data, charset)
    assert (text[-4:], warning) == ("Café", "")


def test_valid_utf8_is_never_guessed_at(monkeypatch):
    monkeypatch.delattr("chardet.detect")
    assert decode("Café".encode()) == ("Café", "")
