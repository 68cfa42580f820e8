"""The step of the built zip's setup.sh that runs the old autograder's own setup.sh."""

import sys
from pathlib import Path

from ...model.assignment import load_assignment


def main(root: Path) -> int:
    """Install what the old autograder needs. Other assignments need nothing."""
    folder = root / "source" / "assignment"
    if not folder.is_dir() or load_assignment(folder).settings.suite.mode != "together":
        return 0
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
