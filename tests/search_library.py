"""A small invented library in which "python" means three things."""

import asyncio
from html import escape
from itertools import combinations

from local_host import LocalHost
from shoal.engine.library_index import index_library
from shoal.engine.session import Session
from shoal.model.items import Item
from shoal.model.library import Library

# Each topic's title pattern, and the words of which every title takes two.
TOPICS = {
    "code": ("Python programming with {} and {}", "django flask numpy asyncio unicode decorators"),
    "snake": ("A python snake and its {} and {}", "terrarium jungle scales prey eggs"),
    "comedy": ("Monty Python comedy on {} and {}", "parrot spam knights lumberjack"),
    "bread": ("Sourdough bread of {} and {}", "rye spelt flour yeast crust oven dough"),
    "cars": ("Repairing the car {} and {}", "brakes clutch engine tyres gearbox exhaust"),
    "stars": ("Astronomy of {} and {}", "galaxies nebulae comets quasars pulsars planets"),
}
ITEMS = [
    Item(f"{topic}-{n:02}", pattern.format(*pair), f"https://{topic}.example/{n}", date=n * 10**8)
    for topic, (pattern, words) in TOPICS.items()
    for n, pair in enumerate(combinations(words.split(), 2))
]
PYTHON_HITS = sum("python" in item.title.lower() for item in ITEMS)


def session_of(items):
    return Session(LocalHost(), Library(items={item.id: item for item in items}))


def understood(items):
    session = session_of(items)
    return session, asyncio.run(index_library(session, session.library))


def titled(*titles):
    return [Item(f"extra-{n:02}", title) for n, title in enumerate(titles)]


def bookmarks(items=ITEMS):
    lines = [
        f'<DT><A HREF="{item.url}" ADD_DATE="{item.date}">{escape(item.title)}</A>'
        for item in items
    ]
    return "links.html", "\n".join(["<!DOCTYPE NETSCAPE-Bookmark-file-1>", "<DL>", *lines, "</DL>"])
