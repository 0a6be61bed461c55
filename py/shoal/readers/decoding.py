"""Bytes to text."""

from bs4.dammit import EncodingDetector, UnicodeDammit
from charset_normalizer.constant import CHARDET_CORRESPONDENCE, IANA_SUPPORTED

# What a file that names no encoding may be taken to be in. The Latin code pages are too alike to
# tell apart in a short text, so only the commonest is here.
LIKELY = """
utf_8 cp1252 cp1251 cp1253 cp1255 cp1256 koi8_r cp874 cp932 shift_jis euc_jp gb18030 big5 cp949
"""
UNLIKELY = {
    CHARDET_CORRESPONDENCE.get(name, name).lower()
    for name in set(IANA_SUPPORTED).difference(LIKELY.split())
}


def decode(data: bytes) -> tuple[str, bool]:
    """By its byte order mark, as UTF-8, as it declares, or as a guess: the first that fits.

    Also tells whether it was a guess.
    """
    declared = EncodingDetector.find_declared_encoding(data, is_html=True)
    text = UnicodeDammit(
        data, is_html=True, user_encodings=["utf-8"], exclude_encodings=UNLIKELY - {declared}
    )
    used = text.original_encoding or "utf-8"
    return text.unicode_markup or "", used != declared and not used.startswith("utf")
