"""How many of other people's notebooks and turtle programs make an assignment with no edit?

    python scripts/unedited.py FOLDER [--every N]

Each .ipynb file below FOLDER, and each .py file that imports turtle, is given to `new --from`.
It counts if `new` leaves nothing to fill in, the file itself then earns every point, and the
starter earns none.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

GOOD = "graded unedited"
SECONDS = 240


def autograder(*words: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.executable, "-m", "autograder", *map(str, words)], input="",
                          capture_output=True, text=True, errors="replace", timeout=SECONDS)


def share(upload: Path, lab: Path) -> float:
    results = lab.with_name(f"{upload.name}.json")
    autograder("grade", upload, "--assignment", lab, "--output", results)
    data = json.loads(results.read_bytes())
    return float(data["score"] / data["extra_data"]["max_score"])


def trial(path: Path, lab: Path) -> tuple[str, str]:
    """Return what came of a file, and the words that say why."""
    made = autograder("new", lab, "--from", path)
    said = " ".join((made.stdout + made.stderr).split())
    if "Traceback" in made.stderr:
        return "new crashed", said[-300:]
    if made.returncode:
        return "refused with a reason", said[-300:]
    if "Left to fill in:" in said:
        return "new asks for an edit", said.partition("Left to fill in:")[2][:300]
    if share(lab / "solution", lab) < 1:
        return "its own solution loses points", ""
    return ("the starter earns points", "") if share(lab / "starter", lab) else (GOOD, "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth file")
    options = parser.parse_args()
    paths = [path for path in sorted(options.folder.resolve().rglob("*"))
             if path.is_file() and ".ipynb_checkpoints" not in path.parts and (
                 path.suffix == ".ipynb" or path.suffix == ".py"
                 and re.search(rb"(import|from) turtle\b", path.read_bytes()))]
    counts: Counter[str] = Counter()
    for path in paths[::options.every]:
        with tempfile.TemporaryDirectory() as folder:
            try:
                outcome, why = trial(path, Path(folder, "lab"))
            except subprocess.TimeoutExpired:
                outcome, why = f"took over {SECONDS} s", ""
        counts[outcome] += 1
        print(f"{path.relative_to(options.folder.resolve())}: {outcome}. {why}", flush=True)
    for outcome, count in counts.most_common():
        print(f"{count} of {counts.total()}: {outcome}")


if __name__ == "__main__":
    main()
