"""The one record of a file or a notebook, and which of a notebook's statements a name needs."""

import ast

import pytest
from notebooks import notebook

from autograder.source.file import source_of
from autograder.source.jupyter import local_path
from autograder.source.magics import without_magics
from autograder.source.notebook import DamagedNotebook, flatten
from autograder.source.slicing import statements_for


def cells(*texts):
    return source_of("m.py", flatten("m.ipynb", notebook(*texts)))


@pytest.mark.parametrize("data", [
    "x = 'é'\r\ny = 1".encode("utf-8-sig"), "x = 'é'\ry = 1\n".encode(),
    "x = 'é' # coding\ny = 1\n".encode(), "# coding: latin-1\nx = 'é'\ny = 1".encode("latin-1"),
])
def test_a_file_is_read_as_python_reads_it(data):
    source = source_of("m.py", data)
    assert source.lines[-2].startswith("x = 'é'") and source.tree.body[0].value.value == "é"
    assert source_of("m.py", data).tree is source.tree is not source.fresh_tree()


@pytest.mark.parametrize("code", [
    "x = (1\n     % 2\n     != 3)", "s = '''\n!ls\n%time it?\n'''", "x = 5 \\\n    % 2",
    "ls = [1]\ncd = 2\ncat in ls\npip.main()", "x = '(' # (\ny = 'why?'", "print('a') # ok?",
])
def test_python_that_looks_like_a_magic_is_left_alone(code):
    assert without_magics(code) == code.split("\n")


@pytest.mark.parametrize("cell, python", [
    ("if x:\n    %cd a(\nfiles = !ls\npip install y\nz??", "if x:\n    pass\nfiles = ['']"),
    ("  x = 1\n  y = 2", "x = 1\ny = 2"), ("%%bash\nx = 1", ""),
    ("%%writefile a.txt\nhi", "with open('a.txt', 'w') as _:\n    _.write('hi\\n')"),
])
def test_what_only_jupyter_understands_goes_and_lines_keep_their_numbers(cell, python):
    lines = without_magics(cell)
    assert ast.unparse(ast.parse("\n".join(lines))) == python
    assert len(lines) == cell.count("\n") + 1


@pytest.mark.parametrize("text, here", [
    (r"C:\Users\Ada\sales.csv", "sales.csv"), ("https://example.org/a/sales.csv", "sales.csv"),
    ("/content/drive/MyDrive/", "./"), ("/content/out.png", "out.png"), ("/a/b", "/a/b"),
    ("see sales.csv", "see sales.csv"),
])
def test_a_path_on_another_computer_leads_to_the_data_here(tmp_path, text, here):
    (tmp_path / "sales.csv").touch()
    assert local_path(text, tmp_path) == here


def test_a_broken_cell_is_set_aside_and_still_known():
    source = cells("a = 1", "b = 2\nc = (", "return", "\nd = 3")
    for one in source, source_of("m.py", source.for_tools()):
        assert [cell.number for cell in one.broken] == [2, 3]
        assert one.place(one.tree.body[1].lineno).where == "m.ipynb, cell 4, line 2"
    assert ast.unparse(ast.parse(source.for_tools())) == "a = 1\nd = 3"


@pytest.mark.parametrize("data, words", [
    (b"", "is empty"), (b"[1]", "has no cells"), (b"<html>", "web page"), (b"[" * 10**5, "not a"),
    (b'{"cells": [\n<<<<<<< HEAD\n', "merge"), (b'{"cells": [{"source": 3}]}', "cell 1"),
], ids=range(6))
def test_damage_is_named(data, words):
    with pytest.raises(DamagedNotebook, match=words):
        flatten("m.ipynb", data)


@pytest.mark.parametrize("needed, idle", [
    (["import math", "def f(): return math.pi"], ["import pandas", "slow = f()", "print(f())"]),
    (["t = {}", "t.pop(1)", "def f(): return t"], ["u = {}"]),
    (["t = []", "u = t", "u.append(1)", "def f(): return t"], ["print(1)"]),
    (["def g():\n global n\n n = 1", "g()", "def f(): return n"], ["m = 1"]),
    (["t = []", "def g(): t.append(1)", "def h(): g()", "h()", "def f(): return t"], ["m = 1"]),
    (["class A: pass", "A.n = 1", "def f(): return A.n"], ["a = A()"]),
    (["import decimal", "decimal.getcontext().prec = 3", "def f(): return 1"], ["m = 1"]),
    (["def f(): return 1", "del f"], ["m = 1"]),
    (["with open('a', 'w') as a: pass", "def f(): return open('a')", "m = 1"], []),
])
def test_only_what_cannot_matter_to_a_function_is_left_out(needed, idle):
    tree = cells(*needed, *idle).tree
    assert statements_for(tree, frozenset("f")) == tree.body[:len(needed)]
