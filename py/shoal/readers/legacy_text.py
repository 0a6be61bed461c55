"""Text in an encoding other than UTF-8."""

from dataclasses import replace

from charset_normalizer import CharsetMatch, from_bytes

from shoal.model.jobs import RefusalError
from shoal.readers.file import File
from shoal.readers.reading import Reading

# Those of the web and of Windows, commonest first: a short text often fits several equally.
ENCODINGS = """
ascii utf_8 cp1252 cp1250 cp1251 cp1253 cp1254 cp1255 cp1256 cp1257 cp874 cp932 gb18030 cp949 cp950
latin_1 iso8859_2 iso8859_5 iso8859_7 iso8859_8 iso8859_9 iso8859_15 koi8_r koi8_u tis_620
shift_jis euc_jp gb2312 gbk euc_kr big5 utf_16 utf_16_le utf_16_be utf_32
""".split()  # noqa: SIM905


def read(file: File) -> Reading:
    matches = from_bytes(file.data, cp_isolation=ENCODINGS)
    if not matches:
        raise RefusalError("It is not in a format that Shoal reads.")
    best = min(matches, key=_rank)
    reading = Reading(inner=replace(file, data=str(best).replace("\0", "").encode()))
    if len(matches) > 1:
        reading.warnings.append(
            "It does not say how its letters are encoded. If some look wrong, save it as UTF-8."
        )
    return reading


def _rank(match: CharsetMatch) -> tuple[float, float, int]:
    return match.chaos, -match.coherence, min(map(ENCODINGS.index, match.could_be_from_charset))
