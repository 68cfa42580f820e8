"""Tells a student how to install what check.py needs."""

import importlib.util
import re
import shlex
import sys
import sysconfig
from pathlib import Path

from ..feedback.finding import Finding
from .section import Section

# Each package, with the module that it provides.
FOR_TESTS = {"pytest": "pytest", "pytest-cov": "pytest_cov"}
FOR_FLAKE8 = {"flake8": "flake8", "pep8-naming": "pep8ext_naming"}
_PLAIN = re.compile(r"[\w:\\/.~-]+")


def needs(title: str, folder: Path, packages: dict[str, str]) -> Section | None:
    """Return a failure if a package is not installed."""
    missing = [name for name, module in packages.items() if not importlib.util.find_spec(module)]
    if not missing:
        return None
    # This very Python: a beginner's computer often has several.
    lines = _with_a_venv(folder) if _refuses_packages() else how_to_install(
        sys.executable, str(folder / "requirements.txt"), sys.platform)
    finding = Finding(f"Not run, because this Python lacks {' and '.join(missing)}.",
                      details=tuple(lines))
    return Section("FAIL", title, [finding], f'run the install command under "{title}".')


def _refuses_packages() -> bool:
    """Homebrew and Linux mark their Python so that pip installs nothing into it."""
    marked = Path(sysconfig.get_path("stdlib"), "EXTERNALLY-MANAGED").is_file()
    return marked and sys.prefix == sys.base_prefix and sys.platform != "win32"


def _with_a_venv(folder: Path) -> list[str]:
    commands = [[sys.executable, "-m", "venv", str(folder / ".venv")],
                ["source", str(folder / ".venv/bin/activate")],
                ["python", "-m", "pip", "install", "-r", str(folder / "requirements.txt")]]
    return ["To install what is needed, run these three commands:",
            *(f"  {shlex.join(words)}" for words in commands),
            "In each new terminal, run the second one again."]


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
