"""One thing to tell a student. It stays data until `render` shows it."""

from dataclasses import dataclass

from .text import clean, clip


@dataclass(frozen=True)
class Place:
    """A line of the student's code. With no `text`, only the class report marks it."""

    file: str
    line: int
    text: str = ""
    function: str = ""


@dataclass(frozen=True)
class Finding:
    """A mistake, or a note that costs nothing. Every part may be left out."""

    message: str = ""  # whole sentences, shown first
    ran: str = ""  # the call or command, ready to paste
    happened: str = ""  # what it did in place of returning, such as "raised KeyError: 7"
    got: str = ""
    expected: str = ""
    places: tuple[Place, ...] = ()
    details: tuple[str, ...] = ()
    hint: str = ""
    topic: str = ""  # the misunderstanding, in the same words for all who have it
    is_note: bool = False


def tidied(finding: Finding, limit: int) -> Finding:
    """Return a finding that is safe to store, with no part much longer than `limit`."""

    def tidy(text: str, most: int = limit) -> str:
        return clean(clip(text, most))

    places = tuple(Place(tidy(one.file, 200), one.line, tidy(one.text), tidy(one.function))
                   for one in finding.places[:max(1, limit // 50)])
    details = tidy("\n".join(finding.details))
    return Finding(
        tidy(finding.message), tidy(finding.ran), tidy(finding.happened), tidy(finding.got),
        tidy(finding.expected), places, tuple(details.splitlines()), tidy(finding.hint),
        tidy(finding.topic, 120), finding.is_note,
    )
