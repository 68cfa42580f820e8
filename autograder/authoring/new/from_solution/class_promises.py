"""Reads what a docstring promises of a class itself: its base, and who may see or set its data."""

import ast
import re
from collections.abc import Iterator

from ....search.task.stated import says
from ....search.task.target import name_of, names_in
from ....source.scopes import Definition
from .outline import Solution, is_abstract, is_field, prose, sentences_of

PUBLIC_NAMES = "[name for name in vars(result) if name[0] != '_']"
_INHERITS = r"inherit|sub-?class|extend|derive|child|parent|(base|super) ?class|\bis an?\b|kind of"
_FIXED = (r"read.only|immutable|frozen|no setter"
          r"|can(no|')t be (changed|set|modified|(re)?assigned)")
_PRIVATE = r"\b(attributes|members|fields|variables)( \w+){0,3} private\b|\ball( \w+)? private\b"


def fixed_attributes(kind: ast.ClassDef, solution: Solution) -> Iterator[str]:
    """Yield those that cannot be set, where a docstring says so."""
    methods = solution.methods(kind)
    sentences = [one for one in sentences_of(kind) if says(_FIXED, one)]
    names = [one.name for one in methods if "property" in map(name_of, one.decorator_list)
             and [it.name for it in methods].count(one.name) == 1]
    if "frozen=True" in " ".join(map(ast.unparse, kind.decorator_list)):
        names += [name_of(getattr(one, "target")) for one in kind.body if is_field(one, kind)]
    for name in names:
        if any(says(_FIXED, prose(one)) for one in methods if one.name == name) or any(
            says(rf"\b{name}\b", one) or not any(says(rf"\b{it}\b", one) for it in names)
            for one in sentences
        ):
            yield name


def class_facts(node: Definition, solution: Solution) -> Iterator[tuple[str, str]]:
    """Yield a case for each stated fact about a class, or about the errors that some code raises.

    It comes with the fact in words.
    """
    module, kinds = solution.module, {one.name: one for one in solution.classes}
    own = [node] if isinstance(node, ast.ClassDef) else []
    for kind in own + [one for name, one in kinds.items()
                       if solution.is_error(one) and name in names_in(node)]:
        sentences = [*sentences_of(kind), *(
            one for one in sentences_of(solution.tree, node) if kind.name in one)]
        for base in map(ast.unparse, kind.bases):
            if (base in kinds or re.fullmatch(r"[A-Z]\w+Error", base)) and any(
                says(rf"\b{base}\b", one) and says(_INHERITS, one) for one in sentences
            ):
                yield (f"issubclass({module}.{kind.name}, {f'{module}.' * (base in kinds)}{base})",
                       f"{kind.name} must inherit from {base}.")
            if base in kinds and "ABC" in ast.unparse(kinds[base]).partition(":")[0] and any(
                map(is_abstract, solution.methods(kinds[base]))
            ) and says("abstract", prose(kinds[base])):
                yield (f"import inspect\ninspect.isabstract({module}.{base})",
                       f"{base} must be abstract.")


def is_private(kind: ast.ClassDef, solution: Solution) -> bool:
    """Say whether a class's docstring wants its attributes private, and they are."""
    return says(_PRIVATE, prose(solution.tree, kind)) and all(
        one.attr[0] == "_" for base in solution.family(kind) for one in ast.walk(base)
        if isinstance(one, ast.Attribute) and isinstance(one.ctx, ast.Store)
    ) and "__init__" in [one.name for one in solution.methods(kind)]
