"""Exports of passwords and cards look like tables of links. Nothing of them may be stored."""

import re
from collections.abc import Iterable
from itertools import pairwise

from shoal.model.errors import RefusalError
from shoal.readers.markup import first_rows

SECRET = (
    r"pass ?(?:word|phrase|code)s?|passwd|pwd?|otp ?auth|totp|cv[vc]2?|security code"
    r"|(?:credit )?(?:card|cc) ?(?:number|num|no|#)|credit card|passwort|kennwort"
    r"|(?:kredit)?kartennummer|mot de passe|numéro de (?:la )?carte|contraseña|senha|palavra passe"
    r"|número de (?:la )?tarjeta|número do cartão|numero (?:della )?carta|wachtwoord|kaartnummer"
    r"|hasło|heslo|jelszó|lösenord|adgangskode|passord|salasana|şifre|parola|пароль|номер карты"
    r"|密码|密碼|卡号|パスワード|カード番号|비밀번호|카드 ?번호"
)
# "Password", "login_password", "Card no.", "Password (old)"; but not "Password managers".
SECRET_COLUMN = re.compile(rf"(?:\w+ ){{0,2}}(?:{SECRET})(?: ?\d| ?\(.*\)| value| hash)?")
SECRET_LINE = re.compile(r'^[ \t]*"?password"?[ \t]*[:=][ \t]*\S+$', re.IGNORECASE | re.MULTILINE)
PRIVATE_KEY = re.compile(r"^-----BEGIN [A-Z ]*PRIVATE KEY", re.MULTILINE)
MOST_WORDS_IN_A_NAME = 5  # more, and the line is prose with commas
HISTORY = "It is browsing history, which Shoal does not read."
MESSAGE = "It holds passwords or card numbers, so nothing of it was read."


def check_columns(names: Iterable[str]) -> None:
    plain = set(map(_words, names))
    is_login = "pass" in plain and not plain.isdisjoint(["user", "username", "login"])
    if is_login or any(map(SECRET_COLUMN.fullmatch, plain)):
        raise RefusalError(MESSAGE)


def check_text(text: str) -> None:
    """Refuse text that holds such a table anywhere, however its cells are parted."""
    if PRIVATE_KEY.search(text) or len(SECRET_LINE.findall(text)) > 1:
        raise RefusalError(MESSAGE)
    lines = list(filter(str.strip, text.split("\n")))
    if len(lines) > 1 and " " not in lines[1] and re.fullmatch(r'[\w "]+', lines[0]):
        check_columns(lines[:1])  # a table of one column
    for line, following in pairwise(lines):
        for delimiter in (",", ";", "\t", "|", "  "):
            if delimiter in line and delimiter in following and "://" not in line:
                cells = [*filter(str.strip, line.split(delimiter))]
                is_header = all(len(cell.split()) <= MOST_WORDS_IN_A_NAME for cell in cells)
                if is_header and len(cells) > 1:
                    check_columns(cells)


def check_markup(html: str) -> None:
    if "<table" in html.lower():
        for row in first_rows(html):
            check_columns(row)


def _words(name: str) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\s_.:*\"'`-]+", " ", name.strip()[:80])
    return words.strip().lower()
