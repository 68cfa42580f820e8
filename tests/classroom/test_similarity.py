"""Similar code, in made-up classes. scripts/planted_copies.py measures it on real ones."""

import random

import pytest

from autograder.classroom.similarity.comparison import Comparison

SHORT = """def largest(xs):
    best = xs[0]
    for x in xs:
        best = x if x > best else best
    return best

class Box:
    def __init__(self, size):
        self.size = size

    def say(self):
        print(f'It holds {self.size}')
"""
DISGUISED = '''"""Mine."""
class Crate:
    def tell(me):  # a comment
        print(
            f"It holds {me.room}",
        )
    def __init__(me, n):
        me.room = n
def top(list):
    """The largest."""
    max = (list[0])
    for item in list:
        max = item if item>max else max
    return max
'''


def functions(seed, name="value", count=6):
    chance = random.Random(seed)
    return [f"def {name}_{at}({name}):\n" + "".join(
        f"    {name} = {name} {chance.choice('+-*%')} {chance.randrange(999)}\n" for _ in range(6))
        for at in range(count)]


def found(uploads, starter=""):
    uploads = [one if isinstance(one, dict) else {"work.py": "".join(one)} for one in uploads]
    matches = Comparison([starter], {"given.py"}).finish(len(uploads), uploads.__getitem__).matches
    return {tuple(file.submission for file in one.files): one for one in matches}


def padded(parts, seed):
    chance = random.Random(seed)
    lines = "".join(parts).splitlines(True)
    return [line + "    pass\n" * (chance.random() < 0.2) for line in lines]


def test_five_identical_uploads_are_a_group():
    [(who, match)] = found([SHORT] * 5).items()
    assert (who, match.kind, match.holders) == ((0, 1, 2, 3, 4), "identical", 5)


def test_names_layout_order_and_the_files_name_hide_nothing():
    other = SHORT.replace("x > best", "x < best")
    matches = found([SHORT, functions(1), {"mine.py": DISGUISED}, other])
    assert matches[0, 2].kind == "renamed" and not [who for who in matches if len(who) > 2]


def test_a_variable_may_have_the_name_of_a_method():
    text = "class A:\n    def size(self, {0}):\n        return {0}\ndef {1}(a):\n    a.report()\n"
    assert found([text.format("size", "report"), text.format("n", "tell")])[0, 1].kind == "renamed"


def test_a_copy_that_python_refuses():
    assert list(found(["".join(functions(1)) + "if (\n", functions(2), functions(1)])) == [(0, 2)]


def test_a_ring_of_padded_copies_is_found_whole():
    uploads = [functions(0), *(padded(functions(0), seed) for seed in range(7)),
               *map(functions, range(1, 23))]
    assert {one for who in found(uploads) for one in who} == set(range(8))


@pytest.mark.parametrize("padding", [
    "pass", "spare = best", "spare = 0\n    spare += 1", "print('here', best)", "assert xs",
    "if False:\n        pass", "for spare in xs:\n        print()",
])
def test_a_short_copy_with_lines_put_in_that_nothing_needs(padding):
    others = [SHORT.replace("x > best", f"x > best + {number}") for number in range(5)]
    copy = SHORT.replace("    return", f"    {padding}\n    return").replace("xs", "values")
    assert [(who, one.kind, one.holders) for who, one in found([SHORT, copy, *others]).items()] == [
        ((0, 1), "alike", 2)]


def test_short_files_that_each_print_something_else_are_no_pair():
    assert not found([f"{SHORT}print('{word}')\n" for word in ("one", "two", "three")])
    assert not found(["print(1)\n", "print(1)\nprint(2)\n"])


def test_what_the_whole_class_has_counts_for_little():
    lecture = functions("lecture")
    assert not found([lecture + functions(seed, "own", 1) for seed in range(30)])


def test_what_was_handed_out_is_neither_counted_nor_shaded():
    starter = functions("starter", "given")
    own = functions(1)
    work = [starter[0], own[0], *starter[1:], *own[1:]]
    matches = found([starter, starter, {"given.py": SHORT}, {"given.py": SHORT}, work,
                     work + ["print(1)\n"]], "".join(starter))
    assert list(matches) == [(4, 5)]
    shaded = {line for passage in matches[4, 5].passages[0] for line in passage.first}
    assert shaded == {*range(8, 15), *range(50, 85)}
