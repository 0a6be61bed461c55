import numpy as np

from collage_world import COLLAGE, SITES, TOPICS, CollageWorld, topic_of
from shoal.boards.contents import MAP
from shoal.engine.collage.agent import fill, recluster, step
from shoal.engine.collage.explanations import find_clusters, show_field, why_here
from shoal.model.collages import COLUMN_WIDTH, ROW_HEIGHT
from shoal.model.weights import DEFAULT_WEIGHTS, FEATURES, set_weight
from shoal.protocol.jobs.collage import Subject

HEADINGS = {"money": ["finance"], "music": ["music"]}


def test_clusters_are_the_topics_named_by_a_heading_or_their_own_words():
    world = CollageWorld().run(fill).run(recluster)
    clusters = world.ask(find_clusters)
    assert len(clusters) == 4
    for cluster in clusters:
        (topic,) = {topic_of(world.library.pieces[key]) for key in cluster.keys}
        fitting = {*TOPICS[topic].split(), *HEADINGS.get(topic, ())}
        assert set(cluster.name.lower().split()) & fitting


def test_a_card_moved_away_leaves_its_cluster():
    world = CollageWorld().run(fill)
    world.edit(stray := world.shown[0], x=-5000)
    assert all(stray.key not in cluster.keys for cluster in world.ask(find_clusters))


def test_clusters_by_site_are_named_after_it():
    world = CollageWorld(weights=set_weight(DEFAULT_WEIGHTS, FEATURES.index("Site"), 100))
    assert {cluster.name for cluster in world.run(fill).ask(find_clusters)} == set(SITES)


def test_the_next_card_lands_where_the_heat_is():
    world = CollageWorld().run(step, 20)
    heat, collage = world.ask(show_field, Subject(COLLAGE)), world.library.collages[COLLAGE]
    piece = world.run(step).shown[-1]
    cells = np.frombuffer(heat.cells, np.uint8).reshape(collage.rows, collage.columns)
    assert heat.label == world.library.items[piece.item].title
    assert cells[piece.card.y // ROW_HEIGHT + 1, piece.card.x // COLUMN_WIDTH + 1] > 150


def test_why_here_names_neighbours_features_and_shared_words_on_both_boards():
    world = CollageWorld().run(fill)
    piece = world.shown[30]
    world.library.cards |= {other.item: other.card for other in world.shown}
    for subject in Subject(COLLAGE, piece.key), Subject(MAP, piece.item):
        ties = world.ask(why_here, subject)
        assert [tie.strength for tie in ties] == sorted((t.strength for t in ties), reverse=True)
        assert ties[0].key.endswith(topic_of(piece))
        assert ties[0].features[0] == "Words"
        own = set(world.library.items[piece.item].title.split())
        assert set(ties[0].words) >= own & set(ties[0].label.split()) != set()


def test_an_empty_collage_has_nothing_to_explain():
    world = CollageWorld(each=0)
    assert world.ask(find_clusters) == world.ask(why_here, Subject(COLLAGE, "gone")) == []
    assert not world.ask(show_field, Subject(COLLAGE)).cells
    assert not world.ask(recluster)
