"""CSV files, as spreadsheets save them and as they open them."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ..feedback.text import points
from ..model.errors import AssignmentError
from ..model.text_files import read_text

Line = tuple[int, list[str]]
Cell = str | float | None
# Where the list separator is a semicolon, Excel starts a new cell after each one.
_FORMULA = r'(?=[\s"]*[=+@-])'


def read_table(path: Path, is_header: Callable[[set[str]], bool], advice: str) -> list[Line]:
    """Return the numbered rows from the headings on, or none if there are no such headings.

    `is_header` is given a row's cells in lower case. `advice` ends the message for a broken file.
    """
    # Joining files leaves marks between them, and may leave no line break.
    text = re.sub(r"(?i)(?<=[^\r\n\ufeff])(?=\ufeff|(?<![\",;\t ])student([,;\t])check\1)", "\n",
                  read_text(path))
    text = re.sub("[\ufeff\x1a]", "", text)
    for separator in ",;\t":
        reader = csv.reader(io.StringIO(text + "\n\n", newline=None), delimiter=separator,
                            skipinitialspace=True)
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


def to_csv(rows: Iterable[Sequence[Cell]], encoding: str = "utf-8-sig") -> bytes:
    """Return a file in which no text is a formula. Excel needs the BOM to read UTF-8."""
    csv.writer(text := io.StringIO()).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode(encoding, "replace")


def csv_line(*cells: str) -> str:
    """Return a row as it would stand in a file."""
    return to_csv([cells], "utf-8").decode().removesuffix("\r\n")


def unguarded(cell: str) -> str:
    """Take off the marks that keep text from being a formula."""
    return re.sub(rf"(^|;)'{_FORMULA}", r"\1", cell)


def _cell(value: Cell) -> str:
    if not isinstance(value, str):
        return "" if value is None else points(value)
    return re.sub(rf"(^|;){_FORMULA}", r"\1'", value)
