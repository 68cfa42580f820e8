"""Lines such as "add milk" and "quit", whose first word says what follows."""

import ast
from collections.abc import Callable
from dataclasses import dataclass

from .deductions import items
from .forms import COMMAND, Form
from .target import name_of
from .traced import Values, constants, forms


@dataclass(frozen=True)
class Command:
    """The branch of an `if` that some first words lead to."""

    pieces: Form
    words: tuple[str, ...]

    def as_read_here(self, values: Values) -> Values:
        """Give this branch its own form for each later word, and count those that it reads."""
        later = {part: at for at, part in self.pieces.parts.items() if isinstance(at, int) and at}
        found: Values = []
        for one in values:
            if not isinstance(one, Form) or one not in later:
                found.append(one)
                continue
            for word in self.words:
                self.pieces.commands[word] = max(self.pieces.commands[word], later[one])
                own = self.pieces.part((COMMAND, word, later[one]), "str")
                own.name, own.marks = own.name or one.name, own.marks | {"annotated", "piece"}
                found.append(own)
        return found


def command_of(node: ast.If, value: Callable[[ast.AST], Values]) -> Command | None:
    """Return the command that an `if` is for, where its body shows which words it reads."""
    test = node.test
    if not isinstance(test, ast.Compare) or not isinstance(test.ops[0], ast.Eq | ast.In):
        return None
    pieces = next((one.whole for one in forms(value(test.left))
                   if one.whole and one.whole.parts.get(0) is one), None)
    if not pieces or pieces.detail != " " or pieces.size and "partitioned" not in pieces.marks:
        return None
    given = value(test.comparators[0])
    words = [one for one in constants(given if isinstance(test.ops[0], ast.Eq) else items(given))
             if isinstance(one, str)]
    inside = [one for statement in node.body for one in ast.walk(statement)]
    read_by_place = {one.value for one in inside if isinstance(one, ast.Subscript)
                     and isinstance(one.slice, ast.Constant)}
    read_by_place |= {one.args[0] for one in inside
                      if isinstance(one, ast.Call) and name_of(one) == "len" and one.args}
    if any(isinstance(one, ast.Name) and one not in read_by_place and pieces in value(one)
           for one in inside):
        pieces.commands |= dict.fromkeys(words, max(1, pieces.least - 1))
        return None
    leaves = isinstance(node.body[-1], ast.Break | ast.Return) or "exit" in map(name_of, inside)
    read_by_all = [at for at, part in pieces.parts.items() if isinstance(at, int) and part.parts]
    for word in words:
        pieces.commands[word] = max([pieces.commands.get(word, 0), *read_by_all * (not leaves)])
    return Command(pieces, tuple(words))
