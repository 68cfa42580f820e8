"""Checks for objects: calls are made up from annotations, and the solution gives the answers."""

import ast
import json
import random
import re
from dataclasses import dataclass, field

from ....engine.proxies.bridge import Bridge
from ....feedback.problems import Stopped
from ....sandbox.host.sandbox import Sandbox
from ....sandbox.protocol.script_actions import RECORD
from ....source.scopes import Definition, Function, bound_names
from ...build.image import TEMPLATES
from .outline import Solution
from .starter import is_enum, is_field

_SCENES, _STEPS, _SECONDS = 3, 8, 10
_SHOWN = 2  # calls of a function, as examples
_RECORDER = "record-scenes.py"
_SAMPLES = {
    "int": ["1", "2", "3", "5", "10"], "float": ["0.5", "2.0", "3.5", "10.0"],
    "str": ["'Ada'", "'Bo'", "'Cy'"], "bool": ["True", "False"],
}
_SPECIAL = {"__len__": "len({})", "__str__": "str({})", "__repr__": "repr({})",
            "__bool__": "bool({})", "__iter__": "list({})"}
_OPERATORS = {"__contains__": "({1} in {0})", "__getitem__": "{0}[{1}]", "__eq__": "({0} == {1})",
              "__lt__": "({0} < {1})"}
Step = tuple[str, str]  # the method or function that it tries, and a line of code


class _NoSample(Exception):
    """No value can be made for a parameter."""


@dataclass
class Scenes:
    """The lines of a check, some of them as doctests, and the methods that it does not see."""

    lines: list[str] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    unannotated: list[str] = field(default_factory=list)  # those of them that lack an annotation


def takes_objects(function: Function, solution: Solution) -> bool:
    """Say whether a function has a parameter of one of the solution's classes."""
    words = re.findall(r"\w+", " ".join(ast.unparse(arg.annotation) for arg in function.args.args
                                        if arg.annotation))
    return any(kind.name in words for kind in solution.classes)


def record(node: Definition, solution: Solution, sandbox: Sandbox) -> Scenes:
    """Return a check of a class, or of a function that takes objects. It may have no lines."""
    maker = _Maker(solution)
    if isinstance(node, ast.ClassDef):
        tried = [one for one in maker.methods(node) if one.name != "__post_init__"]
        scenes = [maker.life_of(node) for _ in range(_SCENES)]
    else:
        tried, scenes = [node], [maker.calls_of(node)]
    if solution.depends_on_chance(node.name):
        return Scenes()
    found, seen = Scenes(), set()
    written: list[list[str]] = [[]]
    shown: set[str] = set()
    for scene, answers in zip(scenes, _answers(scenes, solution, sandbox)):
        lines, steps = [], []
        for (name, code), answer in zip(scene, answers):
            if answer is not None:
                value, printed = answer
                lines.append(_assertion(code, value))
                steps.append((name, _example(code, value, node, solution.module)))
                if not printed and (value == "None" or lines[-1] != code):
                    seen.add(name)
        while lines and not lines[-1].startswith("assert "):
            lines.pop()
        if lines not in written:
            found.lines += [""] * bool(found.lines) + lines
            written.append(lines)
        steps = steps[:len(lines)][:None if isinstance(node, ast.ClassDef) else _SHOWN]
        if unshown := {name for name, _ in steps} - shown:
            found.examples += [example for _, example in steps]
            shown |= unshown
    missed = [one for one in tried if one.name not in seen]
    found.unchecked = [one.name for one in missed]
    found.unannotated = [one.name for one in missed
                         if not all(arg.annotation for arg in one.args.args[1:])]
    return found


def _assertion(code: str, value: str) -> str:
    try:
        answer = ast.literal_eval(value)
    except (ValueError, SyntaxError):
        return code
    if isinstance(answer, float):
        return f"assert {code} == pytest.approx({value})"
    if answer is None or not isinstance(answer, str) and re.search(r"\d\.\d", value):
        return code  # floats inside a list would have to be equal to the last digit
    return f"assert {code} == {value}"


def _example(code: str, value: str, node: Definition, module: str) -> str:
    is_compared = _assertion(code, value) != code
    # With the check's own names, three calls in a row would look like a leak of checks.py.
    code = re.sub(r"(?<![\w.])it\b", f"my_{node.name.lower()}", code)
    code = re.sub(r"(?<![\w.])module\.", f"{module}.", code)
    if is_compared:
        return f">>> {code}\n{value}"
    return f">>> {code}" if value == "None" else f">>> result = {code}"


def _answers(
    scenes: list[list[Step]], solution: Solution, sandbox: Sandbox
) -> list[list[tuple[str, bool] | None]]:
    recorder = (TEMPLATES / "record_scenes.py.txt").read_bytes()
    room = sandbox.room({**solution.files, **solution.data, _RECORDER: recorder})
    bridge = Bridge(lambda: sandbox.worker(room, _SECONDS))
    job = json.dumps([solution.module, [[code for _, code in scene] for scene in scenes]])
    try:
        return list(json.loads(bridge.request(RECORD, _RECORDER, job.encode(), -1).output))
    except (Stopped, ValueError):
        return []
    finally:
        bridge.disconnect()
        room.remove()


class _Maker:
    """Writes calls. The same solution always gets the same ones."""

    def __init__(self, solution: Solution) -> None:
        self._classes = {kind.name: kind for kind in solution.classes}
        self._chance = random.Random(0)

    def methods(self, kind: ast.ClassDef) -> list[Function]:
        """Return a class's public methods, with those that it inherits."""
        inherited = [method for base in map(ast.unparse, kind.bases)
                     if base in self._classes and base != kind.name
                     for method in self.methods(self._classes[base])]
        own = [node for node in kind.body if isinstance(node, Function)
               and (node.name[0] != "_" or node.name.endswith("__"))
               and not any("setter" in ast.unparse(one) for one in node.decorator_list)]
        return list({method.name: method for method in inherited + own}.values())

    def life_of(self, kind: ast.ClassDef) -> list[Step]:
        """Make an object, then call its methods in a mixed order and once more each."""
        methods = [one for one in self.methods(kind) if not one.name.endswith("init__")]
        try:
            steps = [("__init__", f"it = {self._object(kind, 0)}")]
        except _NoSample:
            return []
        # Those with arguments come more often, so that there is something inside to ask about.
        likely = methods + [one for one in methods if len(one.args.args) > 1] * 2
        for method in [*self._chance.choices(likely, k=_STEPS * bool(likely)), *methods]:
            try:
                step = method.name, self._use(method, kind)
            except _NoSample:
                continue
            steps += [step] * (step != steps[-1])
        return steps

    def calls_of(self, function: Function) -> list[Step]:
        """Call a function a few times."""
        try:
            calls = [f"module.{function.name}({self._arguments(function, 0, 0)})"
                     for _ in range(_STEPS)]
        except _NoSample:
            return []
        return [(function.name, call) for call in dict.fromkeys(calls)]

    def _use(self, method: Function, kind: ast.ClassDef) -> str:
        decorators = " ".join(map(ast.unparse, method.decorator_list))
        if "property" in decorators:
            return f"it.{method.name}"
        if method.name in _SPECIAL:
            return _SPECIAL[method.name].format("it")
        if method.name in ("__eq__", "__lt__"):
            return _OPERATORS[method.name].format("it", self._object(kind, 1))
        arguments = self._arguments(method, "staticmethod" not in decorators, 0)
        if method.name in _OPERATORS:
            return _OPERATORS[method.name].format("it", arguments)
        if method.name[0] == "_" or isinstance(method, ast.AsyncFunctionDef):
            raise _NoSample
        return f"it.{method.name}({arguments})"

    def _object(self, kind: ast.ClassDef, depth: int) -> str:
        if is_enum(kind) and (members := sorted(bound_names(
            [node for node in kind.body if isinstance(node, ast.Assign)]
        ))):
            return f"module.{kind.name}.{self._chance.choice(members)}"
        made = next((one for one in self.methods(kind) if one.name == "__init__"), None)
        fields = [self._value(node.annotation, depth + 1) for node in kind.body
                  if isinstance(node, ast.AnnAssign) and is_field(node, kind) and not node.value]
        arguments = self._arguments(made, 1, depth + 1) if made else ", ".join(fields)
        return f"module.{kind.name}({arguments})"

    def _arguments(self, function: Function, skipped: int, depth: int) -> str:
        every = function.args.posonlyargs + function.args.args
        required = len(every) - len(function.args.defaults)
        values = [self._value(arg.annotation, depth) for arg in every[skipped:required]]
        for arg in every[max(required, skipped):self._chance.randint(required, len(every))]:
            try:
                values.append(self._value(arg.annotation, depth))
            except _NoSample:
                break
        return ", ".join(values)

    def _value(self, annotation: ast.expr | None, depth: int) -> str:
        match annotation if depth < 4 else None:
            case ast.Constant(str(text)) if text.isidentifier():
                return self._value(ast.Name(text), depth)
            case ast.Name(name) if name in self._classes:
                return self._object(self._classes[name], depth)
            case ast.Name(name) if name in _SAMPLES or name in ("object", "Any", "T"):
                return self._chance.choice(_SAMPLES.get(name, _SAMPLES["int"]))
            case ast.BinOp(first) | ast.Subscript(ast.Name("Optional"), first):
                return self._value(first, depth)
            case ast.Subscript(ast.Name("list" | "List" | "Sequence" | "Iterable"), item):
                return f"[{', '.join(self._value(item, depth + 1) for _ in range(3))}]"
            case ast.Subscript(ast.Name("tuple" | "Tuple"), ast.Tuple(items)):
                return f"({', '.join(self._value(item, depth + 1) for item in items)})"
            case ast.Subscript(ast.Name("dict" | "Dict"), ast.Tuple([key, item])):
                return f"{{{self._value(key, depth + 1)}: {self._value(item, depth + 1)}}}"
        raise _NoSample
