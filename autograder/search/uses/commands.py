"""Lines such as "add milk" and "quit", whose first word says what follows."""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from ..forms import COMMAND, ITEM, LAST, Form
from ..task.target import name_of
from .deductions import inner, items, pieces_of
from .traced import Values, constants, forms, note


@dataclass(frozen=True)
class Command:
    """The branch of an `if` that some first words lead to."""

    pieces: Form
    words: tuple[str, ...]

    def as_read_here(self, values: Values) -> Values:
        """Give this branch its own form for each later word, and count those that it reads."""
        later = {part: at for at, part in self.pieces.parts.items() if isinstance(at, int) and at}
        later |= {part: -key[1] for key, part in self.pieces.parts.items()
                  if isinstance(key, tuple) and key[0] == LAST}
        later |= {part: 1 for (start, end), part in (self.pieces.whole or Form()).slices.items()
                  if end is None and start - len(self.words[0]) in (0, 1)}  # as in `line[4:]`
        found: Values = []
        for one in values:
            if one is self.pieces.parts.get(ITEM):  # the branch goes through the other words
                found += [inner(self.pieces, (COMMAND, word, ITEM)) for word in self.words]
                continue
            if not isinstance(one, Form) or one not in later:
                found.append(one)
                continue
            for word in self.words:
                self.pieces.commands[word] = max(self.pieces.commands[word], later[one])
                own = self.pieces.part((COMMAND, word, later[one]), "str")
                own.name, own.marks = own.name or one.name, own.marks | {"annotated", "piece"}
                own.marks |= one.marks & {"the rest"}
                found.append(own)
        return found


def command_of(node: ast.If, value: Callable[[ast.AST], Values]) -> Command | None:
    """Return the command that an `if` is for, where its body shows which words it reads."""
    test = node.test
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
        test = next((one for one in test.values if name_of(getattr(one, "left", None)) != "len"),
                    test.values[0])
    match test:
        case ast.Compare(whole, [ast.Eq()], [ast.List([ast.Constant(str(word))])]):
            for line in (one for one in forms(value(whole)) if "pieces" in one.marks):
                line.commands.setdefault(word, 0)
            return None
        case (ast.Call(ast.Attribute(text, "startswith"), [ast.Constant(str(start))])
              | ast.Compare(ast.Constant(str(start)), [ast.In()], [text])) if (
            re.fullmatch(r"\w+ |[A-Za-z]{2,}", start)
        ):
            is_split = any(name_of(one) == "split" and value(getattr(one, "value", one)) == value(
                text) for part in node.body for one in ast.walk(part))
            has_a_gap = start[-1] == " " and isinstance(test, ast.Call)
            return _beginning(forms(value(text)), start, is_split or has_a_gap)
    if not isinstance(test, ast.Compare) or not isinstance(test.ops[0], ast.Eq | ast.In):
        return None
    pieces = next((one.whole for one in forms(value(test.left))
                   if one.whole and one.whole.parts.get(0) is one), None)
    if not pieces or pieces.size and "partitioned" not in pieces.marks or pieces.detail != " " and (
        not pieces.whole or "typed" not in pieces.whole.marks  # a record has all its fields
    ):
        return None
    given = value(test.comparators[0])
    words = [one for one in constants(given if isinstance(test.ops[0], ast.Eq) else items(given))
             if isinstance(one, str)]
    inside = [one for part in (*node.body, *getattr(node.test, "values", ())) if part is not test
              for one in ast.walk(part)]
    read_by_place = {one.value for one in inside if isinstance(one, ast.Subscript)
                     and isinstance(one.slice, ast.Constant | ast.UnaryOp)}
    read_by_place |= {one.args[0] for one in inside
                      if isinstance(one, ast.Call) and name_of(one) == "len" and one.args}
    read_by_place |= {getattr(one.args[0], "value", one) for one in inside
                      if isinstance(one, ast.Call) and name_of(one) == "join" and one.args}
    if any(isinstance(one, ast.Name) and one not in read_by_place and pieces in value(one)
           for one in inside):
        pieces.commands |= dict.fromkeys(words, max(1, pieces.least - 1 - pieces.tail))
    leaves = isinstance(node.body[-1], ast.Break | ast.Return) or "exit" in map(name_of, inside)
    read_by_test = [at for one in ast.walk(node.test)
                    if isinstance(one, ast.Subscript) and pieces in value(one.value)
                    and isinstance(at := getattr(one.slice, "value", None), int)]
    for word in words:
        pieces.commands[word] = max(
            [pieces.commands.get(word, 0), *_read_by_all(pieces) * (not leaves), *read_by_test])
    return Command(pieces, tuple(words)) if words else None


def _read_by_all(pieces: Form) -> list[int]:
    """Return the places that the code reads as more than a word, outside any command."""
    return [at for at, part in pieces.parts.items() if isinstance(at, int) and part.parts]


def _beginning(texts: list[Form], start: str, is_sure: bool) -> Command | None:
    """Unless it `is_sure`, a word is a command only beside others, or before numbers."""
    for text in (one for one in texts if "typed" in one.marks):
        if is_sure or any(one.commands or one.detail == " " and min(_read_by_all(one), default=0)
                          for one in text.readings):
            pieces, word = pieces_of(text, " "), start.strip()
            note(inner(pieces, 0).words, [word], inner(pieces, 0))
            pieces.commands.setdefault(word, max([int(word != start), *_read_by_all(pieces)]))
            return Command(pieces, (word,))
    return None


def gather_commands(line: Form) -> None:
    """Make one menu of `line == "quit"` and `line.startswith("add ")`."""
    for pieces in (one for one in line.readings if one.commands and 0 in one.parts):
        alone = [word for word in line.words if pieces.split(word) == [word]]
        note(pieces.parts[0].words, alone, pieces.parts[0])
        pieces.parts[0].marks |= line.marks & {"cased"} if alone else set()
        pieces.commands = dict.fromkeys(alone, 0) | pieces.commands
        line.words = [word for word in line.words if word not in alone]
        line.limits = [word for word in line.limits if word not in pieces.commands]


@cache
def as_tests(node: ast.Match) -> list[ast.stmt]:
    """Return a `match` on a line's words as an `if` for each case, such as `["push", x]`."""
    found: list[ast.stmt] = []
    for case in node.cases:
        first, *rest = getattr(case.pattern, "patterns", None) or [None]
        words = [one.value for one in ast.walk(first or ast.Pass())
                 if isinstance(one, ast.MatchValue)]
        if not isinstance(case.pattern, ast.MatchSequence) or not words:
            found += case.body
            continue
        names = [f"{one.name} = _words[{at}]" for at, one in enumerate(rest, 1)
                 if isinstance(one, ast.MatchAs) and one.name]
        test: Any = ast.parse(f"if _words[0] in [{', '.join(map(ast.unparse, words))}]: "
                              + "; ".join([*names, "pass"])).body[0]
        test.body += case.body
        found.append(test)
    return [ast.Assign([ast.Name("_words", ast.Store())], node.subject), *found]
