from shoal.editor.outline import Outline
from small_library import small_store


def test_a_reveal_shuts_the_last_one_but_not_what_the_person_opened():
    outline = Outline(small_store()[0])
    outline.reveal_item("rye")
    assert outline.open.keys() == {"food", "bread"}
    outline.reveal_item("mars")
    assert outline.open.keys() == {"sky"}
    outline.toggle("food")
    outline.reveal_item("x")
    assert outline.open.keys() == {"sky", "food", ""}
