"""Compares the scores of outside autograders under their own script and under `autograder grade`.

Each folder in FOLDER has `autograder/` (what goes to Gradescope), `solution/`, and any number of
`uploads/NAME/`. Empty files and a few one-edit versions of the solution are graded too. No
setup.sh is run, and the scripts have no network. This needs Linux with namespaces.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from autograder.search.versions.mutants import mutants
from autograder.source.file import sources_of

Files = dict[str, bytes]
_EDITS = 4
_SECONDS = 60
# A root of its own, in which only /autograder can be written.
_AS_ON_GRADESCOPE = """
for top in /bin /etc /lib /lib64 /usr "$@"; do
  [ -d "$top" ] && mkdir -p ".$top" && mount --bind -o ro "$top" ".$top"
done
mkdir -p dev tmp && mount --rbind /dev dev
exec chroot . sh -c 'cd /autograder && exec ./run_autograder'
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", help="only these autograders")
    options = parser.parse_args()
    homes = [options.folder / name for name in options.names] or sorted(options.folder.iterdir())
    homes = [home for home in homes if _pays_its_solution(home)]
    found = [_compare(home) for home in homes]
    same, uploads, isolated = ([one[at] for one in found] for at in range(3))
    print(f"{sum(one == other for one, other in zip(same, uploads))} of {len(homes)} autograders "
          f"give every upload the same rows and total ({sum(same)} of {sum(uploads)} uploads). "
          f"{sum(isolated)} run in the isolated mode too.")


def _pays_its_solution(home: Path) -> bool:
    pays = _total(_natively(home / "autograder", _read(home / "solution")) or {}) > 0
    if not pays:
        print(f"{home.name}: left out, since its own script gives the solution nothing here")
    return pays


def _compare(home: Path) -> tuple[int, int, bool]:
    """Return how many uploads score the same, of how many, and whether it is isolated."""
    same = count = 0
    with tempfile.TemporaryDirectory() as made:
        work = Path(made)
        _autograder("new", work / "lab", "--from", home / "autograder",
                    "--solution", home / "solution")
        for name, files in _uploads(home):
            if (theirs := _natively(home / "autograder", files)) is None:
                continue  # their script gives no grade to compare with
            _write(work / name, files)
            _autograder("grade", work / name, "--assignment", work / "lab", "--output",
                        work / f"{name}.json")
            ours = json.loads((work / f"{name}.json").read_text())
            lost = [row for row in _rows(theirs) if row not in _rows(ours)]
            count += 1
            if lost or abs(_total(ours) - _total(theirs)) > 1e-3:
                print(f"  {name}: {_total(ours):g} for {_total(theirs):g}; differs in {lost[:2]}")
            else:
                same += 1
        learned = work / "lab" / "rubric.json"
        isolated = learned.exists() and bool(json.loads(learned.read_text())["isolated_seconds"])
    print(f"{home.name}: {same} of {count}{', isolated' * isolated}", flush=True)
    return same, count, isolated


def _uploads(home: Path) -> Iterator[tuple[str, Files]]:
    solution = _read(home / "solution")
    yield "solution", solution
    yield "empty", dict.fromkeys(solution, b"")
    for folder in sorted(home.glob("uploads/*")):
        yield f"upload-{folder.name}", _read(folder)
    edits = [(source, edit) for source in sources_of(solution).values()
             for edit in mutants([source.tree])]
    for at, (source, edit) in enumerate(random.Random(0).sample(edits, min(_EDITS, len(edits)))):
        yield f"edit-{at}", solution | {source.name: edit.applied_to(source.text).encode()}


def _natively(source: Path, files: Files) -> Any:
    with tempfile.TemporaryDirectory() as made:
        root = Path(made, "autograder")
        shutil.copytree(source, root / "source")
        _write(root / "submission", files)
        (root / "results").mkdir()
        shutil.copy(source / "run_autograder", root)
        (root / "run_autograder").chmod(0o755)
        subprocess.run(
            ["timeout", "-sKILL", str(_SECONDS), "unshare", "-rmnp", "--kill-child", "sh", "-c",
             _AS_ON_GRADESCOPE, "sh", sys.prefix, sys.base_prefix],
            cwd=made, capture_output=True, stdin=subprocess.DEVNULL,
            env={"PATH": f"{sys.prefix}/bin:{os.defpath}:/usr/sbin", "PYTHONHASHSEED": "0",
                 "PIP_RETRIES": "0"})
        try:
            return json.loads((root / "results" / "results.json").read_text())
        except (OSError, ValueError):
            return None


def _rows(results: Any) -> list[tuple[object, ...]]:
    return [(row.get("name"), round(row.get("score", 0), 3), round(row.get("max_score", 0), 3),
             row.get("visibility") or results.get("visibility") or "visible")
            for row in results.get("tests", [])]


def _total(results: Any) -> float:
    return float(results.get("score", sum(row.get("score", 0) for row in results.get("tests", []))))


def _autograder(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "autograder", *map(str, arguments)], check=True,
                   stdout=subprocess.DEVNULL)


def _read(folder: Path) -> Files:
    return {path.relative_to(folder).as_posix(): path.read_bytes()
            for path in sorted(folder.rglob("*")) if path.is_file()}


def _write(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


if __name__ == "__main__":
    main()
