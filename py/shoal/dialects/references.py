"""The words of BibTeX and RIS."""

GROUP_KEYWORD = "Group: "  # starts the keyword that holds a work's group in an export
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
VERBATIM_FIELDS = ("url", "doi", "eprint", "file")  # of BibTeX, which hold no LaTeX
# BibTeX's entry types, and RIS's for each. The first is the one that is written.
RIS_TYPES = {
    "article": ("JOUR", "EJOUR", "JFULL", "MGZN", "NEWS", "INPR"),
    "book": ("BOOK", "EBOOK", "EDBOOK"),
    "incollection": ("CHAP", "ECHAP"),
    "inbook": ("CHAP",),
    "inproceedings": ("CONF", "CPAPER"),
    "conference": ("CONF",),
    "phdthesis": ("THES",),
    "mastersthesis": ("THES",),
    "thesis": ("THES",),
    "techreport": ("RPRT",),
    "report": ("RPRT",),
    "unpublished": ("UNPB", "MANSCPT"),
    "misc": ("GEN",),
    "online": ("ELEC",),
}
# BibTeX's fields, and RIS's tags for each. The first is the one that is written.
RIS_TAGS = {
    "journal": ("T2", "JF", "JO", "JA", "J2"),
    "booktitle": ("T2", "BT"),
    "editor": ("ED", "A2"),
    "series": ("T3",),
    "volume": ("VL",),
    "number": ("IS",),
    "edition": ("ET",),
    "publisher": ("PB",),
    "school": ("PB",),
    "institution": ("PB",),
    "address": ("CY",),
    "isbn": ("SN",),
    "issn": ("SN",),
    "doi": ("DO",),
    "language": ("LA",),
    "note": ("N1",),
}
# BibTeX counts a brace even after a backslash, so braces are written as commands.
LATEX_COMMANDS = {
    "\\": "textbackslash",
    "{": "textbraceleft",
    "}": "textbraceright",
    "~": "textasciitilde",
    "^": "textasciicircum",
    "`": "textasciigrave",
}
