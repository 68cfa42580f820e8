"""check_growth tells a method that grows too fast from one that is merely slower."""

import pytest
from support import grade, write

# name: parameters, the inputs, the solution, a right but slower way, and one that grows too fast
WAYS = {
    "fib": ("n: int", None,
            "a, b = 0, 1\n    for _ in range(n): a, b = b, a + b\n    return a",
            "if n not in seen: seen[n] = n if n < 2 else fib(n - 1) + fib(n - 2)\n"
            "    return seen[n]",
            "return n if n < 2 else fib(n - 1) + fib(n - 2)"),
    "unique": ("xs: list[int]", None,
               "met = set()\n    return [x for x in xs if x not in met and not met.add(x)]",
               "return sorted(set(xs), key={x: -at for at, x in enumerate(xs[::-1])}.get)",
               "met = []\n    return [x for x in xs if x not in met and not met.append(x)]"),
    "find": ("xs: list[int], x: int", None,
             "at = bisect.bisect_left(xs, x)\n    return xs[at:at + 1] == [x]",
             "a, b = 0, len(xs)\n    while a < b:\n        m = (a + b) // 2\n"
             "        if xs[m] == x: return True\n"
             "        a, b = (m + 1, b) if xs[m] < x else (a, m)\n    return False",
             "return x in xs"),
    "prime": ("n: int", None, "return all(n % d for d in range(2, math.isqrt(n) + 1))",
              "return not [d for d in range(2, math.isqrt(n) + 1) for _ in 'abcde' if n % d == 0]",
              "return all(n % d for d in range(2, n))"),
    "drain": ("xs", "lambda n: (list(range(n)),)", "return sum(x for x in xs)",
              "return sum(sum(sorted(xs)) for _ in range(50)) // 50",
              "xs, total = xs[:], 0\n    while xs: total += xs.pop(0)\n    return total"),
    "counts": ("words: list[str]", None, "return dict(collections.Counter(words))",
               "found = {}\n    for w in words: found[w] = found.get(w, 0) + 1\n    return found",
               "return {w: words.count(w) for w in words}"),
}


def module(column):
    return "import bisect, collections, math\nseen = {}\n" + "".join(
        f"def {name}({row[0]}):\n    {row[column]}\n" for name, row in WAYS.items())


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return write(tmp_path_factory.mktemp("growth") / "lab", {
        "assignment.toml": 'title = "T"\n[files]\nrequired = ["m.py"]\n',
        "solution/m.py": module(2), "starter/m.py": "",
        "checks.py": "from autograder import api\n" + "".join(
            f"def test_{name}(student):\n    api.check_growth(student, 'm.{name}', {row[1]})\n"
            for name, row in WAYS.items())})


def graded(lab, source):
    results = grade(write(lab.parent / "upload", {"m.py": source}), lab)
    return {name: (results.outcome(name), results[name]) for name in WAYS}


def test_a_way_that_is_merely_slower_passes(lab):
    assert graded(lab, module(3)) == dict.fromkeys(WAYS, ("passed", ""))


def test_a_way_that_grows_too_fast_is_shown_its_counts(lab):
    for name, (outcome, said) in graded(lab, module(4)).items():
        assert outcome == "failed" and "grows too fast" in said and "are enough" in said, name


def test_a_quick_wrong_answer_earns_nothing(lab):
    source = "".join(f"def {name}(*given):\n    return False\n" for name in WAYS)
    for name, (outcome, said) in graded(lab, source).items():
        assert outcome == "failed" and "gave a wrong answer" in said, name
