"""A playlist from Google Takeout, which has the ids of its videos and no addresses."""

import re
from collections.abc import Sequence

# "Video ID", "Video-ID", "ID de vídeo" and so on.
VIDEO_ID = re.compile(r"\s*(?:v[ií]d[eé]o\W?id|id\b.{0,7} v[ií]d[eé]o|動画 ?ID|视频 ?ID)\s*", re.I)
ANY_ID = re.compile(r"(?<![a-z])id(?![a-z])|videoid", re.IGNORECASE)
ID = re.compile(r"[\w-]{11}", re.ASCII)


def id_column(header: Sequence[str]) -> int | None:
    """None in a table of something else that has ids, such as comments."""
    places = [place for place, name in enumerate(header) if ANY_ID.search(name)]
    return places[0] if places and VIDEO_ID.fullmatch(header[places[0]]) else None


def video_address(cell: str) -> str:
    return f"https://www.youtube.com/watch?v={cell.strip()}" if ID.fullmatch(cell.strip()) else cell


def playlist_name(file_stem: str) -> str:
    return re.sub(r"-v[ií]d[eé]os$", "", file_stem, flags=re.IGNORECASE)
