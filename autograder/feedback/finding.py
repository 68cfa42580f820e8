"""One thing to tell a student. It stays data until `render` shows it."""

from dataclasses import dataclass

from .text import clean, clip
from .topics import Topic


@dataclass(frozen=True)
class Place:
    """A line of the student's code. With no `text`, only the class report marks it."""

    file: str
    line: int
    text: str = ""
    function: str = ""
    where: str = ""  # in place of the file and the line, as in "lab.ipynb, cell 2, line 3"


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
    topic_id: str = ""  # only in a stored finding, whose topic has become plain words
    trace: str = ""  # what the student's code did, step by step. A summary leaves it out

    @property
    def cause(self) -> str:
        """What findings about one misunderstanding share: the topic's id, or else its words."""
        return self.topic.id if isinstance(self.topic, Topic) else self.topic_id or self.topic

    def is_about(self, *topics: Topic) -> bool:
        """Say whether the finding has one of these topics."""
        return any(self.cause == topic.id for topic in topics)


def tidied(finding: Finding, limit: int) -> Finding:
    """Return a finding that is safe to store, with no part much longer than `limit`."""

    def tidy(text: str, most: int = limit) -> str:
        return clean(clip(text, most))

    places = tuple(Place(tidy(one.file, 200), one.line, tidy(one.text), tidy(one.function),
                         tidy(one.where, 200))
                   for one in finding.places[:max(1, limit // 50)])
    details = tidy("\n".join(finding.details))
    return Finding(
        tidy(finding.message), tidy(finding.ran), tidy(finding.happened), tidy(finding.got),
        tidy(finding.expected), places, tuple(details.splitlines()), tidy(finding.hint),
        tidy(str(finding.topic), 120), finding.is_note,
        tidy(finding.cause, 120) if finding.cause != finding.topic else "", tidy(finding.trace),
    )
