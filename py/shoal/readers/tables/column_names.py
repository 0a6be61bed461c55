"""What services and people call the fields of a link."""

import re
from collections.abc import Sequence
from functools import lru_cache

from shoal.language.scripts import CJK, HANGUL
from shoal.readers.strings import plain_name

# For each field, the names that it goes by, the likeliest first. A service that has both kinds
# means its own copy or its API by "url", so the names for the page itself come before that.
NAMES = {
    "url": "htmlurl originalurl url givenurl href link uri canonical alternate permalink address"
    " webaddress website weblink hyperlink urls links adresse adres lien enlace dirección endereço"
    " indirizzo collegamento länk odkaz bağlantı ссылка адрес 网址 链接 網址 連結 リンク 링크 주소",
    "title": "title fullname name headline titel titre título titulo titolo tytuł název otsikko"
    " başlık nom nombre nome naam nazwa namn navn bezeichnung название заголовок назва 标题 名称"
    " 標題 タイトル 名前 제목",
    "note": "note notes comment comments remark remarks memo notiz notizen kommentar bemerkung"
    " commentaire remarque nota notas comentario notitie opmerking notatka заметка комментарий 备注"
    " 笔记 メモ 메모",
    "text": "description extended excerpt summary text selftext abstract beschreibung descripción"
    " descrição descrizione beschrijving omschrijving opis résumé описание 描述 摘要 説明 설명",
    "highlights": "highlights highlight selection quote annotations",
    "content": "content textcontent htmlcontent fulltext body inhalt contenu contenido",
    "tags": "tags tag labels keywords topics categories schlagwörter schlagworte stichwörter"
    " étiquettes motsclés etiquetas etichette tagi теги метки 标签 標籤 タグ 태그",
    "folder": "folder folders collection collections list lists category path ordner kategorie"
    " dossier catégorie carpeta categoría categoria cartella categorie kategoria папка категория"
    " 文件夹 分类 フォルダ 폴더",
    "authors": "authors author publishedby autor auteur autore автор 作者",
    "date": "saved savedat bookmarked added timeadded dateadded adddate created createdat"
    " timestamp timestampusec time date datum fecha data erstellt hinzugefügt gespeichert créé"
    " ajouté création creado zeitstempel дата 日期 日付 날짜 published",
}
RANKS = {
    name: (field, rank) for field, names in NAMES.items() for rank, name in enumerate(names.split())
}
# A name with several of these words is the field that comes first: "Folder name", "Link title".
BY_PRECEDENCE = ("date", "tags", "folder", "authors", "highlights", "note", "text", "title", "url")
# These mean the field only when they stand alone: "Reading time", "Email address".
ONLY_ALONE = {"time", "data", "address", "adresse", "list", "path", "text", "alternate", "links"}
# With one of these words, a name is about something other than the link.
OTHER_THINGS = re.compile(
    r"ids?|count|number|type|colou?r|position|location|length|by|is|has|user|owner|first|last|file"
    r"|site|domain|host|feed|image|img|icon|favicon|thumbnail|cover|picture|avatar|preview|api"
    r"|update|updated|modified|parent|status|publication"
)
ADDRESS_WORDS = ("url", "uri", "href")
WORD = re.compile(r"[A-Z]+s?(?![^\W\d_A-Z])|[A-Z]?[^\W\d_A-Z]+")
MOST_WORDS = 5
# German joins a name to what qualifies it, and so do scripts without spaces: "Kanaltitel".
COMPOUND_ENDINGS = (
    "titel",
    "datum",
    "beschreibung",
    *filter(re.compile(f"[{CJK}{HANGUL}]").match, RANKS),
)
QUALIFIED = 1000  # added to a rank, so that a bare name comes first


@lru_cache(maxsize=4096)
def field_named(name: str) -> tuple[str, int] | None:
    """The field, and how well the name fits it: the lower, the better."""
    if exact := RANKS.get(plain_name(name)):
        return exact
    words = _words_of(name)
    if len(words) > MOST_WORDS or any(map(OTHER_THINGS.fullmatch, words)):
        return None
    found = [RANKS[known] for word in words if (known := _known_word(word))]
    if any(word in ADDRESS_WORDS for word in words):  # "Comments URL" holds no comments
        return ("url", QUALIFIED) if all(fit[0] in ("url", "date") for fit in found) else None
    found = [(field, rank) for field, rank in found if field in BY_PRECEDENCE]
    best = min(found, key=lambda fit: (BY_PRECEDENCE.index(fit[0]), fit[1]), default=None)
    # For a date the word decides: "Saved date" is better than "Date".
    return best and (best[0], best[1] + QUALIFIED * (best[0] != "date"))


def columns_by_field(header: Sequence[str]) -> dict[str, list[int]]:
    """The places of each field's columns, the likeliest first."""
    fits = [(fit, place) for place, name in enumerate(header) if (fit := field_named(name))]
    # Beside "Description", "Licence description" is about something else.
    named_barely = {field for (field, rank), _ in fits if rank < QUALIFIED} - {"url"}
    kept = sorted(fit for fit in fits if fit[0][1] < QUALIFIED or fit[0][0] not in named_barely)
    return {field: [place for fit, place in kept if fit[0] == field] for field in NAMES}


def is_unknown(name: str) -> bool:
    """Whether it names neither a field nor something that is known to be none."""
    return not (field_named(name) or any(map(OTHER_THINGS.fullmatch, _words_of(name))))


def _words_of(name: str) -> list[str]:
    return [word.lower() for word in WORD.findall(name[:200])]


def _known_word(word: str) -> str:
    if word in RANKS:
        return "" if word in ONLY_ALONE else word
    return next(filter(word.endswith, COMPOUND_ENDINGS), "")
