"""Renews the table of names that each Python added to its library, or removed from it.

    python scripts/library_changes.py python3.10 python3.11 python3.12 python3.13 python3.14

Give the versions in order, all from one builder and with tkinter, so that only the version differs.
"""

import json
import subprocess
import sys
from pathlib import Path

TABLE = Path(__file__).resolve().parents[1] / "autograder" / "feedback" / "library_changes.json"
# Prints the version, the names that exist, and those of them that are meant to be used.
SURVEY = """
import importlib, json, sys, types
skipped = {"antigravity", "this", "idlelib", "turtledemo", "posix", "opcode", "dis", "encodings"}
inner = "collections.abc concurrent.futures importlib.resources os.path tkinter.ttk unittest.mock"
with_methods = "builtins collections datetime decimal fractions pathlib turtle unittest".split()
present = {name for name in sys.stdlib_module_names if name[0] != "_"}
public = set(present)
earlier = [name.rpartition(".") for name in json.load(sys.stdin)]
for name in sorted(present - skipped) + inner.split():
    try:
        module = importlib.import_module(name)
    except ImportError:
        continue
    exported = getattr(module, "__all__", dir(module))
    # A name that is on its way out often works without being listed.
    unlisted = {word for owner, _, word in earlier if owner == name and hasattr(module, word)}
    for word in {*dir(module), *exported, *unlisted}:
        value = getattr(module, word, None)
        found = {f"{name}.{word}"}
        if name in with_methods and isinstance(value, type) and not issubclass(value, Exception):
            found |= {f"{name}.{word}.{part}" for part in dir(value) if part[0] != "_"}
        present |= found
        is_offered = word in exported or word in unlisted
        if is_offered and word[0] != "_" and not isinstance(value, types.ModuleType):
            public |= found
print(json.dumps(["%d.%d" % sys.version_info[:2], list(present), list(public)]))
"""


def survey(python: str, earlier: set[str]) -> tuple[str, set[str], set[str]]:
    said = subprocess.run([python, "-I", "-W", "ignore", "-c", SURVEY], check=True,
                          input=json.dumps(list(earlier)).encode(), stdout=subprocess.PIPE).stdout
    version, present, public = json.loads(said)
    return version, set(present), set(public)


def outermost(names: set[str]) -> list[str]:
    """Leave out what lies inside a module or a class that is itself listed."""
    return sorted(name for name in names if name.rpartition(".")[0] not in names)


if __name__ == "__main__":
    surveys: list[tuple[str, set[str], set[str]]] = []
    for python in sys.argv[1:]:
        surveys.append(survey(python, surveys[-1][2] if surveys else set()))
    table = {
        version: {"added": outermost(public - had), "removed": outermost(was_public - present)}
        for (_, had, was_public), (version, present, public) in zip(surveys, surveys[1:])
    }
    TABLE.write_text(json.dumps(table, indent=0) + "\n")
