"""The ready-made check of one style rule."""

from collections.abc import Sequence
from functools import partial

from ..engine.proxies.bridge import Bridge
from ..engine.student import Student
from ..engine.workbench import Workbench
from ..feedback.finding import Finding
from ..feedback.problems import Stopped
from ..feedback.topics import Topic
from ..model.errors import Failure, GraderFault
from ..sandbox.protocol import tool_actions
from ..source.style.verdict import Verdict

_TOO_LARGE = Finding(
    "Your code is too large or too deeply nested to be checked for style.",
    hint="remove long tables, and split very long expressions.",
    topic=Topic("too_large_for_style", "Too large for the style checks"),
)


def begin_style(bench: Workbench) -> None:
    """Start judging style beside the checks."""
    files = bench.settings.files
    names = tuple(name for name in (*_by_default(bench), *files.optional)
                  if name.endswith(".py") and name in bench.files
                  and name in bench.assignment.solution)
    if bench.settings.style and names:
        bench.begin(names, partial(_judge_style, bench, names), needed_late=True)


def check_style(student: Student, rule: str, files: Sequence[str] = ()) -> None:
    """Pass if `files`, by default the required ones, keep a rule from the `style` setting."""
    bench = Workbench(student)
    if rule not in bench.settings.style:
        raise GraderFault(f"Add {rule!r} to `style` in assignment.toml, so that check.py has it.")
    names = tuple(files) or _by_default(bench)
    for name in names:
        student.source(name)
    verdict = bench.result(names, partial(_judge_style, bench, names))[rule]
    if not verdict.passed:
        raise Failure(*verdict.findings, credit=verdict.credit)
    for name in names if rule == "structure" else ():
        if error := bench.load_error(name):
            raise Failure(error, credit=0.5)
    for finding in verdict.findings:
        student.note(finding)


def _by_default(bench: Workbench) -> tuple[str, ...]:
    files = bench.settings.files
    return tuple(name for name in files.required or [str(files.tests)] if name.endswith(".py"))


def _judge_style(bench: Workbench, names: tuple[str, ...]) -> dict[str, Verdict]:
    settings = bench.settings
    files = {name: bench.files[name] for name in names}
    files[".flake8"] = bench.assignment.flake8_config

    def judge(bridge: Bridge) -> dict[str, Verdict]:
        verdicts: dict[str, Verdict] = {}
        for rule in sorted(settings.style, key=lambda rule: rule == "flake8"):  # slowest last
            try:
                verdicts[rule] = bridge.request(tool_actions.STYLE, rule, names,
                                                tuple(settings.functions))
            except (Stopped, RecursionError):
                verdicts[rule] = Verdict(False, 0, (_TOO_LARGE,))
            except Exception as error:
                raise GraderFault(f"The {rule} rule failed: {bridge.origin(error)}") from error
        return verdicts

    return bench.read(files, judge, "reading")
