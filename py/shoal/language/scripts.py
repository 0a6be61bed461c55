"""The East Asian scripts, and Thai, each as the inside of a character class."""

import re
from functools import cache

HIRAGANA = "\u3041-\u3096"
KATAKANA = "\u30a1-\u30fa\u30fc\uff66-\uff9d"  # with the long vowel and the half-width forms
HAN = "\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"  # with the mark that repeats one
THAI = "\u0e01-\u0e4e"
HANGUL = "\uac00-\ud7a3"  # has spaces between words, but none inside a compound
CJK = HIRAGANA + KATAKANA + HAN
CJK_PUNCTUATION = "\u3000-\u3004\u3006-\u303f\u30fb\uff00-\uff65"  # and full-width Latin
SPACELESS = THAI + CJK  # in the order that puts the lowest character first


def is_spaceless(word: str) -> bool:
    """Whether the word is in a script that is written without spaces."""
    return not word.isascii() and _spaceless().match(word) is not None


@cache
def _spaceless() -> re.Pattern[str]:
    """Not at import: so many characters take long to compile."""
    return re.compile(f"[{SPACELESS}]")
