"""The ready-made check of [constructs], and the check of those settings themselves."""

import contextlib
import importlib
import re

import msgspec

from ..engine.proxies.bridge import Bridge
from ..engine.student import Student
from ..engine.workbench import Workbench
from ..feedback.names import nearest
from ..feedback.problems import Stopped
from ..model.assignment import Assignment
from ..model.errors import AssignmentError, Failure, GraderFault
from ..model.settings import Settings
from ..sandbox.protocol.folders import module_name
from ..source.file import source_of
from ..source.style.verdict import Verdict

_LIBRARIES = ("bisect collections copy csv functools heapq itertools json math operator os os.path "
              "random re statistics string sys time").split()


def check_constructs(student: Student, *names: str) -> None:
    """Pass if the code keeps the rules under [constructs]: those for `names`, or else all."""
    # Here, since most assignments have no constructs and every grading imports this module.
    from ..sandbox.protocol.construct_actions import CONSTRUCTS
    from ..source.constructs.judge import TOO_LARGE

    bench = Workbench(student)
    settings = bench.settings
    rules = {name: settings.constructs.get(name) for name in names or settings.constructs}
    if not rules or not all(rules.values()):
        name = next((name for name in rules if not rules[name]), "FUNCTION")
        raise GraderFault(f"check_constructs needs a [constructs.{name}] in assignment.toml.")
    try:
        bench.prepared("constructs", lambda: refuse_unknown_constructs(bench.assignment))
    except AssignmentError as error:
        raise GraderFault(str(error)) from None
    files = {name: student.source(name) for name in _code_files(settings)
             if name in settings.files.required or student.has(name)}
    supplied = tuple(supplied_modules(bench.assignment))

    def judge(bridge: Bridge) -> Verdict:
        try:
            return bridge.request(CONSTRUCTS, tuple(files), msgspec.to_builtins(rules), supplied)
        except Stopped:
            return TOO_LARGE
        except Exception as error:
            raise GraderFault(f"Judging constructs failed: {bridge.origin(error)}") from error

    verdict = bench.read(files, judge, "parsing")
    if not verdict.passed:
        raise Failure(*verdict.findings)
    student.note(verdict.findings[0])


def supplied_modules(assignment: Assignment) -> list[str]:
    """Return the modules that the assignment gives. To import one breaks no ban."""
    return [module_name(name) for name in assignment.supplied if name.endswith(".py")]


def refuse_unknown_constructs(assignment: Assignment) -> None:
    """Raise if [constructs] names a construct or a function that does not exist."""
    settings = assignment.settings
    if not settings.constructs:
        return
    from ..source.constructs.judge import read

    files = {name: assignment.solution[name] for name in _code_files(settings)
             if name in assignment.solution}
    uses = None
    with contextlib.suppress(SyntaxError, ValueError):  # grading the solution explains that
        uses = read(files)
    written = set(re.findall(r"\w+", " ".join(source_of(*one).text for one in files.items())))
    for name, rule in settings.constructs.items():
        where = f"assignment.toml, [constructs.{name}]:"
        if uses and uses.of(name, sure=False) is None:
            near = nearest(name, uses.names(), 0.6)
            raise AssignmentError(f"{where} the solution has no function {name!r}. " + (
                f"Did you mean {near!r}?" if near
                else 'Name one of its functions, or "*" for the whole submission.'))
        if not rule.require + rule.forbid:
            raise AssignmentError(f"{where} list a construct under `require` or `forbid`.")
        for construct in rule.require + rule.forbid:
            if construct in rule.require and construct in rule.forbid:
                raise AssignmentError(f"{where} {construct!r} is both required and forbidden.")
            # A package's methods are not known here.
            trusted = construct[:1] == "." and (settings.setup.pip or construct[1:] in written)
            trusted = trusted or construct in [f"{one}()" for one in (uses.names() if uses else ())]
            if not trusted and (advice := _misspelt(construct)):
                raise AssignmentError(f"{where} there is no construct {construct!r}. {advice}")


def _misspelt(construct: str) -> str:
    """Return advice, unless `construct` is one."""
    from ..source.constructs.judge import WORDS
    from ..source.constructs.meanings import BUILT_INS, METHODS
    from ..source.constructs.uses import OPERATORS

    plain, methods = [*WORDS, *sorted(BUILT_INS)], [f".{name}" for name in sorted(METHODS)]
    if construct in (*plain, *methods, *OPERATORS):
        return ""
    if construct[:1] == "." and construct[1:].isidentifier():
        if any(hasattr(importlib.import_module(name), construct[1:]) for name in _LIBRARIES):
            return ""
        shuffled = [one for one in methods if sorted(one) == sorted(construct)]
        near = (construct[1:] if construct[1:] in plain else None) or (
            shuffled[0] if shuffled else nearest(construct, methods, 0.85))
        return f"Did you mean {near!r}?" if near else ""
    last = "." + construct.removesuffix("()").rpartition(".")[2]
    near = (last if last in methods else None) or nearest(construct, plain + methods, 0.6)
    return (f"Did you mean {near!r}? " if near else "") + (
        f"A construct is {', '.join(WORDS)}, a built-in such as sorted, a method such as .sort, "
        "an operator such as **, or a function of the solution such as is_prime().")


def _code_files(settings: Settings) -> list[str]:
    files = settings.files
    return [name for name in files.required + files.optional if name.endswith(".py")]
