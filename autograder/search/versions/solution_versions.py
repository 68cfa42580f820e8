"""Runs cases in this process on the solution with probes in it, and on other versions of it."""

import __future__
import ast
import contextlib
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from types import CodeType, ModuleType
from typing import Any

from ...cases.case import Case
from ...cases.observation import Effect, Observation
from ...cases.perform import Performer
from ...cases.streams import Ask
from ...feedback.problems import Raised
from ...source.scopes import Definition, walk_scope
from ..task.idioms import own_readers, primed_loops
from ..task.stated import says
from ..task.target import Program, is_main_guard, name_of
from ..values.moments import reads_the_clock
from . import other_ways, probes, rewriter
from .mutants import Mutant, mutants
from .private_state import fingerprint, running_code, variables
from .probes import Branch, Probe, Site

_MUTABLE = ast.List | ast.Dict | ast.Set | ast.Call | ast.ListComp


@dataclass(eq=False)
class Version:
    """Each top-level statement's code. `modules` are kept between cases if no case changes them."""

    code: dict[ast.stmt, CodeType]
    number: int = -1  # a mutant's
    modules: dict[str, ModuleType] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Wrong:
    """A mutant. `key` is its file, its top-level statement, and its place among that one's."""

    key: tuple[str, int, int]
    number: int
    mutant: Mutant
    top: ast.stmt
    site: Site | None  # of the statement that must run, or None if that runs as the file loads


class Versions(contextlib.ExitStack):
    """Use it in a `with`. The current folder must be `folder`, a scratch one.

    `tell` hears the number of each version that is about to run.
    """

    def __init__(self, program: Program, folder: str, tell: Callable[[int], None]) -> None:
        super().__init__()
        self._tell = tell
        self._program, self._folder, self.probe = program, folder, Probe()
        self.probe.settles_halves = says(r"\b(half|halves)\b|\.5\b", program.text) and says(
            "round", program.text)
        self._is_script = program.task.kind == "script"
        self._files = list(program.sources)
        self._tops = [node for node in program.modules if (node in program.loaded or isinstance(
            node, ast.Import | ast.ImportFrom | ast.Try | ast.For)
        ) and getattr(node, "module", "") != "__future__"]  # each is compiled with its flag
        self._is_fresh = bool(self._is_script or program.task.functions or _has_state(program)
                              or reads_the_clock(program.nodes))
        self.optional: set[Branch] = set()
        self.work = 0.0  # of all runs, in about the time of one short step
        self._askers = {(one.lineno, one.col_offset)
                        for one in own_readers(program.nodes, program.target)}
        self._primed = {(one.lineno, one.col_offset)
                        for one in primed_loops(program.nodes, self._askers)}
        self.watched = self._version(self._watch)
        ties, rest = other_ways.rewriters(program)
        self.other_way: Version | None = self._version(  # one statement may become several
            lambda _, node: rest.visit(ties.visit(ast.copy_location(
                ast.If(ast.copy_location(ast.Constant(True), node), [node], []), node))))
        self.other_way = self.other_way if ties.changed or rest.changed else None
        self.wrong: list[Wrong] = []
        self._trees: dict[ast.stmt, ast.stmt] = {}
        self.plain = self._version(self._note_mutants)
        self._running = self.plain
        self._performer = self.enter_context(Performer(folder, self._load, self._run_script))
        self.callback(lambda: [sys.modules.pop(name, None) for name in self._files])

    def _version(self, change: Any) -> Version:
        program, code = self._program, {}
        fresh = {old: new for module, source in program.sources.items()
                 for old, new in zip(program.trees[module].body, source.fresh_tree().body)}
        for top in self._tops:
            node = change(top, fresh[top]) if top in program.reached else fresh[top]
            probes.count_statements(self._file_of(top), node)
            probes.count_rounds(node)
            code[top] = self._compiled(top, node)
        return Version(code)

    def _file_of(self, top: ast.stmt) -> int:
        return self._files.index(self._program.modules[top])

    def _path(self, module: str) -> str:
        return os.path.join(self._folder, self._program.sources[module].name)

    def _compiled(self, top: ast.stmt, *nodes: ast.stmt) -> CodeType:
        code: CodeType = compile(ast.Module([*nodes], []), self._path(self._program.modules[top]),
                                 "exec", __future__.annotations.compiler_flag, dont_inherit=True)
        return code

    def _watch(self, top: ast.stmt, node: ast.stmt) -> ast.AST:
        watcher = probes.Watcher(self._file_of(top), self._askers, self._primed)
        watched: ast.AST = watcher.visit(node)
        self.optional |= watcher.optional
        return watched

    def _note_mutants(self, top: ast.stmt, node: ast.stmt) -> ast.AST:
        self._trees[top] = node
        module, file = self._program.modules[top], self._file_of(top)
        sites: dict[ast.AST, Site | None] = {node: None}
        for parent in ast.walk(node):
            for child in ast.iter_child_nodes(parent):
                is_probed = probes.is_counted(child) and not isinstance(parent, ast.ClassDef)
                sites[child] = probes.site_of(file, child) if is_probed else sites[parent]
        key = self._program.sources[module].name, self._program.trees[module].body.index(top)
        self.wrong += [Wrong((*key, at), len(self.wrong) + at, one, top, sites[one.old])
                       for at, one in enumerate(mutants([node]))]
        return node

    def mutated(self, wrong: Wrong) -> Version | None:
        """Return a mutant's code, or None if Python refuses it."""
        root = ast.Module([self._trees[wrong.top]], [])
        old, new = wrong.mutant.old, wrong.mutant.new
        if wrong.mutant.kind == "indentation" and not probes.NAME == name_of(
            getattr(new[0].body[0], "value", None)
        ):
            new[0].body.insert(0, old.body[0])  # a probe, so that an endless loop ends
        parent, name, held = next(
            (one, name, held) for one in ast.walk(root) for name, held in ast.iter_fields(one)
            if held is old or isinstance(held, list) and any(part is old for part in held))
        setattr(parent, name, new if held is old else [
            part for one in held
            for part in ((new if isinstance(new, list) else [new]) if one is old else [one])])
        try:
            return Version({**self.plain.code, wrong.top: self._compiled(wrong.top, *root.body)},
                           wrong.number)
        except (SyntaxError, ValueError):
            return None
        finally:
            setattr(parent, name, held)

    def run(self, version: Version, case: Case, most: int, ask: Ask | None = None,
            after: Callable[[int], None] | None = None) -> Observation:
        """Return what a version does in a case, within `most` statements."""
        self._running = version
        self._tell(version.number)
        self.probe.begin(most)
        for name in () if version.modules else self._files:
            sys.modules.pop(name, None)  # so that it loads as a student's does, with no typing
        try:
            seen = self._performer.observe(case, ask, after)
        except probes.TooLong:  # in a property, as an object was looked at
            seen = Observation((Effect(raised=Raised("TooLong")),))
        if self._is_fresh:
            version.modules.clear()
        self.work += seen.weight + 2 * self._is_fresh + (
            self.probe.ticks + len(seen.last.printed) / 2) / 100
        if seen.last.pictures:
            self.work += 30 + len(str(seen.last.pictures)) / 100
        return seen

    def state(self) -> int:
        """Return a number for all that the last case's objects hold, also in private."""
        return fingerprint(*self._performer.objects.values()) * (self._program.task.kind == "class")

    def variables(self) -> dict[str, int]:
        """Return a number for what each variable holds, in the middle of a case."""
        first = dict([*self._performer.objects.items()][:1])
        return variables([*map(vars, self._running.modules.values()), *running_code(), first])

    def _load(self, name: str) -> Any:
        modules = self._running.modules
        if not modules:
            for module in self._files[:len(self._files) - self._is_script]:
                modules[module] = sys.modules[module] = ModuleType(module)
                vars(modules[module]).update({"__file__": self._path(module)})
                self._execute(module, vars(modules[module]))
            self.probe.begin(self.probe.most)
        sys.modules.update(modules)
        return modules.get(name) or name and __import__(name)

    def _run_script(self, file: str, namespace: dict[str, Any]) -> None:
        self._load("")
        self._execute(self._files[-1], namespace)

    def _execute(self, module: str, namespace: dict[str, Any]) -> None:
        namespace[probes.NAME], namespace[rewriter.NAME] = self.probe, rewriter.reordered
        is_main = self._is_script and module == self._files[-1]
        for top, code in self._running.code.items():
            if self._program.modules[top] == module and (is_main or not is_main_guard(top)):
                if is_main:
                    self.probe(probes.site_of(self._file_of(top), top))
                with contextlib.suppress(*() if is_main else (BaseException,)):
                    exec(code, namespace)


def _has_state(program: Program) -> bool:
    """Say whether one case could leave something behind for the next."""
    shared = [part for top in program.reached
              for part in (top.body if isinstance(top, ast.ClassDef) else [top])]
    owners = {name_of(one.value) for one in program.nodes
              if isinstance(one, ast.Attribute) and isinstance(one.ctx, ast.Store)}
    has_files = any(name_of(one) in ("open", "read_text") for one in program.nodes)
    return not owners.isdisjoint(("cls", *program.classes)) or has_files and any(
        isinstance(one, ast.Call) for one in walk_scope(shared)
    ) or any(
        isinstance(one, ast.Global) for one in program.nodes
    ) or any(
        not isinstance(one, Definition) and isinstance(getattr(one, "value", None), _MUTABLE)
        and not name_of(getattr(one, "targets", [None])[0]).isupper()
        and "field" != name_of(getattr(one, "value")) for one in shared)
