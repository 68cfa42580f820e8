"""One grading of a file that has a fault of each kind: the line, the evidence and the trace."""

import pytest
from support import grade, replaced, write

SOLUTION = '''RATE = 25


def largest(xs):
    best = xs[0]
    for x in xs:
        if x > best:
            best = x
    return best


def spread(xs):
    return largest(xs) - min(xs)


def secret_spread(xs):
    return 2 * largest(xs)


def has_vowel(word):
    for letter in word:
        if letter == "a" or letter == "e":
            return True
    return False


def fee(age):
    if age >= 18:
        return RATE
    return age


def last(xs):
    at = len(xs) - 1
    return xs[at] if xs else 0


def halvings(n):
    count = 0
    while n > 1:
        n //= 2
        count += 1
    return count


def kind(n):
    if n % 3 == 0 and n % 5 == 0:
        return "both"
    return "not both"


def digits(n):
    total = 0
    for digit in str(n):
        total += int(digit)
    return total


def wrapped(x, xs=None):
    xs = xs or []
    xs.append(x)
    return xs


def smallest(xs):
    ordered = list(xs)
    ordered.sort()
    return ordered[0]


def doubled(n):
    return 2 * n


def quadrupled(n):
    return doubled(2 * n)


def greeting(name):
    return "Hi " + name


def first(ages):
    return list(ages)[0]


def save():
    open("out.txt", "w").write("saved")


class Counter:
    def __init__(self):
        self.count = 0

    def add(self, step):
        self.count += step

    def doubled(self):
        return 2 * self.count


if __name__ == "__main__":
    size = int(input("Size: "))
    if size > 10:
        print("big")
    else:
        print("small")
'''
FAULTS = {
    "largest": ("best = xs[0]", "best = 0"),
    "has_vowel": ('or letter == "e":', 'or "e":'),
    "fee": ("RATE = 25", "RATE = 40"),
    "last": ("at = len(xs) - 1", "at = len(xs)"),
    "halvings": ("n //= 2", "n // 2"),
    "kind": ("n % 3 == 0 and n % 5 == 0:", "n % 3 == 0:"),
    "digits": ("total += int(digit)", "total += ord(digit)"),
    "wrapped": ("xs=None):\n    xs = xs or []", "xs=[]):"),
    "smallest": ("list(xs)\n    ordered.sort()", "xs\n    ordered.sort()"),
    "quadrupled": ("return doubled(2 * n)", "return doubled"),
    "greeting": ('return "Hi " + name', 'print("Hi " + name)\n    return ""'),
    "first": ("list(ages)[0]", "min(ages)"),
    "save": ('"out.txt"', '"output.txt"'),
    "counter": ("self.count += step", "self.count = step"),
    "script": ("size > 10", "size >= 10"),
}
WRONG = SOLUTION
for old, new in FAULTS.values():
    WRONG = replaced(WRONG, old, new)
CHECKS = '''import math
from gradescope_utils.autograder_utils.decorators import visibility, weight
from autograder import api

LISTS = [([3, 9, 2],), ([-3],), ([-4, -2],), ([5, 5],), ([-1, 7],), ([-6, -9, -7],), ([8],)]
INPUTS = {
    "largest": LISTS, "spread": LISTS, "has_vowel": ["", "a", "x", "xy", "be", "bat"],
    "fee": [3, 10, 17, 18, 40], "last": [[], [1], [4, 2]], "halvings": [1, 2, 9],
    "kind": [1, 3, 5, 6, 9, 10, 15, 30], "digits": [123456789, 234567898, 345678987],
    "wrapped": [1, 2], "smallest": LISTS, "quadrupled": [1, 2],
}

@weight(1)
@visibility("hidden")
def test_hidden(student):
    api.check_function(student, "m.secret_spread", LISTS)

def add(name, inputs):
    inputs = inputs if inputs is LISTS else [(one,) for one in inputs]
    def check(student):
        api.check_function(student, f"m.{name}", inputs)
    check.__name__, check.__doc__ = f"test_{name}", name
    globals()[check.__name__] = weight(1)(check)

for name, inputs in INPUTS.items():
    add(name, inputs)

@weight(1)
def test_counter(student):
    api.check_class(student, "m.Counter", ["c = m.Counter()\\nc.add(2)\\nc.add(3)\\nc.doubled()",
                                           "c = m.Counter()\\nc.add(4)\\nc.doubled()"])

@weight(1)
def test_script(student):
    api.check_script(student, "m.py", ["3\\n", "10\\n", "11\\n"])

@weight(1)
def test_by_hand(student):
    def is_right(case):
        return student.module("m").first(case[0]) == case[1]
    failure = api.Failure(api.Finding(ran="m.first(...)", got="'amy'", expected="'zed'"), credit=.5)
    raise api.find_line(student, failure, is_right, [({"zed": 1, "amy": 2}, "zed")],
                        [({"amy": 1}, "amy")])

@weight(1)
def test_order(student):
    assert student.module("m").first({"zed": 1, "amy": 2}) == "zed"

@weight(1)
def test_prints(student):
    assert student.module("m").greeting("Bo") == "Hi Bo"

@weight(1)
def test_close(student):
    assert math.isclose(student.module("m").fee(20), 25)

@weight(1)
def test_run(student):
    assert "small" in student.run_script("m.py", "10\\n", ["-v"]).output

@weight(1)
def test_file(student):
    student.module("m").save()
    assert open("out.txt").read()
'''


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lines")
    write(folder / "lab", {
        "assignment.toml": 'title = "Lab"\n[files]\nrequired = ["m.py"]\n[limits]\nseconds = 1\n',
        "checks.py": CHECKS, "solution/m.py": SOLUTION, "starter/m.py": ""})
    return grade(write(folder / "upload", {"m.py": WRONG}), folder / "lab")


def finding(graded, check):
    return graded.rows[check]["extra_data"]["findings"][0]


@pytest.mark.parametrize("check, cause, said", [
    ("largest", "input:negative", "is enough to mend every failure"),
    ("has_vowel", "slip:lone_operand", "`'e'` stands alone"),
    ("fee", "wrong_answers", "The wrong value is written on line 1."),
    ("last", "raises:IndexError", "The trouble shows on line 35."),
    ("halvings", "slip:drops_value", "neither stores it nor returns it"),
    ("kind", "answer:items_missing", "had gone the other way"),
    ("digits", "wrong_answers", "The wrong result comes from"),
    ("wrapped", "slip:shared_default", "m.wrapped(1)\nAfter that:"),
    ("quadrupled", "slip:not_called", "never calls doubled"),
    ("counter", "wrong_attribute:count", "replace the variable's value, or build on it?"),
    ("script", "wrong_output", "the values at its very edge"),
])
def test_the_first_place_is_the_faulty_line(graded, check, cause, said):
    found = finding(graded, check)
    assert FAULTS[check][1] in found["places"][0]["text"] and said in graded[check]
    assert found["topic_id"] == cause
    assert FAULTS[check][0] not in graded[check]


def test_the_line_that_changes_an_argument_is_marked(graded):
    assert finding(graded, "smallest")["places"][0]["text"] == "ordered.sort()"


def test_a_check_by_hand_gets_the_line_and_keeps_its_credit(graded):
    assert finding(graded, "by_hand")["places"][0]["text"] == "return min(ages)"
    assert graded.rows["by_hand"]["score"] == 0.5


def test_the_leading_call_is_an_ordinary_one(graded):
    assert finding(graded, "largest")["ran"] == "m.largest([-4, -2])"


def test_a_mistake_is_told_once_but_never_by_a_hidden_check(graded):
    assert "same mistake" not in graded["largest"] and "best = 0" in graded["hidden"]
    assert graded["spread"].endswith('the same mistake as in "largest". It is explained there.')
    assert finding(graded, "spread")["topic_id"] == finding(graded, "largest")["topic_id"]


def test_a_trace_shows_tests_and_helpers_and_folds_loops(graded):
    def rows(check):
        return [" ".join(row.split()) for row in finding(graded, check)["trace"].splitlines()]

    assert "line 7: if x > best: # False" in rows("largest")
    assert "line 5: best = 0 # best = 0" in rows("hidden")
    assert "... 4 more passes of this loop ... # digit = '8', total = 420" in rows("digits")
    assert rows("counter")[-1].endswith("# self.count = 3")
    assert rows("script")[-1].endswith("# prints 'big'")


@pytest.mark.parametrize("check, said", [
    ("order", "m.first({'zed': 1, 'amy': 2}) returned 'amy'"),
    ("prints", "Use return in place of print."),
    ("close", "math.isclose(m.fee(20), 25)\nThe last call, m.fee(20), returned 40."),
    ("run", "run as: python m.py -v\nThe typing was '10'."),
    ("file", "looked for the file out.txt, but it was not there."),
])
def test_a_plain_assert_speaks_of_the_students_code_alone(graded, check, said):
    assert said in graded[check] and "<" not in graded[check] and "student" not in graded[check]


def test_a_menu_that_never_ends_is_traced_to_its_test(tmp_path):
    menu = ('while True:\n    word = input("? ")\n    if word == "hi":\n        print("Hello")\n'
            '    elif word == "quit":\n        break\n')
    lab = write(tmp_path / "lab", {
        "assignment.toml": 'title = "Lab"\n[files]\nrequired = ["m.py"]\n[points]\nit = 1\n',
        "checks.py": "from autograder import api\ndef test_it(student):\n"
                     "    api.check_script(student, 'm.py')\n",
        "solution/m.py": menu, "starter/m.py": ""})
    wrong = replaced(menu, '== "quit', '!= "quit')
    graded = grade(write(tmp_path / "upload", {"m.py": wrong}), lab)
    assert finding(graded, "it")["places"][0]["line"] == 5
