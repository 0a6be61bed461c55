import json

import pytest

from sample_files import PROSE, drop, netscape, only, page, read, titles
from shoal.bench.made_files import zipped

SECRET = "hunter2-made-up"
VAULTS = {
    "safari": f"Title,URL,Username,Password,Notes,OTPAuth\nA,https://a.org,me,{SECRET},,\n",
    "firefox": f'"url","username","password"\n"https://a.org","me","{SECRET}"\n',
    "bitwarden": f"name,login_uri,login_username,login_password\nA,https://a.org,me,{SECRET}\n",
    "german, with a title": f"Zugänge\n\nSeite;Kennwort\nBank;{SECRET}\n".encode("cp1252"),
    "utf-16": f"url\tPassword (old)\nhttps://a.org\t{SECRET}\n".encode("utf-16"),
    "cards": f"Name,Card Number,Expiry\nMe,{SECRET},01/30\n",
    "one column": f"Password\n{SECRET}\n",
    "spaces": f"Site      Password\nBank      {SECRET}\n",
    "markdown": f"# Logins\n\n| Site | **Password** |\n|---|---|\n| A | {SECRET} |\n",
    "html": page("Vault", f"<table><tr><th>Site<th>Password<tr><td>A<td>{SECRET}</table>"),
    "html cells": page(
        "Vault",
        f"<table><tr><td>Password</td><td>Site</td></tr><tr><td>{SECRET}</td><td>A</td></tr></table>",
    ),
    "json": json.dumps([{"url": "https://a.org", "title": SECRET, "cardNumber": SECRET}]),
    "json, nested": json.dumps([{"url": "https://a.org", "login": {"password": SECRET}}]),
    "json after a comment": f'// Backup\n[{{"url": "a.org", "pwd": "{SECRET}"}}]',
    "records": f"Site: A\nPassword: {SECRET}\n\nSite: B\nPassword: {SECRET}\n",
    "key": f"-----BEGIN OPENSSH PRIVATE KEY-----\n{SECRET}\n",
}


@pytest.mark.parametrize("vault", VAULTS.values(), ids=VAULTS)
def test_nothing_of_a_vault_is_kept(vault):
    session, imported = drop({"export": vault})
    assert not imported.changes
    assert not session.host.blobs
    assert "passwords" in imported.report.problems[0].cause
    assert SECRET not in repr(imported)


def test_safaris_archive_gives_its_bookmarks_alone():
    visit = {"url": "https://a.org/private", "title": SECRET}
    archive = zipped(
        {
            "Signets.html": netscape('<DT><A HREF="https://a.org">Rye</A>'),
            "Mots de passe.csv": VAULTS["safari"],
            "Cartes.json": json.dumps({"payment_cards": [{"card_number": SECRET}]}),
            "Historique.json": json.dumps({"metadata": {}, "history": [visit]}),
            "Extensions.json": json.dumps(
                {"metadata": {}, "extensions": [{"display_name": SECRET}]}
            ),
            "settings.ini": f"token={SECRET}",
        }
    )
    session, imported = drop({"Safari.zip": archive})
    assert titles(session) == ["Rye"]
    assert len(imported.report.problems) == 5
    assert SECRET not in repr((imported, session.host.blobs))


@pytest.mark.parametrize(
    "content",
    [
        "title,url\nPassword,https://a.org/advice\n",
        f"Choosing well\n\nThe form asks for a name, password, and the town of your birth."
        f"\n{PROSE}",
        "Marks\nName, Pass, Fail\nAda, 9, 1",
        "Password managers, compared\nThey differ, a little.",
    ],
)
def test_writing_about_passwords_is_read(content):
    assert only(content).title


def test_a_note_far_down_a_table_of_links_may_speak_of_passwords():
    rows = "".join(f"https://a.org/{number},\n" for number in range(30))
    assert (
        len(read(f'url,note\n{rows}https://b.org,"Needs\nname, password\nand, alas, time"').items)
        == 31
    )
