"""Makes students' text safe and short enough to show."""

import re

_UNPRINTABLE = re.compile(
    "\x1b\\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def clean(text: str) -> str:
    """Drop terminal escapes, and the memory addresses that differ from run to run."""
    return _UNPRINTABLE.sub("", _ADDRESS.sub("", text))


def clip(text: str, limit: int) -> str:
    """Cut the middle out of a text that is longer than `limit`."""
    if len(text) <= limit:
        return text
    return f"{text[:limit * 2 // 3]} [...] {text[len(text) - limit // 4:]}"


def show(value: object) -> str:
    """Return a value as a student would type it, in short."""
    try:
        return clip(repr(value), 200)
    except ValueError:  # Python refuses to write these out
        return "a number with thousands of digits"


def points(amount: float) -> str:
    """Write points without needless decimals."""
    return f"{amount:.4f}".rstrip("0").rstrip(".")


def listing(names: list[str], most: int = 10) -> str:
    """Join names with commas, and count those past `most`."""
    shown = ", ".join(clip(name, 80).replace("\n", " ") for name in names[:most])
    return shown + (f" and {len(names) - most:,} more" if len(names) > most else "")


def one_line(text: str, limit: int = 110) -> str:
    """Make one short line of a student's text. Each character keeps its column."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:limit].replace("\t", " "))
    return shown + ("..." if len(text) > limit else "")
