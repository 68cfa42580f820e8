"""Code that fits several types, or that leaves its work to Python. The task tells what it takes."""

import pytest
from support import autograder, tell_apart, write

# The parameters, the docstring, the answer, another right answer, and a wrong one.
TASKS = [
    ("list1, list2", "Join them.", "list1 + list2", "[*list1, *list2]", "list2 + list1"),
    ("a, b", "Put two words together.", "a + b", "''.join([a, b])", "b + a"),
    ("item, n", "Return a string repeated n times.",
     "item * n", "''.join(item for _ in range(n))", "item"),
    ("a, b", "Return the items that are in both sets.",
     "a & b", "{x for x in a if x in b}", "a | b"),
    ("a, b", "Say whether set a is a subset of set b.",
     "a <= b", "all(x in b for x in a)", "a < b"),
    ("d1, d2", "Merge two dictionaries.", "d1 | d2", "{**d1, **d2}", "d1"),
    ("a, b", "Say whether two lists are equal.", "a == b", "[*a] == [*b]", "len(a) == len(b)"),
    ("a, b", "Say whether just one of two booleans is True.",
     "a != b", "(a or b) and not (a and b)", "a or b"),
    ("a, b", "Return the mean of two floats.", "(a + b) / 2", "a / 2 + b / 2", "(int(a) + b) / 2"),
    ("prices, item", "Return the price of an item from a dictionary.",
     "prices[item]", "prices.get(item)", "max(prices.values())"),
    ("data", "Return the mean of a set of numbers.",
     "sum(data) / len(data)", "sum(data[:]) / len(data)", "max(data)"),
    ("data", "Reverse a string.", "data[::-1]", "''.join(reversed(data))", "data"),
    ("xs", "Return the first of a list of strings.", "min(xs)", "min(x + '' for x in xs)", "xs[0]"),
    ("items", "Put the words in order.", "sorted(items)", "sorted(x + '' for x in items)", "items"),
    ("flags", "Count what is True in a list of booleans.",
     "sum(flags)", "flags.count(True)", "len(flags)"),
    ("xs", "Add up a list of floats.", "sum(xs)", "sum(xs[::-1])", "sum(map(int, xs))"),
    ("xs", "Add up a list of numbers that are written as strings.",
     "sum(int(x) for x in xs)", "sum(int(x + '') for x in xs)", "len(xs)"),
    ("pairs", "Sort a list of (year, month) tuples.",
     "sorted(pairs)", "sorted((a, b) for a, b in pairs)", "sorted(pairs, key=lambda one: one[0])"),
    ("xs", "Sort each row of a list of lists of strings.",
     "[sorted(row) for row in xs]", "[sorted(x + '' for x in row) for row in xs]", "xs"),
    ("lst", "Return the length of the longest sublist.",
     "max(len(x) for x in lst)", "max(len(x + []) for x in lst)", "len(lst[0])"),
    ("nums, n", "Return the n largest.",
     "__import__('heapq').nlargest(n + 0, nums)", "sorted(nums)[::-1][:max(n, 0)]", "nums[:n]"),
    ("d", "Count the items in a dictionary whose values are lists.",
     "sum(len(v) for v in d.values())", "len(sum(d.values(), []))", "len(d)"),
    ("phrase, target", "Count how often a letter is in a phrase.",
     "phrase.count(target)", "list(phrase).count(target)", "int(target in phrase)"),
    # There must be something to round off, or to take off.
    ("x", "Round to the nearest whole number.", "round(x)", "int(round(x, 0))", "int(x)"),
    ("x: float", "Round to three places.", "round(x, 3)", "float(f'{x:.3f}')", "round(x, 2)"),
    ("prices: list[float]", "Add them, to the cent.", "round(sum(prices), 2)",
     "sum(round(100 * one) for one in prices) / 100", "round(sum(prices), 1)"),
    ("x: float", "Round down.", "math.floor(x)", "int(x // 1)", "int(x)"),
    ("x: float", "Write it in percent.",
     "f'{x:.1%}'", "f'{100 * x:.1f}%'", "f'{round(100 * x)}.0%'"),
    ("a: float, b: float", "Say whether they differ by less than 0.001.",
     "abs(a - b) < 0.001", "-0.001 < a - b < 0.001", "abs(a - b) < 0.01"),
    ("s: str", "Remove the spaces at both ends.",
     "s.strip()", "s.lstrip().rstrip()", "s.replace(' ', '')"),
    ("s: str", "Remove a last newline.", "s.rstrip('\\n')", "s.removesuffix('\\n')", "s"),
    ("s: str", "Count the lines.", "s.count('\\n') + 1", "len(s.split('\\n'))", "len(s.split())"),
    ("s: str", "Put a space for each tab.",
     "s.replace('\\t', ' ')", "' '.join(s.split('\\t'))", "s"),
    ("name: str", "Return the extension of a file name.",
     "name.rsplit('.', 1)[1]", "name.split('.')[-1]", "name.split('.')[1]"),
]


def function(parameters, docstring, answer):
    return f'import math\ndef f({parameters}):\n    """{docstring}"""\n    return {answer}\n'


@pytest.mark.parametrize("task", TASKS, ids=[one[1] for one in TASKS])
def test_right_code_earns_all_and_wrong_code_does_not(tmp_path, task):
    answer, right, wrong = (f"return {one}\n" for one in task[2:])
    tell_apart(tmp_path, function(*task[:3]), (answer, right), (answer, wrong))


@pytest.mark.parametrize("name, docstring, right", [
    ("tags", "An item has a list of tags.", "list(tags)"),
    ("members", "A team.", "members[:]"),
    ("on", "on is True or False.", "on is True"),
    ("content", "Holds a string.", "content + ''"),
    ("size", "Holds a list of cards.", "size + 0"),
])
def test_a_value_that_an_object_only_keeps(tmp_path, name, docstring, right):
    tell_apart(tmp_path, f'class Thing:\n    """{docstring}"""\n    def __init__(self, {name}):\n'
                         f"        self.{name} = {name}\n",
               (f"= {name}", f"= {right}"), (f"= {name}", "= None"))


@pytest.mark.parametrize("prompt", ["Full name", "Type a sentence"])
def test_a_prompt_for_several_words_gets_them(tmp_path, prompt):
    tell_apart(tmp_path, f'line = input("{prompt}: ")\nprint("Got", line)\n',
               ('"Got", line', '"Got " + line'), (", line", ", line.split()[0]"))


@pytest.mark.parametrize("task, asks", [
    (("a, b", "Given the lengths of two lists, return the larger.", "max(a, b)"), True),
    (("x", "Return the cost of a text with x words.", "x * 3"), True),
    (("a, b", "Say whether both smile, or neither.", "a == b"), True),
    (("a, b", "Return a string with the sum.", "f'Sum: {a + b}'"), False),
    (("price, count", "Return one line's total on a shopping list.", "price * count"), False),
], ids=lambda one: one[1] if isinstance(one, tuple) else "")
def test_new_asks_where_the_task_only_hints_at_a_type(tmp_path, task, asks):
    write(tmp_path, {"m.py": function(*task)})
    said = autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py").stdout
    assert "with a check for f" in said
    assert ("has no annotation" in said) == asks
