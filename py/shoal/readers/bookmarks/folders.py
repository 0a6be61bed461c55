"""The names of the folders that browsers and services make themselves."""

import re

from shoal.model.folders import Root
from shoal.model.items import FolderPath
from shoal.readers.limits import check_nesting
from shoal.readers.strings import one_line

# Names in the browser's language, for files that do not mark their roots. None of these is a
# name that people give a folder of their own.
TOOLBAR_NAMES = """
bookmarks bar|bookmarks toolbar|bookmarks toolbar folder|bookmark bar|bookmarksbar|favorites bar
favourites bar|personal toolbar|personal toolbar folder|lesezeichenleiste|favoritenleiste
lesezeichen-symbolleiste|barre de favoris|barre des favoris|barre personnelle|barra de marcadores
barra de favoritos|barra de herramientas de marcadores|barra dos favoritos|barra dei preferiti
barra dei segnalibri|bladwijzerbalk|bladwijzerwerkbalk|werkbalk favorieten|pasek zakładek
bokmärkesfältet|bogmærkelinje|bokmerkerad|kirjanmerkkipalkki|lišta záložek|yer işaretleri çubuğu
панель закладок|панель избранного|书签栏|书签工具栏|收藏夹栏|書籤列|書籤工具列|ブックマーク バー
ブックマークバー|ブックマークツールバー|お気に入りバー|북마크바|북마크 도구 모음
"""
OTHER_NAMES = """
other bookmarks|unsorted bookmarks|unfiled bookmarks|other favorites|other favourites
weitere lesezeichen|andere lesezeichen|weitere favoriten|autres favoris|autres marque-pages
otros marcadores|otros favoritos|outros favoritos|outros marcadores|altri preferiti
altri segnalibri|andere bladwijzers|inne zakładki|pozostałe zakładki|övriga bokmärken
andra bokmärken|andre bogmærker|andre bokmerker|muut kirjanmerkit|ostatní záložky
diğer yer işaretleri|другие закладки|інші закладки|其他书签|其他收藏夹|其他書籤
その他のブックマーク|他のブックマーク|기타 북마크
"""
MENU_NAMES = """
bookmarks menu|bookmarksmenu|lesezeichen-menü|lesezeichenmenü|menu des marque-pages|menu signets
menú de marcadores|menú marcadores|menu de favoritos|menu segnalibri|bladwijzermenu|menu zakładek
меню закладок|书签菜单|書籤選單|ブックマークメニュー
"""
MOBILE_NAMES = """
mobile bookmarks|mobile favorites|mobile lesezeichen|favoris sur mobile|marque-pages mobiles
marcadores del móvil|favoritos de dispositivos móveis|mobiele bladwijzers|мобильные закладки
移动设备书签|モバイルのブックマーク|모바일 북마크
"""
# People use these too, so one is the toolbar only as the first entry of Safari's export.
FAVOURITES_NAMES = """
favorites|favourites|favoriten|favoris|favoritos|preferiti|favorieten|favoriter|favoritter|ulubione
suosikit|oblíbené|favoriler|избранное|个人收藏|喜好項目|お気に入り|즐겨찾기
"""
# What read-later services put in a table's folder column for a link that is in no folder.
STATES = frozenset({"unsorted", "unread", "archive", "read archive", "unlabeled"})
# The folder that a browser puts an imported file in, perhaps with a number or a date.
WRAPPER = re.compile(
    r"(?:imported|importiert|importés?|importados?|importati|geïmporteerd|zaimportowane|importerade"
    r"|importeret|importert|tuodut|importováno|içe aktarıl\w+|импортирован\w+|імпортован\w+"
    r"|已导入|已匯入|インポート\w*|가져온 북마크)(?!\w)",
    re.IGNORECASE,
)


def _listed(names: str) -> list[str]:
    return names.strip().replace("\n", "|").split("|")


_NAMES: dict[Root, str] = {
    "toolbar": TOOLBAR_NAMES,
    "other": OTHER_NAMES,
    "menu": MENU_NAMES,
    "mobile": MOBILE_NAMES,
}
ROOT_NAMES = {name: root for root, names in _NAMES.items() for name in _listed(names)}
FAVOURITES = frozenset(_listed(FAVOURITES_NAMES))


def folder_at(*names: str) -> FolderPath | None:
    """For a path that has only names to go by. A blank name adds no level."""
    if not (path := tuple(filter(None, map(one_line, names)))):
        return None
    check_nesting(len(path))
    first = path[0].lower()
    is_state = len(path) == 1 and first in STATES
    return FolderPath(path, "main" if is_state else ROOT_NAMES.get(first, ""))
