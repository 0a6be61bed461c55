import plistlib

import pytest

from sample_files import only, read
from shoal.model.errors import RefusalError

URL = "https://example.org/?a=1&b=2"


@pytest.mark.parametrize(
    "content",
    [
        f"[InternetShortcut]\r\nURL={URL}\r\nIconIndex=0\r\n",
        f"[DEFAULT]\nBASEURL=https://other.org\n[InternetShortcut]\nURL={URL}\n".encode("utf-16"),
        f"[{{000214A0-0000}}]\nProp3=19,2\n[InternetShortcut]\nIDList=\nURL={URL}\n",
        f"[Desktop Entry]\nType=Link\nURL={URL}\n",
        plistlib.dumps({"URL": URL}),
        plistlib.dumps({"URL": URL}, fmt=plistlib.FMT_BINARY),
    ],
)
def test_a_shortcut_is_a_bookmark_named_by_its_file(content):
    item = only(content, "Sea/Tide-tables 2.0.url")
    assert (item.kind, item.url, item.title) == ("bookmark", URL, "Tide-tables 2.0")
    assert item.was_in[0].names == ("Sea",)


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b"SQLite format 3\0" + bytes(99) + b"CREATE TABLE moz_places", "Import and Backup"),
        (plistlib.dumps({"WebBookmarkType": "List"}, fmt=plistlib.FMT_BINARY), "File › Export"),
    ],
)
def test_a_browsers_database_is_refused_with_the_way_to_export_it(content, advice):
    with pytest.raises(RefusalError, match=advice):
        read(content)
