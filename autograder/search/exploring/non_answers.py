"""Recognises a solution that has no answer for an input, though it raises no error."""

import ast
import math
import re

from ...cases.case import Case
from ...cases.observation import Observation
from ...source.scopes import Function, walk_scope
from ..task.stated import says
from ..task.target import Program, docstring_of, name_of

Places = set[tuple[int, int]]
_SIZES = r"(area|perimeter|width|height|volume|duration|distance|age|fee|fare|fine)"
# These may be below 0 if an input is.
_QUANTITIES = (r"(bill|cost|price|pay|wage|nights|mpg|mileage|depreciation|discount|third.angle"
               r"|loan|number of|(\w+s|time|money|fuel)[ _](left|used|remaining))")
_MAY_BE_NEGATIVE = (r"negative|signed|(?<!\w)-1|below (0|zero)|overd[ru]|debt|refund|\bloss"
                    r"|\b(more|less|fewer) than")


def why_no_answer(program: Program, case: Case, seen: Observation, ran: Places) -> str:
    """Say what shows it, or return "". `ran` has each statement's line and column."""
    if any(re.search(r"\dj\b", one.returned + one.printed) for one in seen.effects) and (
        _takes_a_real_root(program)
    ):
        return "takes the root of a number below 0"  # where math.sqrt raises an error
    if (effect := seen.last).raised:
        return ""
    if effect.returned in ('""', "[]") and len(case.steps) == 1 and name_of(
        getattr(program.target, "returns", None)
    ) == "bool":
        return "gives neither True nor False"  # as `text and ...` does
    if effect.returned == "null" and _owes_a_value(program, ran):
        return "ends without an answer"
    if effect.returned == "null" and not effect.printed and _only_prints(program) and any(
        type(one) is int and not one for one in case.arguments[:1]
    ) and not says(r"\b0\b|zero|nothing", program.text):
        return "prints nothing for 0"  # where a recursion ends, which may as well be at 1
    shown = re.findall(r"\b(None|inf)\b", effect.printed) + ["inf"] * (
        len(effect.returned) < 30 and type(effect.value) is float and math.isinf(effect.value))
    shown += ["None"] * (len(effect.returned) < 60 and type(effect.value) is tuple
                         and None in effect.value and _starts_from_none(program))
    meant = " ".join([program.text, *(
        node.value for node in program.nodes if isinstance(node, ast.Constant)
        and isinstance(node.value, str) and node.value.strip("-") != "inf")]) if shown else ""
    has_no_digits = effect.returned == '""' and case.arguments == (0,) and not says(
        r"empty|\b0\b|zero|return ''", f"{program.text} {_passed_on(program)}")
    counts_no_word = effect.returned == "1" and case.arguments == ("",) and says(
        "words", program.task.name) and not says("empty", program.text)
    if has_no_digits or counts_no_word or any(
        not says(rf"\b{word}", meant) and word not in _passed_on(program) for word in shown
    ):
        return "gives only the value that it starts from"  # as the largest of no numbers
    return ""


def gives_too_little(program: Program, case: Case, seen: Observation) -> bool:
    """Say whether a size or an amount is below 0, as for corners in the wrong order."""
    if not any(one.returned.startswith("-") or "-" in one.printed for one in seen.effects):
        return False
    is_signed = says(r"-[\d.]", f"{case.text} {case.typed}")
    nouns = rf"({_SIZES}{f'|{_QUANTITIES}' * (not is_signed)})(\b|_of_)(?! diff| chang)"
    for at, one in enumerate(seen.effects):
        titles = [case.about(at), *(docstring_of(node) for node in program.nodes if isinstance(
            node, Function) and node.name == case.about(at))] * one.returned.startswith("-")
        if any(says(rf"(^|_|\breturns? (the )?(\w+ )?){nouns}", title) for title in titles) or (
            not is_signed and says(rf"\b{nouns}( is|:| =)+ \$?-\$?\d", one.printed)
        ):
            return not _writes_a_minus(program) and not says(
                _MAY_BE_NEGATIVE, f"{program.text} {_passed_on(program)}")
    return False


def _writes_a_minus(program: Program) -> bool:
    """Say whether the code makes an amount negative on purpose, as a receipt's discount is."""
    places = {one for node in program.nodes if isinstance(node, ast.Subscript)
              for one in ast.walk(node.slice)}
    return any(isinstance(getattr(one, "op", None), ast.USub) and one not in places
               or isinstance(one, ast.Constant) and says(r"[ :]-\$?$", str(one.value))
               for one in program.nodes)


def _takes_a_real_root(program: Program) -> bool:
    """Say whether `** 0.5` can give a complex number, in a task that is about none."""
    names = " ".join([program.text, *map(name_of, program.nodes)])
    return any(isinstance(one, ast.Pow) or name_of(one) == "pow" for one in program.nodes) and (
        not says(r"complex|cmath|\bimag", names) and not any(
            isinstance(getattr(one, "value", None), complex) for one in program.nodes))


def _only_prints(program: Program) -> bool:
    """Say whether the function calls itself, and has nothing but printing to show for it."""
    names = [name_of(one) for one in program.nodes if isinstance(one, ast.Call)]
    return isinstance(program.target, Function) and {"print", program.target.name} <= {*names}


def _starts_from_none(program: Program) -> bool:
    """Say whether it returns a variable that is None until a better value is found."""
    unset = {name_of(node.targets[0]) for node in program.nodes
             if isinstance(node, ast.Assign) and ast.unparse(node.value) == "None"}
    return any(name_of(one) in unset for node in program.nodes if isinstance(node, ast.Return)
               for one in getattr(node.value, "elts", ()) if isinstance(one, ast.Name))


def _owes_a_value(program: Program, ran: Places) -> bool:
    """Say whether the function has answers, and neither says nor shows that None is one."""
    if not isinstance(target := program.target, Function):
        return False
    ends = [one for one in walk_scope(target.body) if isinstance(one, ast.Return)]
    reached = [one for one in ends if (one.lineno, one.col_offset) in ran]
    said = program.text + ast.unparse(target.returns or ast.Pass())
    return bool(ends) and "print" not in map(name_of, ast.walk(target)) and not re.search(
        "[Nn]one|nothing|Optional|Any|object", said
    ) and (not reached or bool(target.returns) and all(
        isinstance(one.value, ast.Name) for one in reached)) and all(
        ast.unparse(one) not in ("return", "return None") for one in ends)


def _passed_on(program: Program) -> str:
    """Return the code that puts None or inf into an answer on purpose."""
    return " ".join(ast.unparse(node) for node in program.nodes
                    if isinstance(node, ast.Return | ast.arg) or name_of(node) == "print")
