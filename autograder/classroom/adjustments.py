"""Reads and writes files of decisions: those given to `--adjust`, and the one that is kept."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ..feedback.names import nearest, suggestion
from ..feedback.text import listing, points
from ..intake.handed_in import one_line
from ..model.errors import AssignmentError
from ..model.outcome import Check
from ..model.points import maximum
from ..results.document import rounded
from .decisions import COLUMNS, CONFIRM, DAYS_LATE, FULL, TOTAL, Decision
from .people import Roster, Student, folded
from .table import csv_line, read_table, to_csv, unguarded

_KEPT_COLUMNS = (*COLUMNS, "from_file", "from_line", "submission")
_OTHER_HEADINGS = {"comments": "comment", "who": "grader", "by": "grader", "ta": "grader"}
_ADVICE = "Put quotation marks round a cell that holds a comma."
_MOST_ERRORS = 20
# 1,250 could be a thousand and more.
_NUMBER = re.compile(r"-?(\d+\.?\d*|\.\d+|\d+,(?!\d{3}$)\d+)", re.ASCII)
# A grader's own column may be headed ID too. The report's ids begin with d, a typed row's with t.
_ID, _DIGEST = re.compile("[dt][0-9a-f]{12}"), re.compile("[0-9a-f]{16}")


class _Wrong(Exception):
    pass


def worths(rubric: list[Check]) -> dict[str, float]:
    """Return what each check is worth, and what a total and a confirmed score are out of."""
    return {check.id: rounded(check.weight) for check in rubric} | dict.fromkeys(
        (TOTAL, CONFIRM), rounded(maximum(rubric)))


def kept_file(decisions: Iterable[Decision]) -> bytes:
    """Return the file that holds all decisions, each with where it came from."""
    return to_csv([_KEPT_COLUMNS, *(
        [one.student, one.check, FULL if one.is_full else one.points, one.comment, one.grader,
         one.file, one.line or None, one.out_of, one.upload, one.id, " ".join(one.replaces),
         one.from_file, one.from_line, one.submission] for one in decisions)])


class Reader:
    """Understands rows for one class and one rubric. What is wrong gathers in `errors`."""

    def __init__(self, roster: Roster, rubric: list[Check], counts_days: bool) -> None:
        self._roster, self._rubric, self._counts_days = roster, rubric, counts_days
        self._worths = worths(rubric)
        self._names = [(check, set(map(folded, (check.id, f"test_{check.id}", check.title))))
                       for check in rubric]
        self._known: dict[str, Decision] = {}
        self.errors: list[str] = []

    def read(self, path: Path, is_kept: bool = False) -> list[Decision]:
        """Return a file's rows. Those that were kept stay, even if the class has changed."""
        table = read_table(path, _is_header, _ADVICE)
        if not table:
            raise AssignmentError(
                f"{path} needs a first row with the headings {csv_line(*COLUMNS[:4])}.")
        found, header, where = [], [], str(path.resolve())
        for line, cells in table:
            try:
                if _is_header({cell.casefold() for cell in cells}):
                    header = _headings(cells)
                elif any(cells):
                    row = self._row(header, cells, is_kept)
                    one = _parsed(row)
                    if is_kept and row["from_file"]:
                        one = replace(one, from_file=row["from_file"], submission=row["submission"],
                                      from_line=int(_number(row["from_line"]) or 0))
                    else:
                        one = self._checked(replace(one, from_file=where, from_line=line))
                    self.know(one)
                    found.append(one)
            except _Wrong as error:
                self.errors.append(f"{path}, line {line}: {error}")
        return found

    def know(self, decision: Decision) -> None:
        """Let this row, if it comes again, keep the worth and the files that it was made for."""
        self._known[decision.id] = decision

    def refuse_errors(self, *advice: str) -> None:
        """Raise if any row was wrong."""
        if self.errors:
            more = len(self.errors) - _MOST_ERRORS
            raise AssignmentError("\n".join([
                *self.errors[:_MOST_ERRORS], *[f"{more:,} more lines are wrong."] * (more > 0),
                *advice, "Nothing was graded or changed."]))

    def _row(self, header: list[str], cells: list[str], is_kept: bool) -> dict[str, str]:
        row = dict.fromkeys(_KEPT_COLUMNS, "") | dict(zip(header, map(unguarded, cells)))
        if not (is_kept and row["from_file"]):
            for later in (line for cell in cells for line in cell.splitlines()[1:]):
                if self._is_row(dict(zip(header, re.split(r"\s*[,;\t] *", later.strip())))):
                    raise _Wrong("a quotation mark is not closed, so this row swallows the row "
                                 f"{one_line(later)!r}.")
        if any(cell for name, cell in zip([*header, *[""] * len(cells)], cells) if not name):
            raise _Wrong(f"there are more cells than headings. {_ADVICE}")
        given, comment = row["points"], row["comment"]
        if given.lstrip("-").isdigit() and comment.isdigit() and not _ID.fullmatch(row["id"]):
            raise _Wrong(f"if {given},{comment} is one number, write {given}.{comment}. "
                         "If not, add a word to the comment.")
        return row

    def _is_row(self, row: dict[str, str]) -> bool:
        """Say whether a line inside a cell looks like a row of its own."""
        if not _is_header(set(row)):
            return False
        signs = [self._roster.find(row["student"]), _NUMBER.fullmatch(row["points"]),
                 not row["check"] or self._checks_named(row["check"])]
        return sum(map(bool, signs)) >= 2

    def _checked(self, one: Decision) -> Decision:
        if (earlier := self._known.get(one.id)) and _is_repeated(one, earlier):
            return replace(earlier, from_file=one.from_file, from_line=one.from_line)
        student, check = self._student(one.student), self._check(one.check)
        one = replace(one, student=student.key, submission=student.source, check=check,
                      out_of=self._worths.get(check) if one.out_of is None else one.out_of)
        if one.points is None:
            if not (one.comment or one.replaces or check == CONFIRM):
                raise _Wrong("the points are missing. Write the check's new score, such as 2.5, "
                             "or a comment.")
        elif not check:
            raise _Wrong("points need a check, or the word total.")
        elif check == DAYS_LATE:
            if not self._counts_days:
                raise _Wrong("days_late needs late_percent_per_day under [policy].")
            if not 0 <= one.points <= 1000 or one.points % 1 or one.is_full:
                raise _Wrong("days_late takes a whole number of days, from 0 to 1000.")
        elif one.is_full:
            return replace(one, points=one.out_of)
        elif check != CONFIRM:
            self._check_range(one, one.points)
        return one

    def _check_range(self, one: Decision, amount: float) -> None:
        least = -sum(rounded(check.penalty) for check in self._rubric if check.id == one.check)
        most = (one.out_of or 0) + sum(rounded(check.weight - check.maximum)
                                       for check in self._rubric if one.check == TOTAL)
        if not least <= amount <= round(most, 4):
            raise _Wrong(f"{one.check} gives from {points(least + 0.0)} to {points(most)} points, "
                         f"so {points(amount)} is not possible.")

    def _student(self, text: str) -> Student:
        found = [one for one in self._roster.known_as(text) if one.key == text]
        found = found or self._roster.find(text)
        if len(found) == 1:
            return found[0]
        if found:
            raise _Wrong(f"{one_line(text)!r} fits several submissions. Write one of these in its "
                         f"place: {listing([one.key for one in found])}.")
        names = [name for one in self._roster.students for name in one.names]
        near = len(self.errors) < _MOST_ERRORS and nearest(text[:100], names, 0.8)
        raise _Wrong(f"no submission is by {one_line(text)!r}. "
                     + (f"Did you mean {near!r}?" if near else "Give a name, an ID or an email."))

    def _check(self, text: str) -> str:
        found = self._checks_named(text) if text else [""]
        if len(found) > 1:
            raise _Wrong(f"{one_line(text)!r} fits several checks. Write one of these in its "
                         f"place: {listing(found)}.")
        if not found:
            raise _Wrong(f"{one_line(text)!r} is not a check. "
                         + suggestion(text[:100], [check.id for check in self._rubric]))
        return found[0]

    def _checks_named(self, text: str) -> list[str]:
        if text in self._worths:
            return [text]
        plain = folded(text)
        return [check.id for check, names in self._names if plain in names] or [
            word for word in (TOTAL, DAYS_LATE, CONFIRM)
            if word.strip("()") == plain.strip("()").replace(" ", "_")]


def _is_repeated(one: Decision, earlier: Decision) -> bool:
    """Say whether a row is an earlier one. A copy that was then edited has the same id too."""
    amounts = (earlier.amount, *[""] * (earlier.check == CONFIRM))
    return one.comment == earlier.comment and one.amount in amounts and (
        one.is_typed or (one.student, one.check, one.line) == (
            earlier.student, earlier.check, earlier.line))


def _is_header(cells: set[str]) -> bool:
    return cells.issuperset(COLUMNS[:3])


def _headings(cells: list[str]) -> list[str]:
    header = [cell.casefold() for cell in cells]
    for other, name in _OTHER_HEADINGS.items():
        if other in header and name not in header:
            header[header.index(other)] = name
    if twice := [name for name in COLUMNS if header.count(name) > 1]:
        raise _Wrong(f"two columns are headed {twice[0]}.")
    return header


def _parsed(row: dict[str, str]) -> Decision:
    """Return a row as it is written. One with no id gets the same id each time."""
    is_full, out_of = row["points"].casefold() in (FULL, "pass"), _number(row["out_of"])
    amount = out_of or 0 if is_full else _number(row["points"])
    line = row["line"].removesuffix(".0")
    if line and not (line.isdecimal() and row["file"]):
        raise _Wrong("a comment on a line needs the file's name under file, and the line's number "
                     "under line.")
    replaces = tuple(row["replaces"].split())
    if wrong := [id for id in replaces if not _ID.fullmatch(id)]:
        raise _Wrong(f"{one_line(wrong[0])!r} under replaces is not the id of a decision.")
    content = [FULL if is_full else amount, *(
        folded(row[name]) for name in COLUMNS if name not in ("points", "id"))]
    own_id = "t" + hashlib.sha256(ascii(content).encode()).hexdigest()[:12]
    return Decision(
        row["student"], row["check"], amount, row["comment"], one_line(row["grader"]), row["file"],
        int(line[:9] or 0), out_of, row["upload"] * bool(_DIGEST.fullmatch(row["upload"])),
        row["id"] if _ID.fullmatch(row["id"]) else own_id, replaces, is_full)


def _number(text: str) -> float | None:
    if not text:
        return None
    if not _NUMBER.fullmatch(text := text.replace("\u2212", "-")):
        raise _Wrong(f"{one_line(text)!r} is not a plain number. Write the check's new score, "
                     f"such as 2.5, or the word {FULL}.")
    return round(float(text.replace(",", ".")), 4) + 0.0
