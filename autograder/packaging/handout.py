"""What students get: the starter, the assignment text with its rubric, and check.py."""

import json
from fractions import Fraction

from ..feedback.text import points
from ..model.assignment import PACKAGE, Assignment, files_below
from ..model.outcome import Check
from ..model.settings import Policy
from .image import TEMPLATES

_PLACEHOLDER = b"{{ rubric }}"
_SHARED_CODE = ("feedback", "style", "selfcheck")
_GRADER_ONLY = (
    "gradescope-utils", "hypothesis", "landlock", "msgspec", "pyseccomp", "sortedcontainers", "#"
)


def handout_files(assignment: Assignment, checks: list[Check]) -> dict[str, bytes]:
    """Return the members of handout.zip."""
    settings = assignment.settings
    files = assignment.part("starter")
    text = files.get("README.md", f"# {settings.title}\n".encode())
    if _PLACEHOLDER not in text:
        text += b"\n## Rubric\n\n" + _PLACEHOLDER + b"\n"
    files["README.md"] = text.replace(_PLACEHOLDER, rubric(checks, settings.policy).encode())
    files[".flake8"] = assignment.flake8_config
    files["check.py"] = (TEMPLATES / "check.py.txt").read_bytes()
    pins = (TEMPLATES / "requirements.txt").read_text().splitlines()
    files["requirements.txt"] = "".join(
        f"{pin}\n" for pin in pins if not pin.startswith(_GRADER_ONLY)
    ).encode()
    files["checker/__init__.py"] = b""
    for part in _SHARED_CODE:
        for name, path in files_below(PACKAGE / part, f"checker/{part}/").items():
            files[name] = path.read_bytes()
    shown = {check.id.removeprefix("style_"): check.visibility == "visible" for check in checks}
    style = [rule for rule in settings.style if shown.get(rule, True)]
    files["checker/settings.json"] = json.dumps({
        "title": settings.title,
        "required": settings.files.required,
        "optional": settings.files.optional,
        "tests": settings.files.tests,
        "style": style,
        "functions": settings.functions,
        "remote": [check.title for check in checks if check.visibility == "visible"
                   and check.id.removeprefix("style_") not in style],
    }, indent=1).encode()
    return files


def rubric(checks: list[Check], policy: Policy) -> str:
    """Return the rubric and the policy as Markdown. Hidden checks show only as a sum."""

    def total(some: list[Check]) -> str:
        return points(float(sum((check.weight for check in some), Fraction(0))))

    hidden = [check for check in checks if check.visibility != "visible"]
    rows = [(check.title.replace("|", "\\|"), total([check]) if check.weight else "feedback only")
            for check in checks if check not in hidden]
    if hidden:
        rows.append(("Checks whose results you do not see at first", total(hidden)))
    rows.append(("**Total**", f"**{total(checks)}**"))
    lines = ["| Check | Points |", "| --- | --- |", *(f"| {a} | {b} |" for a, b in rows)]
    if policy.max_submissions:
        lines += ["", f"Only your first {policy.max_submissions} submissions are graded."]
    if policy.late_percent_per_day:
        lines += ["", f"Each started day after your deadline takes "
                      f"{points(policy.late_percent_per_day)}% off the points that you earn."]
    return "\n".join(lines)
