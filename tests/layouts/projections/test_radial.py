import numpy as np

from shoal.layouts.projections.radial import arrange


def test_keywords_that_share_documents_stand_closer_than_others():
    matrix = np.array([[1, 0, 1, 0], [1, 0, 1, 0], [0, 1, 0, 1], [1, 0, 0, 0.0]])
    points = np.exp(2j * np.pi * arrange(matrix))
    apart = abs(points[:, None] - points)
    assert max(apart[0, 2], apart[1, 3]) < min(apart[0, 1], apart[0, 3], apart[2, 1], apart[2, 3])


def test_one_keyword_stands_at_the_top():
    assert arrange(np.ones((3, 1))).tolist() == [0]
