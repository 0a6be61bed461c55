"""A page that a browser saved as a single file, with its images as attachments."""

from email import message_from_bytes

from shoal.readers.file import File
from shoal.readers.reading import Reading


def read(file: File) -> Reading:
    parts = [
        (part.get_content_type(), str(part.get("Content-Location", "")), content)
        for part in message_from_bytes(file.data).walk()
        if isinstance(content := part.get_payload(decode=True), bytes)
    ]
    url, html = next((url, content) for kind, url, content in parts if kind == "text/html")
    images = {url: content for kind, url, content in parts if kind.startswith("image/")}
    note = f"<!-- saved from url=({len(url):04}){url} -->".encode(errors="replace")
    return Reading(inner=File(file.name, note + html, parts=images))
