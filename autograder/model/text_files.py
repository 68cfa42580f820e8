"""Reads a user's text file, as editors and spreadsheets save it."""

from pathlib import Path

from .errors import AssignmentError

# The likeliest first. A few accented letters fit many code pages, so more would only be guesses.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode_text(data: bytes, name: str) -> str:
    """Return the text of a file's bytes, with its line ends as they are."""
    from charset_normalizer import from_bytes  # slow to import

    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100)
    if not matches:
        raise AssignmentError(f"{name} is not text that can be read. Save it as UTF-8.")
    return str(min(matches, key=lambda match: _ENCODINGS.index(match.encoding)))


def read_text(path: Path) -> str:
    """Return the text of a file."""
    return decode_text(path.read_bytes(), str(path))
