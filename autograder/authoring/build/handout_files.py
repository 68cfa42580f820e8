"""What students get: the starter, the assignment text with its rubric, and check.py."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from fractions import Fraction

import msgspec

from ...feedback.text import points
from ...handout.missing_imports import package_name
from ...model.assignment import PACKAGE, Assignment, files_below
from ...model.errors import AssignmentError
from ...model.outcome import Check
from ...model.settings import Policy
from ...model.text_files import decode_text
from ...source.constructs.judge import in_words
from ...source.file import module_name
from .checker_settings import checker_settings, script_files, solution_pins
from .image import TEMPLATES, pins
from .public_examples import Examples

RUBRIC, SAMPLE_RUNS = "{{ rubric }}", "{{ sample runs }}"
_COVERAGE = """
## See what your tests cover

```text
python -m pytest {} --cov={} --cov-report=term-missing
```

This runs your tests. The column "Missing" then lists the lines that no test has run.
"""
_OUR_NAMES = ("check.py", "checker")
_SHARED_CODE = ("feedback", "cases", "source", "handout")
_GRADER_ONLY = (
    "charset_normalizer", "gradescope_utils", "hypothesis", "landlock", "msgspec", "pyseccomp",
    "sortedcontainers",
)


def handout_files(assignment: Assignment, checks: list[Check]) -> dict[str, bytes]:
    """Return the members of handout.zip."""
    files = {name: data for name, data in assignment.starter.items() if name.lower() != "readme.md"}
    if taken := [name for name in files if name.lower().partition("/")[0] in _OUR_NAMES]:
        raise AssignmentError(f"The handout needs the name of starter/{taken[0]} for the local "
                              "check that students run. Give yours another name.")
    examples = Examples(assignment, script_files(assignment))
    files["README.md"] = _readme(assignment, checks, examples).encode()
    if files.setdefault(".flake8", assignment.flake8_config) != assignment.flake8_config:
        raise AssignmentError("Move starter/.flake8 beside assignment.toml. From there it serves "
                              "both the handout and the grading.")
    files["check.py"] = (TEMPLATES / "check.py.txt").read_bytes()
    needed = [pin for pin in pins() if package_name(pin) not in _GRADER_ONLY]
    own = decode_text(files.get("requirements.txt", b""), "starter/requirements.txt").splitlines()
    named = set(map(package_name, own))
    files["requirements.txt"] = "".join(f"{pin}\n" for pin in [*own, *(
        pin for pin in [*needed, *solution_pins(assignment)] if package_name(pin) not in named
    )]).encode()
    files["checker/__init__.py"] = (TEMPLATES / "checker_package.py.txt").read_bytes()
    for part in _SHARED_CODE:
        for name, path in files_below(PACKAGE / part, f"checker/{part}/").items():
            files[name] = path.read_bytes()
    for_checker = asdict(checker_settings(assignment, checks, examples))
    files["checker/settings.json"] = json.dumps(for_checker, indent=1).encode()
    return files


def _readme(assignment: Assignment, checks: list[Check], examples: Examples) -> str:
    settings = assignment.settings
    text = assignment.readme or f"# {settings.title}\n"
    if RUBRIC not in text:
        text += f"\n## Rubric\n\n{RUBRIC}\n"
    if "--cov" not in text:
        text += _about_coverage(assignment)
    parts = [rubric(checks, settings.policy), *in_words(msgspec.to_builtins(settings.constructs))]
    return text.replace(RUBRIC, "\n\n".join(parts)).replace(SAMPLE_RUNS, examples.sample_runs())


def _about_coverage(assignment: Assignment) -> str:
    files = assignment.settings.files
    modules = [module_name(name) for name in files.required + files.provided
               if name.endswith(".py") and name != files.tests]
    return _COVERAGE.format(files.tests, " --cov=".join(modules)) if files.tests and modules else ""


def rubric(checks: list[Check], policy: Policy) -> str:
    """Return the rubric and the policy as Markdown. Hidden checks show only as a sum."""
    hidden = [check for check in checks if check.visibility != "visible"]
    rows = [(" ".join(check.title.split()).replace("|", "\\|"), _worth([check]))
            for check in checks if check not in hidden]
    if hidden:
        rows.append(("Checks whose results you do not see at first", _worth(hidden)))
    rows.append(("**Total**", f"**{_total(check.maximum for check in checks)}**"))
    table = ["| Check | Points |", "| --- | --- |", *(f"| {a} | {b} |" for a, b in rows)]
    notes = []
    if any(check.extra_credit for check in checks):
        notes.append("Extra credit adds to your score, and is not part of the total.")
    if any(check.penalty for check in checks):
        notes.append("Points that are taken off never bring your score below 0.")
    return "\n\n".join(["\n".join(table), *notes, *_rules(policy)])


def _total(amounts: Iterable[Fraction]) -> str:
    return points(float(sum(amounts, Fraction(0))))


def _worth(checks: list[Check]) -> str:
    penalty = "{} off if it fails" if len(checks) == 1 else "up to {} off if they fail"
    parts = {
        "{}": _total(check.maximum for check in checks),
        "{} extra credit": _total(check.weight - check.maximum for check in checks),
        penalty: _total(check.penalty for check in checks),
    }
    words = [form.format(amount) for form, amount in parts.items() if amount != "0"]
    return ", and ".join(words) or "feedback only"


def _rules(policy: Policy) -> list[str]:
    def submissions(count: int) -> str:
        return "submission is" if count == 1 else f"{count} submissions are"

    rules = []
    if policy.max_submissions:
        rules.append(f"Only your first {submissions(policy.max_submissions)} graded.")
    if daily := policy.max_submissions_per_day:
        rules.append(f"In any 24 hours, only {'one ' * (daily == 1)}{submissions(daily)} graded.")
    if policy.late_percent_per_day:
        rules.append(f"Each started day after your deadline takes "
                     f"{points(policy.late_percent_per_day)}% off the points that you earn.")
        if grace := policy.late_grace_minutes:
            rules.append(f"You can be {points(grace)} minute{'s' * (grace != 1)} late at no cost. "
                         "The late days are counted from then.")
    return rules
