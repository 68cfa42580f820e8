"""Works out what check.py must know to predict a grade, without giving an answer away."""

import ast
import importlib.metadata
import re

import msgspec

from ...handout.checker_config import Settings, digest
from ...handout.job import SECONDS
from ...handout.missing_imports import is_standard, package_name
from ...handout.required_files import is_same_code
from ...handout.unused_code import unused_functions
from ...model.assignment import Assignment
from ...model.outcome import Check
from ...source.file import Source, module_name, source_of, sources_of
from ...source.imports import imported_packages
from ...source.program import main_program
from ...source.scopes import Definition, Function, bound_names, used_names
from .image import IMAGE_PYTHON, pins
from .public_examples import Examples

_MOST_SECONDS = 30  # that a student waits at home for code that hangs


def checker_settings(assignment: Assignment, checks: list[Check], examples: Examples) -> Settings:
    """Return the content of the handout's checker/settings.json."""
    starter = assignment.starter_code
    settings, files = assignment.settings, assignment.settings.files
    shown = {check.id.removeprefix("style_"): check.visibility == "visible" for check in checks}
    style: list[str] = [rule for rule in settings.style if shown.get(rule, True)]
    tasks = [one.task for one in assignment.prepared.specifications.values()
             if shown.get(one.check)]
    tried_at_home = [*style, "constructs", "files", *(one.check for one in examples.public)]
    return Settings(
        title=settings.title, required=files.required, optional=files.optional, tests=files.tests,
        notebooks=[name for name in files.uploaded if assignment.handed_out(name) != name],
        style=style,
        styled=[name for name in files.required + files.optional
                if name.endswith(".py") and name in assignment.solution],
        functions=settings.functions,
        constructs=msgspec.to_builtins(settings.constructs),
        remote=[check.title for check in checks if check.visibility == "visible"
                and check.id.removeprefix("style_") not in tried_at_home],
        python=settings.setup.python or IMAGE_PYTHON,
        packages=None if settings.suite.brings_own_setup else _grader_packages(assignment),
        has_tkinter="python3-tk" in settings.setup.apt
        or not _solution_imports(assignment).isdisjoint({"tkinter", "turtle"}),
        takes_all_files=settings.suite.takes_all_files,
        handed_out=sorted(assignment.part("starter")),
        supplied=[name for name in assignment.supplied if name.endswith(".py")],
        provided={name: digest(assignment.supplied[name]) for name in files.provided},
        scripts=script_files(assignment),
        public=examples.by_script(),
        trials=examples.trials(_solution_imports(assignment)),
        called={name: names for name, names in called_names(assignment).items()
                if name in files.required},
        variables={name: [task.name for task in tasks
                          if task.kind == "variable" and task.file == name and "." not in task.name]
                   for name in files.required},
        seconds=min(max(SECONDS, settings.limits.seconds), _MOST_SECONDS),
        starters={name: source_of(name, starter.get(name, b"")).text
                  for name in files.required
                  if not any(is_same_code(name, assignment.solution[name], other)
                             for other in (b"", starter.get(name, b"")))},
        covered=_covered(assignment, checks),
        keep_arguments=examples.keep_arguments(),
    )


def trees_of(files: dict[str, bytes]) -> dict[str, ast.Module]:
    """Parse the Python files that can be parsed."""
    return {name: source.tree for name, source in sources_of(files).items()}


def called_names(assignment: Assignment) -> dict[str, list[str]]:
    """Return, by file, the solution's functions and classes that the settings or checks name."""
    mentioned = set()
    checks = {str(path): path.read_bytes() for path in assignment.check_files}
    for node in (node for tree in trees_of(checks).values() for node in ast.walk(tree)):
        if isinstance(node, ast.Attribute | ast.alias):
            mentioned.add(node.attr if isinstance(node, ast.Attribute) else node.name)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            if re.fullmatch(r"\w+(\.\w+)+", node.value):  # as in "stats.median"
                mentioned.update(node.value.split(".")[1:])
    wanted = mentioned - {"main"} | set(assignment.settings.functions)  # unittest.main is common
    called = {}
    for name, tree in trees_of(assignment.solution).items():
        defined = {node.name for node in tree.body if isinstance(node, Definition)}
        defined |= bound_names(tree.body) & set(assignment.settings.functions)
        if name != assignment.settings.files.tests and defined & wanted:
            called[name] = sorted(defined & wanted)
    return called


def script_files(assignment: Assignment) -> list[str]:
    """Return the files in which a student may rightly have a program that starts on import."""
    called, scripts = called_names(assignment), []
    for name, source in sources_of(assignment.solution).items():
        program = [] if source.is_notebook else main_program(source.tree)
        unguarded = any("__name__" not in used_names([part]) for part in program)
        is_library = name in called or b">>>" in assignment.solution[name]
        if name != assignment.settings.files.tests and (unguarded or program and not is_library):
            scripts.append(name)
    return scripts


def solution_pins(assignment: Assignment) -> list[str]:
    """Return those of [setup] pip that students need too, because the solution imports them."""
    modules = {name for name in _solution_imports(assignment) if not is_standard(name)}
    providers = importlib.metadata.packages_distributions() if modules else {}
    needed = {package_name(one) for name in modules for one in (name, *providers.get(name, ()))}
    return [pin for pin in assignment.settings.setup.pip if package_name(pin) in needed]


def _solution_imports(assignment: Assignment) -> set[str]:
    trees = trees_of({**assignment.solution, **assignment.supplied})
    own = {module_name(name).partition(".")[0] for name in trees}
    return imported_packages(node for tree in trees.values() for node in ast.walk(tree)) - own


def _grader_packages(assignment: Assignment) -> list[str] | None:
    """Return None if a package is not installed here, since what it brings along is unknown."""
    found = {package_name(name) for name in pins()}
    pending = list(assignment.settings.setup.pip)
    for pin in pending:
        if "[" in pin:  # with extras
            return None
        try:
            needs = importlib.metadata.requires(package_name(pin)) or []
        except (ImportError, ValueError):
            if ";" not in pin:  # otherwise it is for another system
                return None
            needs = []
        found.add(package_name(pin))
        pending += [one for one in needs if package_name(one) not in found and "extra" not in one]
    imported = (name for name in _solution_imports(assignment) if not is_standard(name))
    return sorted({*found, *map(package_name, imported)})


def _covered(assignment: Assignment, checks: list[Check]) -> list[str]:
    """Return the files in which a function that nothing calls costs points."""
    paid = {f"test_{check.id}" for check in checks if check.weight or check.penalty}
    tests = (node for path in assignment.check_files for node in Source.read(path).nodes
             if isinstance(node, Function) and node.name in paid)
    if not any(re.search(r"\bcheck_(own_)?coverage\(", ast.unparse(test)) for test in tests):
        return []
    sources, functions = sources_of(assignment.solution), assignment.settings.functions
    called = [name for names in called_names(assignment).values() for name in names]
    return [name for name, source in sources.items()
            if name in assignment.settings.files.required
            and (not functions or bound_names(source.tree.body) & set(functions))
            and not unused_functions(source, sources.values(), called)]
