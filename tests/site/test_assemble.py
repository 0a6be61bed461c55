import pytest

from shoal.site.assemble import build


@pytest.mark.parametrize("name", ["thesis.tex", "index.html"])
def test_a_folder_of_other_files_is_never_emptied(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(FileExistsError, match="did not build"):
        build(tmp_path)
    assert (tmp_path / name).read_text() == "mine"
