"""Tells a student how to install what check.py needs."""

import importlib.util
import re
import shlex
import sys
from pathlib import Path

from ..feedback.finding import Finding
from .section import Section

# Each package, with the module that it provides.
FOR_TESTS = {"pytest": "pytest", "coverage": "coverage"}
FOR_FLAKE8 = {"flake8": "flake8", "pep8-naming": "pep8ext_naming"}
_PLAIN = re.compile(r"[\w:\\/.~-]+")


def needs(title: str, folder: Path, packages: dict[str, str]) -> Section | None:
    """Return a failure if a package is not installed."""
    missing = [name for name, module in packages.items() if not importlib.util.find_spec(module)]
    if not missing:
        return None
    # This very Python: a beginner's computer often has several.
    lines = how_to_install(sys.executable, str(folder / "requirements.txt"), sys.platform)
    finding = Finding(f"Not run, because this Python lacks {' and '.join(missing)}.",
                      details=tuple(lines))
    return Section("FAIL", title, [finding], f'run the install command under "{title}".')


def how_to_install(python: str, requirements: str, platform: str) -> list[str]:
    """Return a command to paste, or one for each shell where no one command suits both."""
    words = [python, "-m", "pip", "install", "-r", requirements]
    lead = "To install what is needed, run"
    if platform != "win32":
        return [f"{lead}:", f"  {shlex.join(words)}"]
    for_cmd = " ".join(word if _PLAIN.fullmatch(word) else f'"{word}"' for word in words)
    if _PLAIN.fullmatch(python) and not re.search("[$`]", requirements):
        return [f"{lead}:", f"  {for_cmd}"]
    # To PowerShell a line that begins with a quote is only text, and $ in " " is a variable.
    for_powershell = " ".join(word if _PLAIN.fullmatch(word) else
                              "'" + re.sub("['\u2018\u2019]", r"\g<0>\g<0>", word) + "'"
                              for word in words)
    return [f"{lead} this if your terminal's lines begin with PS (PowerShell):",
            f"  & {for_powershell}", "Or this if they do not (Command Prompt):", f"  {for_cmd}"]
