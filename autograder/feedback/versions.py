"""Which versions of Python have a name of the standard library."""

import functools
import json
from pathlib import Path

Version = tuple[int, ...]


def parse(version: str) -> Version:
    """Turn "3.10" into something that compares rightly with "3.9"."""
    return tuple(map(int, version.split(".")))


def words(version: Version) -> str:
    return f"Python {version[0]}.{version[1]}"


def why_absent(name: str, version: Version) -> str:
    """Finish a sentence about a name such as "itertools.batched". Return "" if it is there."""
    for change, when in _changes().get(name, ()):
        if change == "added" and version[:2] < when:
            return f"is new in {words(when)}"
        if change == "removed" and version[:2] >= when:
            return f"was removed in {words(when)}"
    return ""


@functools.cache
def _changes() -> dict[str, list[tuple[str, Version]]]:
    """Read the table that scripts/library_changes.py writes."""
    table = json.loads(Path(__file__).with_name("library_changes.json").read_bytes())
    changes: dict[str, list[tuple[str, Version]]] = {}
    for version, by_change in table.items():
        for change, names in by_change.items():
            for name in names:
                changes.setdefault(name, []).append((change, parse(version)))
    return changes
