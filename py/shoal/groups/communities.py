"""Topics among vectors, their number found from the data."""

from shoal.numerics.arrays import Floats, Ints, sample_rows
from shoal.numerics.kmeans import kmeans


def find_topics(vectors: Floats, detail: int = 0) -> Ints:
    """A label for each row, from 0 without gaps. `detail` above 0 finds more, below 0 fewer."""
    count = max(1, round(len(vectors) ** 0.38 * 1.3**detail))
    return kmeans(vectors, vectors[sample_rows(len(vectors), count)])
