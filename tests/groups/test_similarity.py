import random

import numpy as np
import pytest
from msgspec.structs import replace

from topic_library import Shelf, item, on


def similarity_of(items):
    return Shelf(items).understood().similarity


def dated(items, step):
    return [replace(each, date=10**9 + number * step) for number, each in enumerate(items)]


def test_pairs_and_blocks_agree_and_form_a_kernel():
    items = [replace(each, url=f"https://s{n % 9}.example/{n}") for n, each in enumerate(on())]
    similarity, rows = similarity_of(dated(items, 600)), np.arange(len(items))
    block = similarity.between(rows, rows)
    np.testing.assert_allclose(
        similarity.of_pairs(rows, np.tile(rows, (len(rows), 1))), block, atol=1e-4
    )
    assert np.linalg.eigvalsh(block).min() > -1e-3


def test_dates_count_only_where_they_follow_the_topics():
    assert similarity_of(dated(on(), 600)).time_weight > 1
    assert similarity_of(dated(random.Random(0).sample(on(), len(on())), 600)).time_weight < 0.2


@pytest.mark.parametrize("step", [0, 1])
def test_dates_that_a_bulk_import_set_do_not_count(step):
    assert similarity_of(dated(on(), step)).time_weight == 0


def test_a_rare_site_adds_more_than_a_common_one():
    hosts = ["rare"] * 2 + ["common"] * 20
    items = [item("a", f"w{n}", url=f"https://{host}.example/") for n, host in enumerate(hosts)]
    library_index = Shelf(items + on("bread")).understood()
    rows = library_index.rows_of([each.id for each in items[:4]])
    vectors = library_index.vectors[rows]
    added = library_index.similarity.between(rows, rows) - vectors @ vectors.T
    assert added[0, 1] > 2 * added[2, 3] > 0
    assert added[0, 2] == pytest.approx(0, abs=1e-5)
