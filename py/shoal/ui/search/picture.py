"""The four views as PNG."""

import js

from shoal.browser.dom import el
from shoal.browser.ffi import Js
from shoal.editor.search.labels import Disc
from shoal.language.wording import counted
from shoal.ui.board.surface import font, lines_of, png_of
from shoal.ui.search.explorer import Explorer
from shoal.ui.search.shapes import circle, svg, text
from shoal.ui.shell.theme import Theme
from shoal.writers.markup import join

RATIO = 2
LIST_WIDTH, LIST_ROWS, ROW_HEIGHT, MARGIN = 900, 40, 46, 24


async def png_of_svg(markup: str, ground: str) -> Js:
    image = el("img", src=f"data:image/svg+xml,{js.encodeURIComponent(markup)}")
    await image.decode()
    canvas = el("canvas", width=image.naturalWidth * RATIO, height=image.naturalHeight * RATIO)
    pen = canvas.getContext("2d")
    pen.fillStyle = ground
    pen.fillRect(0, 0, canvas.width, canvas.height)
    pen.drawImage(image, 0, 0, canvas.width, canvas.height)
    return await png_of(canvas)


def list_picture(explorer: Explorer, theme: Theme) -> str:
    """The head of the list, since a browser cannot take a picture of its own HTML."""
    results = explorer.results
    listed = [hit for hit in results.listed() if results.ids[hit] in explorer.library.items]

    def line(content: str, x: float, y: float, size: float, weight: int, colour: str) -> str:
        printable = "".join(letter for letter in content if letter.isprintable())
        cut = lines_of(printable, font(size, weight), LIST_WIDTH - x - MARGIN, 1)[0]
        return text(cut, complex(x, y), size, font_weight=weight, fill=colour, text_anchor="start")

    heading = f"{explorer.trail.top.title}: {counted(len(listed), 'item')}"
    parts, y = [line(heading, MARGIN, MARGIN + 6, 17, 650, theme.ink)], MARGIN
    for hit in listed[:LIST_ROWS]:
        item, y = explorer.library.items[results.ids[hit]], y + ROW_HEIGHT
        facts = (
            results.clusters[results.cluster_of[hit]].name,
            item.source,
            results.marker.snippet(item.text),
        )
        parts += [
            circle(Disc(complex(MARGIN + 4, y), 4.5), fill=explorer.colour(hit)),
            line(item.label, MARGIN + 18, y, 14, 600, theme.ink),
            line(" · ".join(filter(None, facts)), MARGIN + 18, y + 18, 12, 400, theme.faint),
        ]
    return svg(join(*parts), LIST_WIDTH, y + ROW_HEIGHT)
