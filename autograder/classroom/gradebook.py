"""Reads the instructor's Canvas gradebook export, also after Excel has saved it again."""

import re
from dataclasses import dataclass
from pathlib import Path

from ..feedback.text import listing
from ..intake.handed_in import one_line
from ..model.errors import AssignmentError
from .table import read_table

_NAME_COLUMNS = ("Student", "LastName", "FirstName")
_IDENTITY = {name.casefold(): name for name in (
    *_NAME_COLUMNS, "ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section"
)}
_ASSIGNMENT = re.compile(r"(?P<title>.*?)\s*\((?P<id>\d+)\)", re.DOTALL)
_NUMBERING = re.compile(r"^(?!quiz|exam|test|pre|post)[a-z]+ ?\d+ ?[:.\u2013-] ", re.I)
# Canvas's import drops a column whose heading contains one of its own, in the same capitals.
_RESERVED = re.compile("(Current|Final) (Score|Points|Grade)|Override (Score|Grade|Status)")
_EXPORT = "In Canvas, choose Grades, Export."


@dataclass(frozen=True)
class Row:
    """One student. `identity` holds the cells that say who it is, and `grade` what they have."""

    name: str
    id: str
    sis_ids: tuple[str, ...]
    identity: tuple[str, ...]
    grade: str


@dataclass
class Gradebook:
    """The students, and the assignment's column."""

    identity: list[str]
    column: str
    points_possible: float | None
    rows: list[Row]

    @property
    def heading_to_import(self) -> str:
        """The column's heading, as the import takes it. Canvas goes by the number in brackets."""
        return _RESERVED.sub(lambda words: words[0].capitalize(), self.column)


def read_gradebook(path: Path, column: str, maximum: float) -> Gradebook:
    """Read the file, with the column that is named `column` or is clearly the one for it."""
    table = read_table(path, _is_header, _EXPORT)
    if not table:
        raise AssignmentError(
            f"{path} is not a Canvas gradebook: it has no Student and ID columns. {_EXPORT}"
        )
    (_, header), *lines = table
    identity = {_IDENTITY[name.casefold()]: place for place, name in enumerate(header)
                if name.casefold() in _IDENTITY}
    possible = {
        place: float(cell.replace(",", "."))
        for _, cells in lines if "points possible" in map(_plain, cells)
        for place, cell in enumerate(cells) if re.fullmatch(r"\d+([.,]\d{1,2})?", cell)
    }
    place = _find_column(path, header, column, [at for at in possible if possible[at] == maximum])
    book = Gradebook(sorted(identity, key=list(_IDENTITY.values()).index), header[place],
                     possible.get(place), [])
    seen: dict[str, Row] = {}
    for number, cells in lines:
        if any(cells[len(header):]):
            raise AssignmentError(f"{path}, line {number}: more cells than headings. {_EXPORT}")
        cells += [""] * (len(header) - len(cells))
        who = {name: cells[identity[name]] for name in book.identity}
        name = one_line(" ".join(who[part] for part in _NAME_COLUMNS if part in who))
        if who["ID"] and cells != header:  # a row of points, policies or totals has no ID
            if not re.fullmatch("[0-9]+", who["ID"]):
                raise AssignmentError(
                    f"{path}, line {number}: the ID of {name} is {who['ID']!r}, which is not one "
                    f"of Canvas's. A spreadsheet may have changed it. {_EXPORT}"
                )
            sis_ids = tuple(filter(None, (who.get("SIS User ID"), who.get("SIS Login ID"))))
            seen.setdefault(
                who["ID"], Row(name, who["ID"], sis_ids, tuple(who.values()), cells[place])
            )
    book.rows = list(seen.values())
    if not book.rows:
        raise AssignmentError(f"{path} lists no students. {_EXPORT}")
    return book


def _is_header(cells: set[str]) -> bool:
    return "id" in cells and not cells.isdisjoint({"student", "lastname"})


def _find_column(path: Path, header: list[str], wanted: str, same_points: list[int]) -> int:
    columns = {place: match for place, name in enumerate(header)
               if (match := _ASSIGNMENT.fullmatch(name))}
    found = [place for place, match in columns.items()
             if _plain(wanted) in map(_plain, (match[0], match["title"], match["id"]))]
    if len(found) == 1:
        return found[0]
    if not columns:
        raise AssignmentError(
            f"{path} has no assignment's column, headed like 'Title (12345)'. "
            "Publish the assignment in Canvas, then export the gradebook again."
        )
    # "PA1: Loops" is the column of "Loops" if its points fit too. "Loops 2" never is.
    numbered = [place for place, match in columns.items()
                if _plain(_NUMBERING.sub("", match["title"])) == _plain(wanted)]
    if len(fitting := set(found or numbered) & set(same_points)) == 1:
        return fitting.pop()
    near = found or [place for place in columns if _plain(wanted) in _plain(header[place])]
    choices = [one_line(header[place]) for place in near or columns]
    raise AssignmentError(
        f"{path} has {'several columns' if found else 'no column'} named {wanted!r}. Choose one "
        f"with --column, by its heading or its number: {listing(choices, 40)}."
    )


def _plain(heading: str) -> str:
    return " ".join(heading.casefold().split())
