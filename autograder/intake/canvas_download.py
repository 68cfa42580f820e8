"""Reads Canvas's Download Submissions, in which each file's name says whose it is."""

import re
import statistics
from collections import defaultdict
from dataclasses import dataclass, replace

from .finder import UUID
from .handed_in import Download, Person, Submission
from .tree import Item

# An entry typed into Canvas, or a link, has no attachment id.
_FILE = r"_(?:(?P<attachment>\d{1,20})_(?P<file>[^/]+)|(?P<typed>(?:text|link)\.html))"
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon_[A-Za-z0-9]+)" + _FILE)
_AFTER_NAME = re.compile(r"_(?P<id>\d{1,20})" + _FILE)
_LATE = re.compile(r"_(LATE|late)$")
_RESUBMITTED = re.compile(rf"^([^.]*?)-(?:{UUID}|\d+)(?=\.|$)")


@dataclass(frozen=True)
class Reading:
    """One way to take a file's name apart."""

    name: str
    id: str
    attachment: int
    file: str
    late: bool


def readings(item: Item) -> list[Reading]:
    """Return each way in which Canvas could have made this name. Names can hold numbers too."""

    def reading(name: str, canvas_id: str, match: re.Match[str], late: object) -> Reading:
        return Reading(name, canvas_id, int(match["attachment"] or 0),
                       match["file"] or match["typed"], bool(late))

    text = item.name
    if item.is_folder or item.leads_out:
        return []
    if match := _ANONYMOUS.fullmatch(text):
        return [reading(match["name"], "", match, match["late"])]
    return [reading(_LATE.sub("", text[:at]), match["id"], match, _LATE.search(text[:at]))
            for at in range(len(text)) if (match := _AFTER_NAME.fullmatch(text, at))]


def read_download(items: list[Item], wanted: set[str]) -> Download:
    """Gather each student's files. `wanted` are the assignment's file names, in lower case."""
    found = [(item, readings(item)) for item in items]
    skipped = [f"{item.name} is not named as Canvas names a submission."
               for item, ways in found if not ways]
    clear = [ways[0] for _, ways in found if len(ways) == 1]
    owners = {(one.name, one.id) for one in clear}
    digits = [len(str(one.attachment)) for one in clear if one.attachment]
    usual = statistics.median(digits) if digits else None

    def likelihood(one: Reading) -> tuple[object, ...]:
        # One assignment's attachments are numbered close together, and far above its users.
        in_step = usual is not None and abs(len(str(one.attachment)) - usual) <= 1
        return (one.late, (one.name, one.id) in owners, in_step or not one.attachment,
                one.attachment > int(one.id or 0) or not one.attachment,
                _uploaded_as(one.file, wanted).lower() in wanted, int(one.id or 0))

    by_student: dict[tuple[str, str], list[tuple[Reading, Item]]] = defaultdict(list)
    for item, ways in found:
        if ways:
            best = max(ways, key=likelihood)
            by_student[best.name, best.id].append((best, item))
    submissions = [
        Submission("_".join(filter(None, owner)), [Person(*owner)], _folder(files, wanted),
                   late=any(one.late for one, _ in files),
                   version=str(max(one.attachment for one, _ in files)))
        for owner, files in by_student.items()
    ]
    return Download("Canvas download", submissions, skipped)


def _folder(files: list[tuple[Reading, Item]], wanted: set[str]) -> Item:
    """Put the newest copy of each file at the top, and each older one a folder further down."""
    top = Item("", True)
    for one, item in sorted(files, key=lambda file: -file[0].attachment):
        name, folder = _uploaded_as(one.file, wanted), top
        if name in top.inside and name.lower().endswith(".zip"):
            continue
        while name in folder.inside:
            folder = folder.inside.setdefault("earlier/", Item("earlier", True))
        folder.inside[name] = replace(item, name=name)
        if not (name.lower() in wanted or name.lower().endswith((".py", ".zip"))):
            top.inside.setdefault(one.file, replace(item, name=one.file))  # as in week-2.csv
    return top


def _uploaded_as(name: str, wanted: set[str]) -> str:
    """Undo the -1 of a resubmission, unless the assignment's own file is named that way."""
    return name if name.lower() in wanted else _RESUBMITTED.sub(r"\1", name)
