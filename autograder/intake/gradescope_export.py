"""Reads what Gradescope's Export Submissions writes."""

import base64
import itertools
import re
import zipfile
from collections.abc import Iterator
from typing import IO, Any

import yaml

from ..model.errors import AssignmentError
from ..model.gradescope_values import moment, number
from .handed_in import Download, OnGradescope, Person, Submission
from .tree import Item

METADATA = "submission_metadata.yml"
# The base loader leaves every value a string, so the SID 0123 does not become 83.
_Loader: Any = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader


class _OneDocument:
    """The file without the `...` and `---` lines that real exports have between entries."""

    def __init__(self, file: IO[bytes]) -> None:
        self._lines = (b"\n" if re.match(rb"(\.\.\.|---)(\s|$)", line) else line for line in file)

    def read(self, _size: int) -> bytes:
        return b"".join(itertools.islice(self._lines, 1000))


class _Reader(_Loader, yaml.composer.Composer):  # type: ignore[misc]
    def __init__(self, file: IO[bytes]) -> None:
        _Loader.__init__(self, _OneDocument(file))
        yaml.composer.Composer.__init__(self)

    def compose_node(self, parent: Any, index: Any) -> Any:
        """Let an anchor be used anew, as it may be after `---`."""
        if not self.check_event(yaml.AliasEvent):
            self.anchors.pop(self.peek_event().anchor, None)
        return super().compose_node(parent, index)

    def entries(self) -> Iterator[tuple[Any, Any]]:
        """Yield one entry at a time: with every attempt's results, the file can be huge."""
        for start in (yaml.StreamStartEvent, yaml.DocumentStartEvent, yaml.MappingStartEvent):
            if not isinstance(self.get_event(), start):
                raise yaml.YAMLError("it does not list submissions by folder")
        while not self.check_event(yaml.MappingEndEvent):
            key, value = (self.construct_document(self.compose_node(None, 0)) for _ in range(2))
            yield key, value


def _binary(reader: _Reader, node: yaml.ScalarNode) -> str:
    return base64.b64decode(node.value).decode(errors="replace")


def _decimal(reader: _Reader, node: yaml.ScalarNode) -> str:
    return str(node.value).rpartition(":")[2]  # Ruby puts the precision first, as in 18:0.9e2


_Reader.add_constructor("!binary", _binary)
_Reader.add_constructor("tag:yaml.org,2002:binary", _binary)
_Reader.add_constructor("!ruby/object:BigDecimal", _decimal)


def read_export(items: list[Item]) -> Download:
    """Return the submissions of an export, given what is at its top."""
    folders = {item.name: item for item in items if item.is_folder}
    submissions = {name: Submission(name, [], item) for name, item in folders.items()}
    skipped = [f"{item.name} is not a submission's folder."
               for item in items if not item.is_folder and item.name != METADATA]
    try:
        with next(item for item in items if item.name == METADATA).open() as file:
            for name, entry in _Reader(file).entries():
                submission = submissions.get(str(name)) or Submission(str(name), [], Item("", True))
                _describe(submission, entry)
                if submission.source not in folders:
                    skipped.append(f"{name} ({', '.join(submission.names)}) is listed in "
                                   f"{METADATA}, but its folder is missing.")
    except (yaml.YAMLError, zipfile.BadZipFile, ValueError) as error:
        raise AssignmentError(f"{METADATA} cannot be read: {error}\nExport it again.") from None
    return Download("Gradescope export", list(submissions.values()), skipped)


def _describe(submission: Submission, entry: Any) -> None:
    submitters = _get(entry, "submitters")
    for one in submitters if isinstance(submitters, list) else []:
        person = Person(_text(one, "name"), _text(one, "sid"), _text(one, "email"))
        if person != Person("") and person not in submission.people:
            submission.people.append(person)
    created = _text(entry, "created_at") or _text(_get(entry, "created_at"), "utc")
    submission.submitted_at = moment(re.sub(r" (?=Z$|[+-][\d:]+$)", "", created))
    submission.version = f"{submission.source} {created}"
    results, before = _get(entry, "results"), OnGradescope()
    if score := _text(entry, "score"):
        submission.old_score = number(score)
    rows = _get(results, "tests")
    for row in rows if isinstance(rows, list) else []:
        check = _text(_get(row, "extra_data"), "id") or _text(row, "name")
        before.checks[check] = number(_text(row, "score"))
    # What this grader recorded on Gradescope, where it knew the deadline and the attempts.
    recorded = _get(results, "extra_data")
    if _text(recorded, "days_late") and _text(recorded, "grader_fault") != "true":
        before.days_late = int(number(_text(recorded, "days_late")))
    submission.on_gradescope, submission.late = before, bool(before.days_late)
    submission.over_limit = _text(recorded, "over_limit") == "true"


def _get(table: Any, key: str) -> Any:
    return table.get(f":{key}", table.get(key)) if isinstance(table, dict) else None


def _text(table: Any, key: str) -> str:
    value = _get(table, key)
    return value.strip() if isinstance(value, str) and value not in ("~", "null") else ""
