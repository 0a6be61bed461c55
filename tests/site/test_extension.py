import json
import re
from zipfile import ZipFile

import pytest

from shoal.site.extension import BROWSERS, build_extension
from shoal.site.paths import PROJECT


@pytest.fixture(scope="module", params=BROWSERS)
def archive(request, tmp_path_factory):
    build_extension(out := tmp_path_factory.mktemp("extension") / "shoal.zip", request.param)
    with ZipFile(out) as opened:
        yield opened


def test_no_page_can_reach_it_and_it_runs_only_its_own_code(archive):
    manifest = json.loads(archive.read("manifest.json"))
    doors = {"content_scripts", "web_accessible_resources", "externally_connectable", "sandbox"}
    assert not manifest.keys() & {*doors, "host_permissions"}
    policy = manifest["content_security_policy"]["extension_pages"]
    assert "script-src 'self' 'wasm-unsafe-eval'; worker-src 'self';" in policy
    named = re.findall(r'(?:src|href)="([^"]*)"', archive.read("index.html").decode())
    assert "loader.mjs" in named
    assert {*named, *manifest["icons"].values()} <= set(archive.namelist())


def test_the_manual_explains_every_permission(archive):
    manual = (PROJECT / "docs" / "extension.md").read_text("utf-8")
    permissions = json.loads(archive.read("manifest.json"))["permissions"]
    assert [name for name in permissions if f"`{name}`" not in manual] == []


def test_another_extensions_folder_is_never_emptied(tmp_path):
    (tmp_path / "manifest.json").write_text("mine")
    with pytest.raises(FileExistsError, match="did not build"):
        build_extension(tmp_path, "chromium")
    assert (tmp_path / "manifest.json").read_text() == "mine"
