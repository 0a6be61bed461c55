"""A half-good tree of the sample's titles, with one of each thing that Shoal proposes to mend."""

from html import escape

from bookmark_trees import as_html
from topic_library import on


def links(topic, start=0, stop=None):
    """Each link's word begins with its topic's number, which says nothing to Shoal."""
    number, titles = TOPICS.index(topic), [escape(item.title) for item in on(topic)]
    return [f"{number}{n:03}={title}" for n, title in enumerate(titles)][start:stop]


def topic_at(url):
    return TOPICS[int(url.rpartition("/")[2][0])]


TOPICS = ["bread", "garden", "python", "space", "money", "guitar", "running"]
STRAY = next(link for link in links("space", 8) if "telescope" in link.lower())
MESSY_TREE = [
    ("Bread", [*links("bread", 8), STRAY]),
    ("Garden", links("garden", 8, -4)),
    ("garden", links("garden", -4)),
    ("Space", [link for link in links("space", 8) if link != STRAY]),
    ("New folder", links("guitar")),
    ("Misc", [*links("bread", 0, 8), *links("garden", 0, 4), *links("money")]),
    ("Read later", [*links("space", 0, 8), *links("garden", 4, 8), *links("running", 0, 8)]),
    ("Python", [*links("python", 3), links("python", 3)[0].replace("=", "/=", 1)]),
    *links("python", 0, 3),
]
MESSY = as_html(MESSY_TREE).replace(
    "<DL><p>", '<DL><p><DT><A HREF="https://duckduckgo.com/?q=weather">weather</A>', 1
)
