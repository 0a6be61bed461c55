from shoal.engine.web.stories import fair_mix, stack_stories
from shoal.model.items import Item

DAY = 86_400


def entry(feed, title, date=DAY, url=None):
    return Item(f"{feed} {title}", title, url, "entry", date=date, feed=feed, added=100 * DAY)


def feeds_of(stacks):
    return ["".join(entry.feed for entry in stack) for stack in stacks]


def test_a_story_stacks_by_link_or_by_headline():
    entries = [
        entry("a", "Harbour bridge closes for repairs", url="https://www.news.example/1/"),
        entry("b", "Discuss", url="http://news.example/1?utm_source=b"),
        entry("c", "Harbour bridge closes for urgent repairs"),
        entry("d", "Harbour choir seeks tenors"),
    ]
    assert feeds_of(stack_stories(entries)) == ["abc", "d"]


def test_what_only_looks_alike_stays_apart():
    headline = "Harbour bridge closes for repairs"
    entries = [
        entry("a", headline),
        entry("a", headline + " again"),
        entry("b", headline, 30 * DAY),
    ]
    entries += [entry("c", "Weekly notes"), entry("d", "Weekly notes")]
    assert len(stack_stories(entries)) == 5


def test_a_busy_feed_does_not_bury_a_quiet_one():
    entries = [entry("b", f"Flash {number}", 50 * DAY + number) for number in range(50)]
    entries += [entry("q", "Essay"), entry("q", "Older essay", 5)]
    assert feeds_of(fair_mix(stack_stories(entries)))[:5] == ["b", "q", "b", "q", "b"]
