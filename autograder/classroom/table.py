"""Reads a CSV file of the instructor's, also after a spreadsheet has saved it."""

import csv
import io
from collections.abc import Callable
from pathlib import Path

from ..model.errors import AssignmentError

Line = tuple[int, list[str]]


def read_table(path: Path, is_header: Callable[[set[str]], bool], advice: str) -> list[Line]:
    """Return the numbered rows from the headings on, or none if there are no such headings.

    `is_header` is given a row's cells in lower case. `advice` ends the message for a broken file.
    """
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeError:
        raise AssignmentError(
            f"{path} is not UTF-8 text. In your spreadsheet, save it as CSV UTF-8.") from None
    for separator in ",;\t":
        reader = csv.reader(io.StringIO(text + "\n\n"), delimiter=separator, skipinitialspace=True)
        rows, start = [], 1
        try:
            for cells in reader:
                rows.append((start, [cell.strip() for cell in cells]))
                start = reader.line_num + 1
        except csv.Error as error:
            raise AssignmentError(f"{path}, line {start}: {error}. {advice}") from None
        for at, (_, cells) in enumerate(rows):
            if is_header({cell.casefold() for cell in cells}):
                if rows[-1][1]:  # it swallowed the empty line that was added
                    raise AssignmentError(
                        f"{path}, line {rows[-1][0]}: a quotation mark is never closed. {advice}")
                return rows[at:]
    return []
