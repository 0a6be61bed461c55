from random import Random

from msgspec.structs import replace

from topic_library import Shelf, on, topic_of

TOPICS = ("bread", "garden", "space", "guitar")


def vault(seed=0, strays=0.2, links=3, topics=TOPICS):
    """Each note links to a few others, most of them of its topic. The topics come in pairs."""
    chance, notes = Random(seed), on(*topics)
    halves = [
        replace(note, id=f"{note.id}{number % 2}", kind="text", link_names=(note.id,))
        for number, note in enumerate(notes)
    ]

    def target(note):
        same = [other for other in halves if topic_of(other.id) == topic_of(note.id)]
        return chance.choice(halves if chance.random() < strays else same).link_names[0]

    return [replace(note, links_to=tuple(target(note) for _ in range(links))) for note in halves]


def test_linked_notes_are_neighbours_where_their_words_cannot_tell():
    def share_in_own_half(notes):
        index = Shelf(notes).understood()
        nearest = index.neighbourhood.neighbours.rows[:, :3]
        halves = [topic_of(key) for key in index.ids]
        pairs = [(halves[row], halves[other]) for row, near in enumerate(nearest) for other in near]
        return sum(a == b for a, b in pairs) / len(pairs)

    assert share_in_own_half(vault()) > share_in_own_half(vault(links=0)) + 0.2
