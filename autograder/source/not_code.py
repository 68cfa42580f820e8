"""Recognises a file that is named .py and holds something else."""

import codecs
import re

from ..feedback.finding import Finding, Place
from ..feedback.text import one_line
from ..feedback.topics import Topic

_NOT_CODE = Topic("not_code", "The file is not Python code")
_DOCUMENTS = {
    b"PK\x03\x04": "a Word document or a zip file",
    b"\xd0\xcf\x11\xe0": "a Word document",
    b"%PDF": "a PDF",
    b"{\\rtf": "a rich text (RTF) document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_RENAMED = ("renaming a file does not convert it. Paste your code into a Python editor, such as "
            "IDLE or Thonny, and save it from there.")
_WEB_PAGE = re.compile(rb"<(!doctype html|html|head|body|meta|\?xml|!--)", re.IGNORECASE)
# The first line of what Python's shell, IPython, or a terminal shows.
_SESSION = re.compile(
    rb"Python \d\.\d+\.\d+.*\(|>>>( |\r?\n)|In \[\d+\]:|=+ RESTART|(\(\S+\) )?"
    rb"(PS )?[A-Z]:\\.*>|(\(\S+\) )?[\w.-]+@[\w.-]+[: ].*[$%#] |[$%] python"
)


def explain_not_code(name: str, source: bytes, compiles: bool) -> Finding | None:
    """Say what the file is, if it is a kind that students mistake for code."""

    def named(kind: str, hint: str) -> Finding:
        return Finding(f"{one_line(name)} is {kind}, not Python code.", hint=hint,
                       places=(Place(name, 1),), topic=_NOT_CODE)

    text = source.removeprefix(codecs.BOM_UTF8).strip()
    # A notebook is JSON, which Python reads as one dictionary and throws away.
    if text.startswith(b"{") and re.search(rb'"(cells|nbformat)"\s*:', text):
        return named("a Jupyter notebook", "renaming a notebook does not convert it. In Colab, "
                     "choose File, Download, Download .py. Elsewhere, copy the code of its cells "
                     "into a new .py file.")
    if compiles:
        return None
    if _WEB_PAGE.match(text):
        return named("a web page (HTML)", "the page around your code was saved, in place of the "
                     "code. Copy only the code into a Python editor, and save it from there.")
    if _SESSION.match(text):
        return named("a copy of a shell session", "the shell is the window that shows prompts, "
                     "such as >>>, and results. Put only your code in a new file (in IDLE: File, "
                     "New File), and save that.")
    return next((named(kind, _RENAMED) for start, kind in _DOCUMENTS.items()
                 if source.startswith(start)), None)
