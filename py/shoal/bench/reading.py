"""Each reader, and the two large imports: many feeds and many PDFs."""

from dataclasses import replace
from html import escape

from shoal.bench.frame import Bench
from shoal.bench.inputs import Inventor, LabelledLink
from shoal.bench.made_files import COLLECTIONS, DOCUMENTS, png, rss_feed
from shoal.bench.made_pdf import make_pdf
from shoal.site.driver import Driver

LINKS, FILES = 1000, 50
FEEDS, ENTRIES = 60, 100
PDFS, PAGES, LINES, WORDS = 300, 10, 45, 12  # lines of a page, and words of a line


def alone(bench: Bench) -> None:
    _feeds(bench)
    _pdfs(bench)
    _each_reader(bench)


def _lines(inventor: Inventor, link: LabelledLink, count: int) -> list[str]:
    return [" ".join(inventor.words(int(link.label), WORDS)) + "." for _ in range(count)]


def _timed(driver: Driver, files: list[tuple[str, str | bytes]], count: int) -> float:
    seconds = driver.add(*files)
    if not (report := driver.page.inner_text("#report")).startswith(f"{count:,} read"):
        raise RuntimeError(f"{files[0][0]}: {report}")
    return seconds


def _feeds(bench: Bench) -> None:
    """Entries have a picture and a paragraph of about 50 words; one in five has six paragraphs."""
    inventor = Inventor()

    def entry(number: int, link: LabelledLink) -> LabelledLink:
        paragraphs = (" ".join(_lines(inventor, link, 4)) for _ in range(1 if number % 5 else 6))
        html = "".join(f"<p>{escape(text)}</p>" for text in paragraphs)
        return replace(link, text=f'<img src="{link.url}.jpg">{html}')

    entries = [entry(*pair) for pair in enumerate(inventor.links(FEEDS * ENTRIES))]
    files = [(f"{n}.xml", rss_feed(entries[n::FEEDS], f"Feed {n}")) for n in range(FEEDS)]
    name = f"{FEEDS} feeds of {ENTRIES} entries"
    with bench.page(f"{name}, peak memory") as driver:
        bench.record(f"{name}, to the Map", _timed(driver, [*files], len(entries)))
        bench.record(f"{name}, the reading list", driver.click("#tabs >> text=Feeds"))


def _pdfs(bench: Bench) -> None:
    inventor = Inventor()

    def pdf(link: LabelledLink) -> bytes:
        pages = [_lines(inventor, link, LINES) for _ in range(PAGES)]
        return make_pdf(pages, heading=link.title[:50], picture=link.title.encode()[:3])

    files = [(f"{number}.pdf", pdf(link)) for number, link in enumerate(inventor.links(PDFS))]
    name = f"{PDFS} PDFs of {PAGES} pages"
    with bench.page(f"{name}, peak memory") as driver:
        bench.record(f"{name}, to the Map", _timed(driver, [*files], PDFS))


def _each_reader(bench: Bench) -> None:
    """The second import of the same files finds nothing new, so it times reading alone."""
    inventor = Inventor()
    links = inventor.links(LINKS)
    texts = [replace(link, text="\n".join(_lines(inventor, link, LINES))) for link in links[:FILES]]
    drops = {f"{name}, {LINKS:,} items": [write(links)] for name, write in COLLECTIONS.items()}
    drops |= {f"{name}, {FILES} files": [*map(write, texts)] for name, write in DOCUMENTS.items()}
    drops[f"PNG, {FILES} files"] = [png(300, seed) for seed in range(FILES)]
    with bench.page() as driver:
        for name, contents in drops.items():
            files = [(f"{name} {number}", content) for number, content in enumerate(contents)]
            driver.add(*files)
            bench.record(f"Read {name}", _timed(driver, files, LINKS if len(files) == 1 else FILES))
