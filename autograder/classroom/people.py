"""The students of a class: how each is shown, and how each is found by name, ID or email."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ..intake.handed_in import Download, Kind, Person, one_line
from .gradebook import Row


@dataclass(eq=False)
class Student:
    """One person. Work with no submitter has one too."""

    submission: int  # its place in the download
    source: str
    name: str
    id: str
    email: str
    rows: list[Row]  # of the gradebook, that fit
    label: str = ""  # the name, and what tells it from a namesake's
    key: str = ""  # what names this submission and no other, for --adjust

    @property
    def names(self) -> list[str]:
        """The download's name, and the gradebook's."""
        return [self.name, *(row.name for row in self.rows if len(self.rows) == 1)]

    @property
    def ids(self) -> list[str]:
        """IDs and email addresses, from the download and from the gradebook."""
        more = self.rows[0].sis_ids if len(self.rows) == 1 else ()
        return list(dict.fromkeys(filter(None, (self.id, self.email, *map(one_line, more)))))


class Roster:
    """Everyone in a download."""

    def __init__(self, download: Download, rows: list[Row]) -> None:
        book = _Gradebook(rows, download.kind)
        self.by_submission = [
            [Student(at, one_line(one.source), name, one_line(person.id), one_line(person.email),
                     book.find(person))
             for name, person in zip(one.names, one.people or [Person("")])]
            for at, one in enumerate(download.submissions)
        ]
        self.students = [student for group in self.by_submission for student in group]
        self._exact: dict[str, list[Student]] = defaultdict(list)
        self._loose: dict[str, list[Student]] = defaultdict(list)
        self._as_written: dict[str, dict[int, Student]] = defaultdict(dict)
        for student in self.students:
            for text in (student.id, student.email, student.name, student.source):
                self._as_written[text].setdefault(student.submission, student)
            for text in {*map(folded, [*student.names, *student.ids, student.source])}:
                self._exact[text].append(student)
            for text in {*map(_squeezed, student.names + student.ids)} - {""}:
                self._loose[text].append(student)
        # Canvas's download runs a name together, so the gradebook's is the better one.
        shown = [one.names[-1 if download.kind == "Canvas download" else 0]
                 for one in self.students]
        namesakes = Counter(map(_words, map(folded, shown)))
        for student, name in zip(self.students, shown):
            keys = filter(None, (student.id, student.email, student.name, student.source))
            student.key = next((key for key in keys if len(self.find(key)) == 1), student.source)
            shared = namesakes[_words(folded(name))] > 1
            apart = student.source if student.key == student.name else student.key
            student.label = f"{name} ({apart})" if shared else name

    def known_as(self, key: str) -> list[Student]:
        """Return a student of each submission for whom an earlier run could have made this key."""
        return list(self._as_written.get(key, {}).values())

    def find(self, text: str) -> list[Student]:
        """Return a student of each submission that a name, an ID or an email could mean."""
        found = list(self._exact.get(folded(text), []))
        if not (found and text.isdigit()):
            found += [one for key in _rotations(text) for one in self._loose.get(key, [])]
        return list({one.submission: one for one in found}.values())


class _Gradebook:
    def __init__(self, rows: list[Row], kind: Kind) -> None:
        self._kind = kind
        self._rows: dict[tuple[str, str], list[Row]] = defaultdict(list)
        for row in rows:
            self._rows["id", row.id].append(row)
            self._rows["name", _words(row.name)].append(row)
            for sis_id in row.sis_ids:
                self._rows["sis", sis_id.casefold()].append(row)
                if sis_id.isdigit():
                    self._rows["number", sis_id.lstrip("0")].append(row)

    def find(self, person: Person) -> list[Row]:
        if self._kind == "Canvas download":
            found = self._with("id", person.id)
        elif self._kind == "Gradescope export":
            found = self._with_sis(person.id) + self._with_sis(person.email)
        else:
            found = self._with("name", _words(person.name)) + self._with_sis(person.name)
        return list(dict.fromkeys(found))

    def _with_sis(self, text: str) -> list[Row]:
        # Excel drops the leading zeros of a number.
        return self._with("sis", text.casefold()) or self._with("number", text.lstrip("0"))

    def _with(self, what: str, value: str) -> list[Row]:
        return self._rows.get((what, value), []) if value else []


def folded(text: str) -> str:
    """Return text without accents, capitals or extra spaces."""
    letters = unicodedata.normalize("NFKD", " ".join(text.split()).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _words(name: str) -> str:
    """Make "Doe, Jane" and "jane_doe" the same."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return " ".join(sorted(filter(None, re.split(r"[\s,._-]+", plain))))


def _squeezed(text: str) -> str:
    return re.sub(r"[\s,_'’-]+", "", folded(text)).lstrip("0")


def _rotations(name: str) -> Iterator[str]:
    """Yield "janedoe" and "doejane" for "Jane Doe"."""
    words = re.split(r"[\s,_]+", name)
    for at in range(min(len(words), 10)):
        yield _squeezed(" ".join(words[at:] + words[:at]))
