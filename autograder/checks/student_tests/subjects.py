"""Which of an assignment's files are the code under test. Its solution decides, not an upload."""

import ast
from collections.abc import Iterable

from ...engine.workbench import Workbench
from ...model.errors import GraderFault
from ...sandbox.protocol.folders import module_name
from ...source.file import source_of
from ...source.imports import imported_modules
from ...source.scopes import Function, bound_names


def reference_trees(bench: Workbench) -> dict[str, ast.Module]:
    """Return the right version of each Python file: the solution's, then the provided ones."""

    def parse() -> dict[str, ast.Module]:
        files, assignment = bench.settings.files, bench.assignment
        sources = {**assignment.supplied, **assignment.solution}
        return {name: source_of(name, sources[name]).tree
                for name in files.uploaded + files.provided
                if name.endswith(".py") and name in sources}

    return bench.prepared("reference trees", parse)


def locate(bench: Workbench, function: str) -> tuple[str, str] | None:
    """Return the file that defines `function` or `module.function`, and the bare name."""
    module, _, name = function.rpartition(".")
    defined = bench.prepared("defined names", lambda: {
        file: bound_names(tree.body) for file, tree in _code(bench).items()
    })
    files = [file for file in defined if name in defined[file]]
    inside = [file for file in files if f"{module_name(file)}.".startswith(f"{module}.")]
    return next(((file, name) for file in (inside if module else files)), None)


def measured_files(bench: Workbench, functions: Iterable[str] = ()) -> list[str]:
    """Return the files whose statements count for coverage.

    They define `functions` or the assignment's. If none is named, the solution's tests import
    them. Failing that, they are all the required code, or else all the provided code.
    """
    files, code = bench.settings.files, _code(bench)
    found = filter(None, (locate(bench, name) for name in [*functions, *bench.settings.functions]))
    homes = {file for file, _ in found}
    if not homes and (tests := reference_trees(bench).get(files.tests or "")):
        imported = imported_modules(ast.walk(tests))
        homes = {file for file in code if module_name(file) in imported
                 or module_name(file).rpartition(".")[0] in imported}
    chosen = [file for file in code if file in homes] or list(code)
    chosen = [file for file in chosen if file not in files.provided] or chosen
    if not chosen:
        raise GraderFault("This check needs Python code under `required` or `provided` in [files].")
    return chosen


def answered_functions(bench: Workbench) -> list[tuple[str, str]]:
    """Return the file and name of each function on which a student's tests are judged."""
    if bench.settings.functions:
        return list(filter(None, (locate(bench, name) for name in bench.settings.functions)))
    return [(file, node.name) for file in measured_files(bench) if bench.assignment.bugs
            for node in _code(bench)[file].body if isinstance(node, Function)]


def _code(bench: Workbench) -> dict[str, ast.Module]:
    trees = reference_trees(bench)
    return {file: trees[file] for file in trees if file != bench.settings.files.tests}
