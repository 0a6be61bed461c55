import numpy as np
import pytest

from shoal.engine.collage.elements import choose_elements
from shoal.engine.collage.features import Crowd, label_codes, labels_of
from shoal.model.collages import Piece
from shoal.model.items import Body, Element, FolderPath, Item
from shoal.model.weights import FEATURES


def codes(image="", **fields):
    return label_codes(labels_of(Piece("", "", image=image), Item("", "", **fields)))


def test_every_feature_is_a_similarity_from_0_to_1():
    kitchen = FolderPath(("Bookmarks bar", "Kitchen", "Bread"), "toolbar"), FolderPath(("Kitchen",))
    first = codes(
        url="https://www.a.example/1",
        tags=("rye", "easy"),
        authors=("Ann",),
        was_in=kitchen[:1],
    )
    second = codes(
        "x/1.png",
        url="http://a.example/2",
        tags=("Rye",),
        kind="page",
        was_in=kitchen[1:],
    )
    crowd = Crowd(
        vectors=np.array([[1, 0], [0.6, 0.8]]),
        stems=np.array([[0, 1], [1, 2]]),
        labels=np.dstack([first, second]),
        arrivals=np.array([0, 30]),
        interests=np.array([2, -1]),
    )
    assert crowd.similarities([0, 1])[:, 0, 0] == pytest.approx(1)
    assert dict(zip(FEATURES, crowd.similarities([0, 1])[:, 0, 1], strict=True)) == pytest.approx(
        {
            "Words": 0.6,
            "Media type": 0,
            "Site": 1,
            "Document type": 0,
            "Author": 0,
            "Tags": 0.5,
            "Folder": 0.5,
            "Age": 0.5,
            "Interest": 0.5,
        }
    )
    assert crowd.similarities([0], sharpness=np.array([0.9, 0.3, 1]))[0, 0] == pytest.approx(
        [1, 0.25]
    )


def test_passages_are_spread_over_a_document_and_end_with_a_sentence():
    sentence = "This sentence is about seventy characters long, give or take a few. "
    chosen = choose_elements(Body((Element(sentence * 9),) * 50))
    assert list(chosen) == [0, 10, 20, 30, 40]
    assert chosen[0].text == (sentence * 3).strip()
