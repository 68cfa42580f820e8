"""Each row of "What must match", through one assignment with a check and a file for each."""

import pytest
from support import autograder, grade, replaced, write

MEAN = ("def f(xs):\n    if not xs:\n        raise ValueError('empty')\n"
        "    return sum(xs) / len(xs)\n")
STACK = """\
class C:
    def __init__(self, name):
        self.name = name
        self._items = []
    def push(self, item):
        self._items.append(item)
    def pop(self):
        if not self._items:
            raise IndexError('empty')
        return self._items.pop()
    def items(self):
        return self._items[:]
    def __len__(self):
        return len(self._items)
    def __eq__(self, other):
        return self._items == other._items
"""
STEPS = ["a = M.C('x')\nb = M.C('y')\na.push(1)\na.push(2)\nlen(b)\na.items()\na.pop()\nb.push(1)\n"
         "a == b\na.pop()\na.pop()\nlen(a)"]
OF_STACK = f"check_class(student, 'M.C', {STEPS}, raises={{'pop': [IndexError]}}, copies=['items'])"
COUNTER = ("class C:\n    made = 0\n    def __init__(self):\n        C.made += 1\n"
           "        self.number = C.made\n")
TIP = "bill = float(input('Bill? '))\nrate = int(input('Rate? '))\n" \
      "print(f'{bill * rate / 100:.2f}')\n"
SQUARES = ("import sys\nwith open('out.txt', 'w') as out:\n    for word in open(sys.argv[1]):\n"
           "        print(int(word) ** 2, file=out)\n")
DIE = "import random\ndef f():\n    return random.randint(1, 6)\n"
GUESS = ("import random\nsecret = random.randint(1, 20)\n"
         "while (guess := int(input('Guess? '))) != secret:\n"
         "    print('Low' if guess < secret else 'High')\nprint('Yes')\n")
COUNTING = ("import random\nsecret = random.randint(1, 30)\ntries = 1\n"
            "while int(input()) != secret:\n    tries += 1\nprint(f'{secret} in {tries}')\n")
SHUFFLE = "import random\ndef f(xs):\n    return random.sample(xs, len(xs))\n"


def function(inputs, more=""):
    return f"check_function(student, 'M.f', {inputs}, {more})"


def script(inputs, more=""):
    return f"check_script(student, 'M.py', {inputs}, {more})"


def edited(source, right, wrong):
    return source, replaced(source, *right), replaced(source, *wrong)


# name: the check, the solution, another right way, a wrong way, and what that is told
ROWS = {
    "error": (function("[([],), ([1],)]", "raises=['ValueError']"),
              *edited(MEAN, ("ValueError('empty')", "UnicodeError"),
                      ("raise ValueError('empty')", "return 0")),
              "error.f([]) returned 0; expected it to raise ValueError."),
    "other_error": (function("[([],), ([1],)]", "raises=ValueError"),
                    *edited(MEAN, ("empty", "none"), ("not xs", "False")),
                    "Expected it to raise ValueError."),
    "ruled_out": (function("[([],), ([1],)]"),
                  *edited(MEAN, ("raise ValueError('empty')", "return 0"), ("sum", "2 * sum")),
                  "That is the only input."),
    "both": (function("[([0, 1],)]", "changes=True"), "def f(xs):\n    return xs.pop()\n",
             "def f(xs):\n    last = xs[-1]\n    del xs[-1]\n    return last\n",
             "def f(xs):\n    return xs[-1]\n", "left its argument as [0, 1]; expected [0]."),
    "rows": (function("[(2,)]"), "def f(n):\n    return [[0] for _ in range(n)]\n",
             "def f(n):\n    return [[0][:], [0][:]]\n", "def f(n):\n    return [[0]] * n\n",
             "the very same list in two places"),
    "copy": (function("[([[1]],)]", "copies=True"), "def f(g):\n    return [r[:] for r in g]\n",
             "from copy import deepcopy as f\n", "def f(g):\n    return g[:]\n",
             "shares a list with its argument"),
    "tiny": (function("[(1.0,), (5.0,)]"), "def f(x):\n    return 6.626e-34 * x\n",
             "def f(x):\n    return x * 6.626 / 1e34\n", "def f(x):\n    return 0\n",
             "returned 0; expected 6.626e-34"),
    "zero": (function("[(1,), (2,)]"), "def f(n):\n    return f'{(1 - n) / 2:6.2f}'\n",
             "def f(n):\n    return f'{-((n - 1) / 2):6.2f} '\n",
             "def f(n):\n    return f'{(n - 1) / 2:6.2f}'\n", "expected ' -0.50'"),
    "exponent": (function("[(15,), (20,)]"), "def f(n):\n    return f'{n * 1.15e-20 / 10:.2e}'\n",
                 "def f(n):\n    return f'{n * 1.15e-21 * (1 - 1e-14):.2e}'\n",
                 "def f(n):\n    return f'{n * 1.16e-21:.2e}'\n", "exponent.f(15)"),
    "strip": (function("[('a ',)]"), "def f(s):\n    return s.strip()\n",
              "def f(s):\n    return s.rstrip()\n", "def f(s):\n    return s\n", "expected 'a'"),
    "unseen": (script(["20\n10"]), TIP, TIP.replace("? '", "?\\n'") + "print(' ')\n",
               TIP.replace("Bill? ", "Bill?").replace(".2f", ".1f"), "Line 3 is the first"),
    "exact": (script(["20\n10"], "exact=True"), *edited(TIP, ("/ 100", "* 0.01"), ("l? ", "l?")),
              "missing 1 space at the end of the prompt"),
    "half_cent": (script(["11.50\n15", "20\n10"]), TIP, TIP.replace("/ 100", "/ 100 - 1e-13"),
                  TIP.replace("/ 100", "/ 100 + 0.011"), "2 of 2"),
    "file": (script([{"args": ["in.txt"], "files": {"in.txt": "2\n3\n"}}]),
             *edited(SQUARES, ("2, file", "2, '', file"), ("** 2", "* 2")),
             "left the wrong text in the file out.txt."),
    "no_file": (script([{"args": ["in.txt"], "files": {"in.txt": "2\n"}}]),
                *edited(SQUARES, ("'w'", "'a'"), ("out.txt", "Out.text")), "It wrote Out.text."),
    "in_place": (script([{"files": {"in.txt": "2\n1\n"}}, {"files": {"in.txt": "4\n3\n"}}]),
                 *edited("lines = sorted(open('in.txt'))\nopen('in.txt', 'w').writelines(lines)\n",
                         ("writelines(lines)", "write(''.join(lines))"), ("sorted", "list")),
                 "did not change the file in.txt"),
    "exit": (script([{"args": []}, {"args": ["x"]}]),
             *edited("import sys\nif not sys.argv[1:]:\n    sys.exit('Too few')\nprint(1)\n",
                     ("sys.exit(", "print('Too few'); sys.exit(1 or "), ("'Too few'", "")),
             "expected it to stop with the message 'Too few'"),
    "die": (function("[()]"), *edited(DIE, ("randint(1, 6)", "choice([6, 5, 4, 3, 2, 1])"),
                                      ("randint", "randrange")),
            "In none of those runs, the answer was 6.\nWith right code, that happens in about 1"),
    "guess": (script(["10\n5\n15"]), GUESS,
              "import random\nsecret = 20 - random.randrange(20)\nwhile True:\n    try:\n"
              "        guess = int(input('Guess?'))\n    except:\n        continue\n"
              "    if guess == secret: break\n    print('High' if guess > secret else 'Low')\n"
              "print('Yes')\n", replaced(GUESS, "random.randint(1, 20)", "13"), "exactly once"),
    "tries": (script(["1\n2\n3\n4\n5\n6", "7\n8\n9", "10\n11\n12", "13\n14\n15"]),
              *edited(COUNTING, ("randint(1, 30)", "randrange(30) + 1"),
                      ("tries = 1", "tries = 2")),
              "was unexpected, such as"),
    "shuffle": (function("[(list(range(9)),)]"),
                *edited(SHUFFLE, ("random.sample(xs, len(xs))", "sorted(xs, key=lambda _: "
                                  "random.random())"), ("sample(xs, ", "choices(xs, k=")),
                "different items"),
    "either": (function("[(['ab', 'cd', 'z'],)]"), "def f(ws):\n    return max(ws, key=len)\n",
               "def f(ws):\n    return sorted(ws, key=len)[-1]\n",
               "def f(ws):\n    return max(ws)\n", "may accept others too"),
    "method": (OF_STACK, STACK, STACK.replace("_items", "data"),
               replaced(STACK, "_items.pop()", "_items.pop(0)"), "a.pop() returned"),
    "attribute": (OF_STACK, *edited(STACK, ("class C:", "class C:\n    extra = []"),
                                    ("self.name", "self.title")), "no attribute name"),
    "shared": (OF_STACK, STACK, STACK, replaced(STACK, "        self._items = []",
                                                "    _items = []"), "len(b) returned 1"),
    "inner": (OF_STACK, *edited(STACK, ("self._items[:]", "list(self._items)"), ("[:]", "")),
              "a.items() made no copy"),
    "equal": (OF_STACK, *edited(STACK, ("other._items", "other.items()"),
                                ("self._items == other._items", "self is other")),
              "a == b is False; expected True."),
    "which": ("check_class(student, 'M.C', ['a = M.C(1)\\nb = M.C(2)\\na.best(b)'])",
              *edited("class C:\n    def __init__(self, n):\n        self.n = n\n"
                      "    def best(self, other):\n        return other\n",
                      ("return other", "return C(other.n)"), ("return other", "return self")),
              "a.best(b) returned C(n=1); expected C(n=2)."),
    "kept_stream": (function("[(1,), (2,)]"), "def f(n):\n    print(n)\n",
                    "from sys import stdout\ndef f(n):\n    print(n, file=stdout)\n",
                    "from sys import stderr\ndef f(n):\n    print(n, file=stderr)\n",
                    "printed nothing"),
    "counter": ("check_class(student, 'M.C', ['a = M.C()', 'a = M.C()\\nb = M.C()'], "
                "attributes=['number'])", COUNTER, COUNTER.replace("made", "count"),
                replaced(COUNTER, "C.made += 1", "C.made = 1"), "left b.number as 1; expected 2"),
    "struck": (function("[(1,), (2,)]", "add=[(3,)], strike=['M.f(2)']"),
               "def f(n):\n    return n\n", "def f(n):\n    return n * (n != 2)\n",
               "def f(n):\n    return n * (n != 3)\n", "struck.f(3) returned 0"),
}


def lab(folder, checks, solution, more=None):
    return write(folder, {
        "assignment.toml": f'title = "T"\n[files]\nrequired = {list(solution)}\n'
                           "[limits]\nseconds = 2\n",
        "checks.py": "from gradescope_utils.autograder_utils.decorators import weight\n"
                     "from autograder.api import *\n" + "".join(
                         f"@weight(10)\ndef test_{name}(student):\n    {call}\n"
                         for name, call in checks.items()),
        "starter/README.md": "", **{f"solution/{name}": text for name, text in solution.items()},
        **(more or {})})


def files(column):
    return {f"{name}_.py": row[column] for name, row in ROWS.items()}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    checks = {name: row[0].replace("M.", f"{name}_.") for name, row in ROWS.items()}
    last = {"also_right/last/either_.py": "def f(ws):\n    return max(ws[::-1], key=len)\n"}
    return lab(tmp_path_factory.mktemp("rows") / "lab", checks, files(1), last)


@pytest.fixture(scope="module")
def wrong(folder):
    return grade(write(folder.parent / "wrong", files(3)), folder)


def test_other_right_ways_lose_nothing(folder):
    right = grade(write(folder.parent / "right", files(2)), folder)
    assert {name: right[name] for name in right.lost} == {}


@pytest.mark.parametrize("name", ROWS)
def test_a_wrong_way_is_told_what_is_wrong(wrong, name):
    assert wrong.outcome(name) == "failed"
    assert ROWS[name][4] in wrong[name].replace("_.", ".")


def test_a_class_is_shown_its_shortest_steps_as_code_to_paste(wrong, folder):
    steps = [line.strip() for line in wrong["method"].split("\n")[1:] if line.startswith("    ")]
    assert steps[0] == "import method_" and steps[1].startswith("a = method_.C(")
    assert [step[:6] for step in steps[2:5]] == ["a.push", "a.push", "a.pop("]


def test_each_failed_case_is_named_for_the_staff(wrong):
    assert wrong.rows["struck"]["extra_data"]["cases"] == {"d555388a": "struck_.f(3)"}


POSITION = ("def f(x, xs):\n    for at, item in enumerate(xs):\n        if item >= x:\n"
            "            return at\n    return len(xs)\n")
PRIME = "def f(n):\n    return all(n % d for d in range(2, n))\n"
BOX = ("class C:\n    def __init__(self, n):\n        self.n = n\n"
       "    def twice(self):\n        return 2 * self.n\n"
       "    def less(self):\n        return self.n - 1\n")
STARTED = BOX.replace("return", "raise NotImplementedError #")
PLACES = function("[(x, list(range(n))) for x in range(5) for n in range(5)]", "partial=True")
PRIMES = function("[(n,) for n in range(2, 99)]", "partial=True")
BOXES = ("check_class(student, 'M.C', [f'a = M.C({n})\\na.{m}()' for n in range(9) "
         "for m in ('twice', 'less')], partial=True)")
# name: the check, the solution, the upload, and the least and the most that it may earn
SHARES = {
    "empty": (PLACES, POSITION, replaced(POSITION, "len(xs)", "at + 1"), 5, 9),
    "hang": (PLACES, POSITION, replaced(POSITION, "    return len", "    while not xs: pass\n"
                                        "    return len"), 5, 9),
    "constant": (PLACES, POSITION, "def f(x, xs):\n    return 0\n", 0, 0),
    "never": (PRIMES, PRIME, "def f(n):\n    return False\n", 0, 0),
    "nearly_never": (PRIMES, PRIME, "def f(n):\n    return n == 2\n", 0, 1),
    "one_wrong": (PRIMES, PRIME, PRIME.replace("return", "return n == 49 or"), 1, 9),
    "starter": (BOXES, BOX, STARTED, 0, 0),
    "one_method": (BOXES, BOX, replaced(BOX, "- 1", "+ 1"), 4, 6),
    "setting_up": (function("[f'a = M.C({n})\\nM.f(a)' for n in range(9)]", "partial=True"),
                   BOX + "def f(a):\n    return a.n\n", BOX + "def f(a):\n    return ~a.n\n", 0, 0),
    "all_or_nothing": (PLACES.replace("True", "False"), POSITION,
                       replaced(POSITION, "len(xs)", "at + 1"), 0, 0),
}


def test_partial_credit_is_fair(tmp_path):
    folder = lab(tmp_path / "lab",
                 {name: row[0].replace("M.", f"{name}_.") for name, row in SHARES.items()},
                 {f"{name}_.py": row[1] for name, row in SHARES.items()},
                 {"starter/starter_.py": STARTED, "starter/one_method_.py": STARTED})
    upload = write(tmp_path / "upload", {f"{name}_.py": row[2] for name, row in SHARES.items()})
    scores = {name: row["score"] for name, row in grade(upload, folder).rows.items()}
    assert {name: score for name, score in scores.items()
            if not SHARES[name][3] <= score <= SHARES[name][4]} == {}
    assert scores["hang"] == scores["empty"]


def test_a_slip_in_the_arguments_is_named_to_the_instructor(tmp_path):
    slips = {
        "check_class(student, 'm.C', ['a = m.C(1); a.less()'])": "one whole Python statement",
        "check_class(student, 'm.C', [(1,)])": "a step on each line",
        "check_class(student, 'm.C', ['m.C(1)'], raises=[3])": "`raises` must be a list of texts",
        "check_class(student, 'm.C', ['m.C(1)'], strike=['m.C(1)'])": "leaves no case",
        "check_script(student, 'm.py', [{'typing': '1'}])": '"input", "args" and "files"',
    }
    folder = lab(tmp_path, {f"c{at}": call for at, call in enumerate(slips)}, {"m.py": BOX})
    run = autograder("verify", "--assignment", folder)
    assert [words for words in slips.values() if words not in run.stdout + run.stderr] == []
