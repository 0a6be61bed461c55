"""Folders, and the ones that browsers and services make themselves."""

from shoal.model.items import Folder, Root
from shoal.readers.limits import check_nesting
from shoal.readers.strings import one_line

# Most exports mark the toolbar, but the other roots are known only by name, in the
# browser's language.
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
bookmarks|other bookmarks|all bookmarks|mobile bookmarks|bookmarks menu|bookmarksmenu
unsorted bookmarks|unfiled bookmarks|other favorites|other favourites|mobile favorites|favorites
favourites|reading list|speed dial|imported|unlabeled|unsorted|unread|archive|read archive
weitere lesezeichen|andere lesezeichen|mobile lesezeichen|lesezeichen-menü|lesezeichenmenü
favoriten|weitere favoriten|leseliste|autres favoris|favoris sur mobile|autres marque-pages
menu des marque-pages|marque-pages mobiles|menu signets|favoris|liste de lecture|otros marcadores
marcadores del móvil|menú de marcadores|menú marcadores|otros favoritos|favoritos|lista de lectura
outros favoritos|outros marcadores|favoritos de dispositivos móveis|menu de favoritos
altri preferiti|altri segnalibri|menu segnalibri|preferiti|elenco lettura|andere bladwijzers
mobiele bladwijzers|bladwijzermenu|favorieten|inne zakładki|pozostałe zakładki|menu zakładek
övriga bokmärken|andra bokmärken|andre bogmærker|andre bokmerker|muut kirjanmerkit|ostatní záložky
diğer yer işaretleri|другие закладки|меню закладок|мобильные закладки|избранное|інші закладки
其他书签|移动设备书签|书签菜单|个人收藏|其他收藏夹|其他書籤|書籤選單|その他のブックマーク
モバイルのブックマーク|他のブックマーク|ブックマークメニュー|お気に入り|기타 북마크|모바일 북마크
"""
_NAMES: dict[Root, str] = {"toolbar": TOOLBAR_NAMES, "other": OTHER_NAMES}
ROOTS = {
    name: root
    for root, names in _NAMES.items()
    for name in names.strip().replace("\n", "|").split("|")
}


def subfolder(parent: Folder | None, name: str, root: Root = "") -> Folder | None:
    """`root` is what the file itself says of the folder. One with no name adds no level."""
    if not (name := one_line(name)):
        return parent
    if parent is None or (root and parent.root and not parent.topic):
        # Opera and Vivaldi wrap the toolbar in a further folder of their own.
        return Folder((name,), root or ROOTS.get(name.lower(), ""))
    check_nesting(len(parent.names) + 1)
    return Folder((*parent.names, name), parent.root)


def folder_at(*names: str) -> Folder | None:
    folder = None
    for name in names:
        folder = subfolder(folder, name)
    return folder
