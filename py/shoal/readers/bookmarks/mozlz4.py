"""Firefox's compressed bookmark backups: a signature, the unpacked size, and one LZ4 block."""

from dataclasses import replace

import cramjam

from shoal.readers.file import File
from shoal.readers.limits import check_size
from shoal.readers.reading import Reading


def read(file: File) -> Reading:
    check_size(int.from_bytes(file.data[8:12], "little"))
    return Reading(inner=replace(file, data=bytes(cramjam.lz4.decompress_block(file.data[8:]))))
