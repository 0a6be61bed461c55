"""SVG shapes. They carry their own colours, so that a picture needs no style sheet."""

from shoal.editor.search.labels import Disc, Labels
from shoal.model.geometry import centre
from shoal.ui.board.surface import font, lines_of, text_width
from shoal.ui.shell.theme import FONT, Theme
from shoal.writers.markup import Markup, tag

LINE = 1.25  # a line's height, in font sizes
WIDEST_LABEL = 170


def svg(content: Markup, width: float, height: float) -> Markup:
    return tag(
        "svg",
        content,
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        font_family=FONT,
    )


def circle(disc: Disc, **attributes: object) -> Markup:
    return tag("circle", cx=disc.centre.real, cy=disc.centre.imag, r=disc.radius, **attributes)


def text(content: str, at: complex, size: float, **attributes: object) -> Markup:
    """One line, centred on a point unless told otherwise. The space parts it from the next."""
    attributes = {"text_anchor": "middle", "font_size": size} | attributes
    return tag("text", f"{content} ", x=at.real, y=at.imag + 0.35 * size, **attributes)


def label(
    labels: Labels,
    disc: Disc,
    towards: complex,
    content: str,
    theme: Theme,
    colour: str,
    size: float = 12,
) -> Markup | None:
    """Beside the disc, cut shorter if that is what fits, on a halo that parts it from lines."""
    face = font(size, 600)
    for most in (WIDEST_LABEL, WIDEST_LABEL / 2, WIDEST_LABEL / 3):
        line = lines_of(content, face, most, 1)[0]
        if box := labels.place(disc, text_width(line, face) + 2, size * LINE, towards):
            halo = {"stroke": theme.paper, "stroke_width": 3, "paint_order": "stroke"}
            return text(
                line,
                complex(*centre(box)),
                size,
                fill=colour,
                font_weight=600,
                class_="label",
                stroke_linejoin="round",
                **halo,
            )
    return None


def flag(disc: Disc, theme: Theme) -> Markup:
    """Marks a part as selected. It is drawn hidden."""
    at = disc.centre + disc.radius * complex(0.7, -0.7)
    return tag(
        "path",
        d=f"M{at.real:.1f} {at.imag:.1f}v-17l12 4.5l-12 4.5",
        fill=theme.accent,
        stroke=theme.accent,
        stroke_width=1.5,
        stroke_linejoin="round",
        class_="flag",
        display="none",
    )


def segment(start: complex, end: complex) -> str:
    """As SVG path data."""
    return f"M{start.real:.1f} {start.imag:.1f}L{end.real:.1f} {end.imag:.1f}"
