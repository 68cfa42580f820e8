"""The edits that steer the search, measure checks and mend students' code."""

import ast

from autograder.search.versions.mutants import mutants

CODE = '''import re


def pay(hours: list[int], rate=2) -> str:
    """Say what is owed, in €."""
    total = 0
    for one in hours[1:]:
        total += (one +
                  max(0, one - 40)) * rate
        if not re.fullmatch(r"[0-9]{2}", str(one)) or one in (13, 17):
            raise ValueError("no")
    return f"€{total / 100:.2f}"  # the end
'''


def test_each_edit_is_another_program_with_the_same_last_line():
    tree = ast.parse(CODE)
    before = ast.dump(tree, include_attributes=True)
    texts = [one.applied_to(CODE) for one in mutants([tree], variables=True)]
    assert ast.dump(tree, include_attributes=True) == before
    for text in texts:
        compile(text, "m.py", "exec")
        assert ast.dump(ast.parse(text)) != ast.dump(tree)
        assert text.splitlines()[11].endswith("# the end") and "list[int]" in text


def test_the_usual_slips_are_among_them():
    found = {(one.line, one.after) for one in mutants([ast.parse(CODE)])}
    assert {(9, "41"), (9, "one - 40"), (10, "'[0-9]+'"), (10, "(13,)"), (11, "pass"),
            (10, "re.match('[0-9]{2}', str(one))"), (12, "f'€{total // 100:.2f}'"),
            (12, "f'€{total / 100:.3f}'"), (7, "hours")} <= found
