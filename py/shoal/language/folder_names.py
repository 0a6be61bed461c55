"""Folder names that say nothing of what the folder holds."""

import re
from enum import Enum, auto


class HeapName(Enum):
    CATCH_ALL = auto()  # "Misc": its links are there for want of a better place
    UNNAMED = auto()  # "New folder", a date or a saved session: it may well have one topic
    PURPOSE = auto()  # "Read later", "2019": no topic, but the person may want it as it is


_CATCH_ALL = (
    r"(?:(?:misc|miscellaneous|random|other|various|assorted|unsorted|general)\W*)+"
    r"(?:stuff|things|links|bookmarks|sites)?|stuff|things|others|etc|junk|dump|unfiled"
    r"|uncategori[sz]ed|to ?sort|sort(?: me| later)|imported(?: from .+)?|links|bookmarks"
    r"|mobile bookmarks"
    r"|sonstiges?|verschiedenes|diverses|kram|unsortiert|divers|autres|en vrac|varios|otros"
    r"|cosas|diversos|outros|varie|altro|overig|разное|прочее|其他|其它|杂项|未分类|その他|기타"
)
_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"(?:uary|ruary|ch|il|e|y|ust|t|(?:tem|em|o)ber)?"
)
_DATE = (
    r"\d{1,4}[-./_ ]\d{1,2}[-./_ ]\d{2,4}|(?:19|20)\d\d[01]\d[0-3]\d"
    rf"|{_MONTH}\.? \d\d?,? \d{{4}}|\d\d?\.? {_MONTH},? \d{{4}}"
)
_UNNAMED = (
    r"new folder|untitled(?: folder)?|folder(?: name)?|neuer ordner|nouveau dossier|nueva carpeta"
    r"|nova pasta|nuova cartella|nieuwe map|новая папка|新建文件夹|新しいフォルダー?|새 폴더"
    r"|(?:saved|open|all|old) (?:tabs|session|window)|(?:session|window) \d+"
    rf"|(?:(?:saved )?(?:tabs|session|bookmarks)\W+)?(?:{_DATE})(?:[\d\W_t]*(?:[ap]m)?)"
)
_BIN = (
    r"trash|deleted|papierkorb|corbeille|papelera|lixeira|lixo|cestino|prullenbak|kosz|koš|papperskorg"
    r"|papirkurv|roskakori|çöp kutusu|корзина|кошик|回收站|垃圾桶|ごみ箱|ゴミ箱|휴지통"
)
_PURPOSE = (
    r"read(?: it)? later|later|reading list|to ?-?(?:read|do|watch|check)|unread|inbox|saved"
    r"|starred|favou?rites|interesting|archive|old|te?mp|(?:19|20)\d\d(?:[-./]\d\d)?"
    rf"|{_MONTH} \d{{4}}"
)
# A browser numbers a name that is taken, and puts brackets round one that was left as offered.
_PATTERNS = {
    kind: re.compile(rf"\W*(?:{words})(?:[\W_]*\d{{1,2}})?\W*", re.IGNORECASE)
    for kind, words in (
        (HeapName.CATCH_ALL, _CATCH_ALL),
        (HeapName.UNNAMED, _UNNAMED),
        (HeapName.PURPOSE, _PURPOSE),
    )
}
LONGEST = 48  # characters


def is_bin(name: str) -> bool:
    return bool(re.fullmatch(_BIN, name, re.IGNORECASE))


def heap_name(name: str) -> HeapName | None:
    """None for a name that may be a topic's."""
    if len(name) > LONGEST:
        return None
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.fullmatch(name)), None)
