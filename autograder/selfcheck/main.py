"""Run every check that a student's computer can, and end with the one thing to do next."""

import argparse
import difflib
import importlib.util
import io
import sys
import textwrap
import warnings
from collections.abc import Iterator
from pathlib import Path

from ..feedback.render import render
from ..style.rules import judge
from ..style.source import clip
from ..style.syntax import explain_syntax
from .child import SECONDS
from .examples import check_examples
from .own_tests import TITLE, check_tests
from .section import Section
from .settings import Settings

# Each package, with the module that it provides.
_FOR_TESTS = {"pytest": "pytest", "pytest-cov": "pytest_cov"}
_FOR_FLAKE8 = {"flake8": "flake8", "pep8-naming": "pep8ext_naming"}


def main(folder: Path) -> int:
    parser = argparse.ArgumentParser(description="Check your work before you upload it.")
    parser.add_argument("--seconds", type=float, default=SECONDS, metavar="N",
                        help="the time allowed for one example or test (default: %(default)g)")
    seconds = parser.parse_args().seconds
    if not 0 < seconds <= 3600:
        parser.error("--seconds must be more than 0 and at most 3600")
    if isinstance(sys.stdout, io.TextIOWrapper):  # In IDLE it is not.
        sys.stdout.reconfigure(errors="backslashreplace")
    warnings.simplefilter("ignore")
    settings = Settings.read(folder)
    print(f"Checking {settings.title}\n")
    sections = []
    try:
        for section in _sections(folder, settings, seconds):
            _show(section)
            sections.append(section)
    except KeyboardInterrupt:
        print("\nStopped before the check had finished.")
        return 1
    if settings.remote:
        print(textwrap.fill(f"Only Gradescope checks: {'; '.join(settings.remote)}.", 100) + "\n")
    failed = [section for section in sections if section.status == "FAIL"]
    if failed:
        print(f"Next: {failed[0].next_step} Then run check.py again.")
        return 1
    files = [name for name in settings.required + settings.optional if (folder / name).is_file()]
    advice = [section.next_step for section in sections if section.next_step]
    print("Everything that can be checked here passes.")
    print(f"Next: upload {' and '.join(files)} to Gradescope, and read its feedback.", *advice)
    return 0


def _show(section: Section) -> None:
    first, _, rest = section.text.partition("\n")
    print(f"{section.status}  {section.title}: {first}")
    if rest:
        print(textwrap.indent(rest, " " * 6))
    print(flush=True)


def _sections(folder: Path, settings: Settings, seconds: float) -> Iterator[Section]:
    present = sorted(path.name for path in folder.iterdir() if path.is_file())
    usable = []
    for name in dict.fromkeys([*settings.required, *settings.optional, settings.tests or ""]):
        if name not in present:
            if name in settings.required:
                yield _missing_file(name, present, settings)
        elif name.endswith(".py") and (error := explain_syntax(name, (folder / name).read_bytes())):
            yield Section("FAIL", "Syntax", render([error]), f'fix {name}, as "Syntax" explains.')
        else:
            usable.append(name)
    if not set(settings.required) <= set(usable):
        yield Section("NOTE", "Not run", "the other checks need that fixed first.")
        return
    code = [name for name in usable if name.endswith(".py") and name != settings.tests]
    yield _lacks("Examples", folder, "README.md") or check_examples(
        folder, ["README.md", *code], seconds
    )
    if settings.tests in usable:
        needed = _needs(TITLE, folder, _FOR_TESTS)
        yield from [needed] if needed else check_tests(folder, settings.tests, code, seconds)
    elif settings.tests and settings.tests not in present:
        yield Section("NOTE", TITLE, f"There is no {settings.tests}, so no tests were run.")
    if code:
        for rule in settings.style:
            yield _check_style(rule, folder, code, settings)


def _check_style(rule: str, folder: Path, code: list[str], settings: Settings) -> Section:
    title = f"Style ({rule})"
    if rule == "flake8":
        obstacle = _lacks(title, folder, ".flake8") or _needs(title, folder, _FOR_FLAKE8)
        if obstacle:
            return obstacle
    verdict = judge(rule, [folder / name for name in code], folder / ".flake8", settings.functions)
    if verdict.passed:
        return Section("PASS", title, verdict.message)
    return Section("FAIL", title, verdict.message, f'fix what is listed under "{title}".')


def _missing_file(name: str, present: list[str], settings: Settings) -> Section:
    others = {other.lower(): other for other in present
              if other not in (*settings.required, *settings.optional, settings.tests)}
    near = difflib.get_close_matches(name.lower(), others, n=1, cutoff=0.75)
    step = (f'rename "{clip(others[near[0]])}" to {name}.' if near
            else f"save your work as {name}, in the same folder as check.py.")
    return Section("FAIL", "Files", f"There is no {name} beside check.py.", step)


def _lacks(title: str, folder: Path, name: str) -> Section | None:
    """Return a failure if one of the handout's own files is gone."""
    if (folder / name).is_file():
        return None
    return Section("FAIL", title, f"Not run, because {name} is missing.",
                   f"unzip the handout into a new folder, and copy your work there to get {name}.")


def _needs(title: str, folder: Path, packages: dict[str, str]) -> Section | None:
    """Return a failure if a package is not installed."""
    missing = [name for name, module in packages.items() if not importlib.util.find_spec(module)]
    if not missing:
        return None
    # This very Python: a beginner's computer often has several.
    words = [sys.executable, "-m", "pip", "install", "-r", str(folder / "requirements.txt")]
    command = " ".join(f'"{word}"' if " " in word else word for word in words)
    return Section("FAIL", title, f"Not run, because this Python lacks {' and '.join(missing)}.\n"
                   f"To install what is needed, run:\n  {command}",
                   f'run the install command under "{title}".')
