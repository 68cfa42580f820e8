"""Words an exception in a Yacht file at the line where the mistake is, as far as that is known."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rollcheck.places import definition, mark

from autograder.api import Failure, Finding, Place, Raised, Student, find_slips

FILES = ("yachtscore.py", "yachtapp.py", "yachtgui.py")  # in the order of the phases
Frames = Sequence[tuple[str, int, str]]
# What Python says when a method is called on its class, so that self takes the first argument
_NO_OBJECT = re.compile(r"TypeError: (\w+)\.(\w+)\(\) missing 1 required positional")
_OTHER_PARAMETERS = re.compile(r"TypeError: (\w+)\.(\w+)\(\) (?:takes|missing)")
_NO_METHOD = re.compile(r"AttributeError: '(\w+)' object has no attribute '(\w+)'")


def crash(
    student: Student, subject: str, problem: Raised | BaseException, file: str = FILES[0],
    frames: Frames = (),
) -> Finding:
    """Return the finding for an error in the phase that adds `file`. `frames` are the error's."""
    finding = student.failure(subject, problem).findings[0]
    error = error_text(problem)
    if found := _NO_OBJECT.match(error):
        for place in _uses_of_class(student, file, *found.groups()):
            return replace(finding, places=(place,), topic="Uses a class in place of an object",
                           hint=f"{found[1]} is the class itself, and this needs an object of that "
                           f"class. Make one by calling the class, as in {found[1]}(...).")
    name = subject.partition("(")[0]
    if error == f"TypeError: {name}() takes no arguments":
        return replace(finding, topic="No __init__", places=mark(student, file, name),
                       hint=f"Python finds no __init__ in {name}. It needs two underscores on "
                       "each side, and must be indented inside the class.")
    if error.endswith("object is not callable") and (
        hidden := next(_hidden_methods(student, file, finding), None)
    ):
        return hidden
    if "'NoneType'" in error and (lost := next(_lost_widgets(student, file, finding), None)):
        return lost
    earlier = FILES[:FILES.index(file)]
    if finding.places and (where := finding.places[0].file) in earlier:
        if wrong := _wrong_method(student, file, finding, error):
            return wrong
        own = [frame for frame in frames if frame[0] == file]
        return replace(  # the line to mend comes last, which is the one that the report shows
            finding, places=(*finding.places, *quote(student, own)),
            topic=f"{file} gives {where} a wrong value",
            hint=f"the error shows in {where}, which passed its own checks. So look first at the "
            f"values that {file} gives it, or returns to it.",
        )
    return finding


def with_slip(student: Student, finding: Finding, file: str, method: str) -> Finding:
    """Put a slip in place of the hint, if the method that gave a wrong answer has one."""
    for slip in find_slips(student, file, method):
        return replace(finding, places=slip.places, hint=slip.hint, topic=slip.topic)
    return finding


def with_other_slips(student: Student, failure: Failure, file: str) -> Failure:
    """Add the slips of a file that a game runs nearly all of. They may not be the cause."""
    said = {finding.hint for finding in failure.findings}
    slips = [slip for slip in find_slips(student, file) if slip.hint not in said][:2]
    first, *rest = failure.findings
    if slips and not any(place.text for place in first.places):  # its hint was only a guess
        slip = slips.pop(0)
        first = replace(first, places=slip.places, hint=slip.hint, topic=slip.topic)
    rest += [replace(slip, message="Look at this line too:") for slip in slips]
    return Failure(first, *rest, credit=failure.credit)


def error_text(problem: Raised | BaseException) -> str:
    """Return Python's own words for an error, as in "KeyError: 7"."""
    if isinstance(problem, Raised):
        return f"{problem.kind}: {problem.message}"
    return f"{type(problem).__name__}: {problem}"


def quote(student: Student, frames: Frames) -> tuple[Place, ...]:
    """Return the innermost of these frames, with its line of source."""
    if not frames:
        return ()
    return student.failure("", Raised("Exception", frames=(frames[-1],))).findings[0].places


def _wrong_method(student: Student, file: str, finding: Finding, error: str) -> Finding | None:
    """Explain a call, from an earlier file, of a method that `file` lacks or defines otherwise."""
    found = _NO_METHOD.match(error) or _OTHER_PARAMETERS.match(error)
    if not found or not (kind := definition(student, file, found[1])):
        return None
    line = (definition(student, file, *found.groups()) or kind).lineno
    return replace(finding, places=(*finding.places, *quote(student, [(file, line, "")])),
                   hint=f"{found[1]} needs a method {found[2]}, with exactly the name and the "
                   "parameters that the assignment gives, after self.",
                   topic="A method's name or parameters differ from the assignment's")


def _hidden_methods(student: Student, file: str, finding: Finding) -> Iterator[Finding]:
    """Explain a call that failed because an instance variable has taken the method's name."""
    call = next((place.text for place in finding.places if place.text), finding.ran)
    for kind in student.tree(file).body:
        if not isinstance(kind, ast.ClassDef):
            continue
        methods = {node.name for node in kind.body if isinstance(node, ast.FunctionDef)}
        for node in ast.walk(kind):
            if (isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
                    and getattr(node.value, "id", "") == "self"
                    and node.attr in methods and f".{node.attr}(" in call):
                yield replace(
                    finding, places=quote(student, [(file, node.lineno, "")]),
                    topic="An instance variable hides a method",
                    hint=f"assigning to self.{node.attr} hides the method {node.attr}. Give the "
                    "variable another name.")


def _lost_widgets(student: Student, file: str, finding: Finding) -> Iterator[Finding]:
    """Explain a use of a variable that was given what pack, grid or place returns."""
    line = next((place.text for place in finding.places if place.file == file), "")
    for node in ast.walk(student.tree(file)):
        if (isinstance(node, ast.Assign) and isinstance(node.value, ast.Call)
                and (layout := getattr(node.value.func, "attr", "")) in ("pack", "grid", "place")
                and re.search(rf"(?<![\w.]){re.escape(ast.unparse(node.targets[0]))}[.\[]", line)):
            yield replace(
                finding, places=(*finding.places, *quote(student, [(file, node.lineno, "")])),
                topic="Keeps None in place of a widget",
                hint=f"{layout}() returns None, not the widget. Keep the widget in its variable "
                f"first. Call {layout}() on the next line.")


def _uses_of_class(student: Student, file: str, name: str, method: str) -> Iterator[Place]:
    """Yield the lines that pass, keep or use the class `name` as if it were an object."""
    nodes = list(ast.walk(student.tree(file)))
    type_hints = {part for node in nodes if isinstance(node, ast.Subscript)
                  for part in ast.walk(node.slice)}
    for node in (node for node in nodes if node not in type_hints):
        values: list[ast.expr | None] = []
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") not in (
            "isinstance", "super"
        ):
            values = [*node.args]
            if isinstance(node.func, ast.Attribute) and node.func.attr == method != "__init__":
                values.append(node.func.value)
        elif isinstance(node, ast.Assign | ast.AnnAssign | ast.Return):
            values = [node.value]
        elif isinstance(node, ast.List | ast.Tuple | ast.Dict):
            values = [*(node.values if isinstance(node, ast.Dict) else node.elts)]
        for value in values:
            if value and name in (getattr(value, "id", ""), getattr(value, "attr", "")):
                yield from quote(student, [(file, value.lineno, "")])
