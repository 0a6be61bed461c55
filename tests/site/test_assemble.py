import subprocess
import sys

import pytest

from shoal.site.assemble import build
from shoal.site.notices import notices
from shoal.site.paths import PACKAGE


def test_building_needs_no_package_that_a_fresh_checkout_lacks():
    bare = [sys.executable, "-S", "-m", "shoal.site.cli", "extension", "--help"]
    run = subprocess.run(bare, cwd=PACKAGE.parent, capture_output=True, text=True)
    assert (run.stderr, run.returncode) == ("", 0)


@pytest.mark.parametrize("name", ["thesis.tex", "index.html"])
def test_a_folder_of_other_files_is_never_emptied(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(FileExistsError, match="did not build"):
        build(tmp_path)
    assert (tmp_path / name).read_text() == "mine"


def test_the_notices_hold_a_licence_for_everything_outside_the_wheels():
    listed, *sections = notices().split("\n## ")
    texts = dict(section.split("\n", 1) for section in sections)
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in texts["CPython"]
    assert "Mozilla Public License" in texts["Pyodide"]
    assert "Apache License" in texts.pop("@pyscript/core")
    assert "coincident" in texts
    assert [name for name in texts if name.split("/")[-1].lower() not in listed.lower()] == []
