from shoal.bench.owners import are_alike, best_groups


def test_each_large_folder_is_scored_by_its_nearest_group_at_any_level():
    paths = [("Music", "Jazz")] * 10 + [("Music",)] * 10 + [()] * 10 + [("Music",)] * 5
    labels = ["jazz"] * 10 + ["songs"] * 20 + ["", "", "", "", "few"]
    assert best_groups(paths, labels) == {"jazz": (1, "Jazz"), "songs": (20 / 41, "Music")}


def test_names_are_alike_if_a_word_starts_alike():
    assert are_alike("DEEP_LEARNING", "Machine learning")
    assert are_alike("Café", "Cafes")
    assert not are_alike("Art of war", "Book of hours")
