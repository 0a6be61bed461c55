"""Messages that do not interrupt: passing ones in a corner, lasting ones across the top."""

import asyncio

from shoal.browser.dom import Child, button, el, find, icon
from shoal.browser.ffi import Js

SHOWN_SECONDS = 8
MOST_SHOWN = 3


def notify(*content: Child, is_error: bool = False, stays: bool = False, name: str = "") -> Js:
    """A notice with a name replaces the last one of that name."""
    dismiss(name)
    notice: Js = el(
        "div",
        el("div", *content, class_="notice-text"),
        button(icon("close"), lambda: notice.remove(), aria_label="Dismiss", class_="plain"),
        class_="notice error" if is_error else "notice",
        id=f"notice-{name}" if name else None,
        role="alert" if is_error else None,
        data_stays=stays or is_error,
    )
    notices = find("#notices")
    notices.append(notice)
    if notices.childElementCount > MOST_SHOWN:
        passing = notices.querySelector(".notice:not([data-stays]):not(:last-child)")
        (passing or notices.firstElementChild).remove()
    if not (stays or is_error):
        asyncio.get_running_loop().call_later(SHOWN_SECONDS, notice.remove)
    return notice


def dismiss(name: str) -> None:
    if name and (notice := find(f"#notice-{name}")):
        notice.remove()


def show_banner(name: str, text: str, *buttons: Js, is_error: bool = False) -> None:
    hide_banner(name)
    look = "banner error" if is_error else "banner"
    banner = el("div", el("span", text), *buttons, class_=look, id=f"banner-{name}", role="alert")
    find("#banners").append(banner)


def hide_banner(name: str) -> None:
    if banner := find(f"#banner-{name}"):
        banner.remove()
