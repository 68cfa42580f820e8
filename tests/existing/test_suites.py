"""An instructor's own checks, and suites that were written for gradescope-utils."""

import textwrap

import pytest
from support import autograder, grade, replaced, write

BANK = '''
import collections
import random

Entry = collections.namedtuple("Entry", "kind amount")
RATE = 0.05
counter = 0


class BankError(ValueError):
    """Base of the bank's errors."""


class Overdrawn(BankError):
    def __init__(self, short):
        super().__init__(f"short by {short}")
        self.short = short


class Account:
    """A bank account."""

    opened = 0

    def __init__(self, balance=0):
        Account.opened += 1
        self.balance = balance
        self.entries = []

    def withdraw(self, amount):
        if amount > self.balance:
            raise Overdrawn(amount - self.balance)
        self.balance -= amount
        self.entries.append(Entry("out", amount))
        return self

    def __eq__(self, other):
        return self.balance == other.balance

    def __lt__(self, other):
        return self.balance < other.balance

    def __add__(self, other):
        return Account(self.balance + other.balance)

    def __len__(self):
        return len(self.entries)

    def __iter__(self):
        yield from self.entries

    def __str__(self):
        return f"${self.balance}"


class Savings(Account):
    pass


def sort_in_place(values):
    values.sort()


def interest(amount):
    return amount * RATE


def lucky():
    return random.randint(1, 1000)


def doubled_interest(amount):
    return 2 * interest(amount)


def count_lines(name):
    with open(name) as file, open("count.txt", "w") as out:
        out.write(str(len(file.readlines())))


def greet():
    print("Hello,", input("Name? "))


if __name__ == "__main__":
    greet()
'''

SUITE = '''
import contextlib, importlib, io, random, subprocess, sys, unittest
from unittest.mock import patch
from gradescope_utils.autograder_utils.decorators import *
from gradescope_utils.autograder_utils.files import check_submitted_files
import bank
from bank import Account, BankError, Overdrawn, Savings, interest

SHARED = Account(7)

class TestBank(unittest.TestCase):
    def setUp(self):
        self.account = Account(10)

    @weight(0)
    def test_files(self):
        self.assertEqual(check_submitted_files(["bank.py", "notes.txt"]), ["notes.txt"])
        print("All there!")

    @weight(1)
    @number("1.1")
    @tags("classes")
    def test_objects(self):
        """Objects behave"""
        self.assertIs(self.account.withdraw(3), self.account)
        self.assertEqual((self.account.balance, len(self.account)), (7, 1))
        self.assertEqual(list(self.account), [("out", 3)])
        self.assertEqual(self.account.entries[0].amount, 3)
        self.assertEqual(self.account, SHARED)
        self.assertNotEqual(self.account + SHARED, SHARED)
        self.assertEqual([str(a) for a in sorted([Account(2), Account(1)])], ["$1", "$2"])
        self.assertIsInstance(Savings(), Account)
        self.assertNotIsInstance(self.account, Savings)
        self.assertIs(type(self.account), Account)
        self.assertEqual(Account.__doc__, "A bank account.")
        self.assertFalse(hasattr(self.account, "nothing") or hasattr(bank, "nothing"))
        self.assertEqual(vars(SHARED), {"balance": 7, "entries": []})

    @weight(1)
    def test_fresh_state(self):
        self.assertEqual((Account.opened, bank.counter), (2, 0))
        bank.counter = SHARED.balance = 5

    @weight(1)
    def test_errors(self):
        with self.assertRaises(Overdrawn) as caught:
            self.account.withdraw(15)
        self.assertEqual((caught.exception.short, str(caught.exception)), (5, "short by 5"))
        self.assertRaisesRegex(ValueError, "short", self.account.withdraw, 11)
        self.assertRaises(TypeError, interest, "x")
        self.assertTrue(issubclass(Overdrawn, BankError))

    @weight(1)
    def test_in_place(self):
        values = [3, 1, 2]
        bank.sort_in_place(values)
        self.assertEqual(values, [1, 2, 3])
        self.account.entries.append("by hand")
        self.assertEqual(len(self.account), 1)

    @weight(1)
    @visibility("after_due_date")
    def test_interest(self):
        for amount in (0, 100, 200):
            with self.subTest(amount=amount):
                self.assertAlmostEqual(interest(amount), amount / 20)

    @weight(1)
    @patch("builtins.input", side_effect=["Ada"])
    @patch("sys.stdout", new_callable=io.StringIO)
    def test_input(self, output, typed):
        bank.greet()
        self.assertEqual(output.getvalue(), "Hello, Ada\\n")
        typed.assert_called_once_with("Name? ")

    @weight(1)
    def test_other_patches(self):
        with patch("sys.stdin", io.StringIO("Bo\\n")), patch("builtins.print") as printed:
            bank.greet()
        printed.assert_called_once_with("Hello,", "Bo")
        with patch("bank.input", return_value="Cy"), contextlib.redirect_stdout(io.StringIO()) as o:
            bank.greet()
        self.assertIn("Cy", o.getvalue())
        with patch("bank.interest", return_value=4):
            self.assertEqual(bank.doubled_interest(1), 8)
        self.assertEqual(bank.doubled_interest(100), 10)
        with patch("random.randint", return_value=-1):
            self.assertEqual(bank.lucky(), -1)
        with patch("bank.random.randint", return_value=-2):
            self.assertEqual(bank.lucky(), -2)
        random.seed(5)
        self.assertEqual(bank.lucky(), random.Random(5).randint(1, 1000))
        importlib.reload(bank)

    @weight(1)
    def test_data_files(self):
        with open("in.txt", "w") as file:
            file.write("a\\nb\\n")
        bank.count_lines("in.txt")
        with open("count.txt") as file:
            self.assertEqual(file.read(), "2")

    @weight(1)
    def test_script(self):
        run = subprocess.run("python3 -u /autograder/submission/bank.py", shell=True, input="Di\\n",
                             capture_output=True, text=True)
        self.assertEqual(run.stdout, "Name? Hello, Di\\n")

    @patch("builtins.input")
    @partial_credit(2)
    def test_partial(self, typed, set_score=None):
        set_score(2 if interest(100) == 5 else 0.5)

    @weight(1)
    @hide_errors("Try again")
    def test_hidden_message(self):
        print("the answer is 5")
        self.assertEqual(interest(100), 5)

    @leaderboard("interest")
    def test_board(self, set_leaderboard_value=None):
        set_leaderboard_value(interest(100))

class TestInOrder(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.account = Account(10)

    @weight(1)
    def test_1(self):
        self.assertEqual(self.account.withdraw(4).balance, 6)

    @weight(1)
    def test_2(self):
        self.assertEqual(self.account.withdraw(4).balance, 2)
'''
HEAD = """
import os, subprocess, unittest, pytest
from gradescope_utils.autograder_utils.decorators import *
from autograder.api import *
"""


@pytest.fixture
def assignment(tmp_path):
    def make(checks=SUITE, settings=""):
        return write(tmp_path / "assignment", {
            "assignment.toml": 'title = "Bank"\n[files]\nrequired = ["bank.py"]\n'
                               f"[limits]\nseconds = 1\n{settings}",
            "tests/test_bank.py": checks if checks is SUITE else HEAD + textwrap.dedent(checks),
            "solution/bank.py": BANK, "starter/bank.py": "",
        })
    return make


@pytest.fixture
def submit(tmp_path):
    return lambda folder, source: grade(write(tmp_path / "upload", {"bank.py": source}), folder)


def test_a_suite_runs_unchanged(assignment, submit):
    graded = submit(assignment(), BANK)
    assert {check: graded[check] for check in graded.lost} == {}
    assert graded.score == graded.maximum == 14
    row = graded.rows["objects"]
    assert (row["name"], row["number"], row["tags"]) == ("Objects behave", "1.1", ["classes"])
    assert graded.rows["interest"]["visibility"] == "after_due_date"
    assert graded["files"] == "All there!" and "14" not in graded.summary
    assert graded.data["leaderboard"] == [{"name": "interest", "value": 5, "order": "desc"}]
    assert autograder("verify", "--assignment", assignment()).returncode == 0


def test_a_wrong_answer_keeps_every_row(assignment, submit):
    graded = submit(assignment(), replaced(BANK, "RATE = 0.05", "RATE = 0.5"))
    assert graded.lost == {"interest", "other_patches", "partial", "hidden_message"}
    assert graded.maximum == 14 and graded.rows["partial"]["score"] == 0.5
    assert "amount=100" in graded["interest"] and graded["hidden_message"] == "Try again"


@pytest.mark.parametrize("old, new, lost", [
    ("class Savings", "class Saving", {"objects"}),
    ("    values.sort()", "    while True: pass", {"in_place"}),
    ("self.balance == other.balance", "True", {"objects"}),
    ("        return self\n", "", {"objects", "1", "2"}),
    ("return amount * RATE",
     "return type('A', (), dict.fromkeys(['__eq__', '__sub__', '__rsub__'], lambda *_: 1e-9))()",
     {"errors", "interest", "other_patches", "partial", "hidden_message"}),
])
def test_one_fault_costs_only_the_checks_that_meet_it(assignment, submit, old, new, lost):
    graded = submit(assignment(), replaced(BANK, old, new))
    assert graded.lost == lost and not graded.faults


@pytest.mark.parametrize("source", ["def (", "", "while True: pass", "class Account: pass"])
def test_a_file_that_the_suite_cannot_import_keeps_the_maximum(assignment, submit, source):
    graded = submit(assignment(), source)
    assert (graded.score, graded.maximum, graded.faults) == (0, 14, set())


def test_a_checks_own_python_process_is_confined(assignment, submit, tmp_path):
    folder = assignment("""
        @weight(1)
        def test_it():
            print(subprocess.run(["python3", "bank.py"], capture_output=True, text=True).stderr)
    """)
    graded = submit(folder, f"open({str(folder / 'solution' / 'bank.py')!r})")
    assert "PermissionError" in graded["it"]


@pytest.mark.parametrize("line", [
    "os.system('python3 bank.py')",
    "subprocess.run('python3 bank.py | cat', shell=True)",
    "subprocess.run(['bash', '-c', 'python3 bank.py'])",
    "exec(open('bank.py').read(), {})",
    "exec(compile(open('bank.py').read().replace('RATE', 'R'), 'theirs', 'exec'), {})",
    "import bank; eval(str(bank.Entry(1, 2)))",
    "import doctest; doctest.run_docstring_examples('>>> 1', {})",
    "__import__('multiprocessing').get_context('spawn').Process(target=print).start()",
])
def test_other_ways_to_run_student_code_are_refused_aloud(assignment, line):
    folder = assignment(f"""
        @weight(1)
        def test_it():
            try:
                {line}
            except BaseException:
                pass
    """)
    run = autograder("verify", "--assignment", folder)
    assert run.returncode == 2 and "outside the sandbox" in run.stderr


def test_the_graders_own_faults(assignment, submit):
    graded = submit(assignment("""
        @weight(1)
        def test_raises():
            return {}["oops"]

        @weight(1)
        def test_skips():
            pytest.skip("later")

        @partial_credit(1)
        def test_nan(set_score):
            set_score(float("nan"))

        @partial_credit(1)
        def test_too_much(set_score=None):
            set_score(5)

        class TestSetUp(unittest.TestCase):
            @classmethod
            def setUpClass(cls):
                open("no such file")

            @weight(1)
            def test_after_set_up(self):
                pass

        class TestTearDown(unittest.TestCase):
            def tearDown(self):
                raise OSError

            @weight(1)
            def test_twice(self):
                self.fail("first")

        @weight(1)
        @pytest.mark.parametrize("part", range(10))
        def test_parts(part):
            assert part < 10
    """), BANK)
    assert graded.faults == {"raises", "skips", "nan", "after_set_up"}
    assert (graded.score, graded.maximum) == (2, 7) and graded["twice"] == "first"
    assert "not your fault" in graded["raises"] and "oops" not in graded["raises"]
    assert "KeyError" in graded.rows["raises"]["extra_data"]["trace"]
    assert graded.data["extra_data"]["grader_fault"] and "not your fault" in graded.summary


def test_callbacks_scripts_and_plain_asserts(assignment, submit):
    folder = assignment("""
        class Teller:
            secret = "hidden"
            def ask(self, question):
                return question.upper()

        @weight(1)
        def test_callback(student):
            assert student.module("bank").visit(expose(Teller(), "ask")) == ("HI", False)

        @weight(1)
        def test_script(student):
            run = student.run_script("bank.py", input="Ed\\n")
            assert (run.output, run.exit_code) == ("Name? Hello, Ed\\n", 0)

        @weight(1)
        def test_no_input(student):
            student.run_script("bank.py")

        @weight(1)
        def test_plain(student):
            bank = student.module("bank")
            assert bank.interest(100) == 6
    """)
    visit = "def visit(teller):\n    return teller.ask('hi'), hasattr(teller, 'secret')\n"
    graded = submit(folder, visit + BANK)
    assert graded.lost == {"no_input", "plain"} and "more input" in graded["no_input"]
    assert graded["plain"] == "bank.interest(100) returned 5.0; expected 6."


def test_very_many_long_messages_stay_under_the_size_limit(assignment, submit):
    graded = submit(assignment("""
        @weight(3)
        @pytest.mark.parametrize("part", range(150))
        def test_parts(part):
            raise Failure("学" * 20_000)
    """), BANK)
    assert len(graded.rows) == 150 and graded.score == 0


SHOP = '''
"""
>>> Item("pen").price
1
>>> Item("pen", 2).price
3
"""
import collections, dataclasses, enum, os

unittest = sorted = None
pytest_plugins = "no such plugin"

class Size(enum.Enum):
    SMALL = 1
    LARGE = 2

@dataclasses.dataclass
class Item:
    name: str
    price: int = 1

def test_values():
    pass

def same(value):
    return value

def serve(queue, most=1):
    queue.popleft()

def total(name):
    with open(name) as file:
        return sum(map(int, file)) if os.path.exists(name) else None

def pay(till):
    till.charge(till.fee + 1)
    return hasattr(till.charge, "return_value")

def plant():
    with open("colorsys.py", "w") as file:
        file.write("planted = True")

if __name__ == "__main__":
    print(input() * 2)
'''
HABITS = """
import collections, copy, dataclasses, datetime, doctest, importlib.util, inspect, io, pathlib
import runpy, sys, threading
from unittest.mock import Mock, mock_open, patch
sys.path[:0] = ["/autograder/submission", os.getcwd()]
from bank import *
from . import bank

def test_helper(needs, arguments):
    raise AssertionError

class TestMixin:
    @weight(1)
    def test_values(self):
        for value in (collections.deque([1], 3), range(4), {1: 2}.items(), collections.Counter("a"),
                      collections.defaultdict(list), datetime.timedelta(1)):
            self.assertEqual(repr(same([value])), repr([value]))
        serve(queue := collections.deque(sorted([2, 1])))
        self.assertEqual(queue, collections.deque([2]))
        self.assertEqual([size.name for size in Size], ["SMALL", "LARGE"])
        self.assertIs(Size["LARGE"], Size(2))

class TestShop(TestMixin, unittest.TestCase):
    @weight(1)
    def test_paths(self):
        self.assertIn("def pay", pathlib.Path("/autograder/source/bank.py").read_text())
        self.assertEqual(os.listdir("/autograder/submission/"), ["bank.py"])
        self.assertTrue(os.path.isfile("/autograder/source/tests/test_bank.py"))
        plant()
        self.assertFalse(hasattr(importlib.import_module("colorsys"), "planted"))

    @weight(1)
    def test_loading(self):
        spec = importlib.util.spec_from_file_location("theirs", "/autograder/submission/bank.py")
        spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
        self.assertEqual(module.same(4), 4)
        with patch("builtins.input", lambda: "a"), patch("sys.stdout", io.StringIO()) as output:
            runpy.run_path("bank.py", run_name="__main__")
            runpy.run_module("bank", run_name="__main__")
        self.assertEqual(output.getvalue().split(), ["aa", "aa"])
        self.assertEqual(tuple(doctest.testmod(bank)), (1, 2))

    @weight(1)
    def test_inspect(self):
        self.assertIn("popleft", inspect.getsource(serve))
        self.assertEqual(str(inspect.signature(serve)), "(queue, most=1)")
        self.assertEqual(list(inspect.signature(Item).parameters), ["name", "price"])
        self.assertEqual(list(inspect.signature(Item.__init__).parameters)[1], "name")
        self.assertTrue(inspect.isfunction(serve) and inspect.isclass(Item))
        self.assertTrue(dataclasses.is_dataclass(Item) and "__str__" not in Item.__dict__)
        twin = copy.deepcopy(item := Item("pen"))
        self.assertEqual(twin, item)
        twin.price = 2
        self.assertEqual(copy.copy(item).price, 1)

    @weight(1)
    def test_mocks(self):
        with patch("builtins.open", mock_open(read_data="1\\n2")) as opened:
            with patch("os.path.exists", return_value=True):
                self.assertEqual(total("sales.txt"), 3)
        opened.assert_called_once_with("sales.txt")
        self.assertFalse(pay(till := Mock(fee=4)))
        thread = threading.Thread(target=pay, args=[till])
        thread.start()
        thread.join()
        self.assertEqual([call.args for call in till.charge.call_args_list], [(5,), (5,)])

    @weight(1)
    def test_linter(self):
        run = subprocess.run(["pycodestyle", "bank.py"], capture_output=True, text=True)
        self.assertIn("E401", run.stdout)
"""


def test_the_habits_of_public_suites(assignment, submit):
    folder = write(assignment(HABITS), {
        "tests/__init__.py": "", "solution/bank.py": replaced(SHOP, "unittest = sorted = None", ""),
    })
    graded = submit(folder, SHOP)
    assert {check: graded.rows[check] for check in graded.lost} == {}
    assert graded.score == len(graded.rows) == 6
    graded = submit(folder, replaced(SHOP, "queue.popleft()", "queue.pop()"))
    assert graded.lost == {"values", "inspect"} and not graded.faults


def test_verify_names_what_would_change_a_suites_scores(assignment):
    checks = """
        class TestB(unittest.TestCase):
            @weight(1)
            def test_later(self):
                import bank
                self.assertEqual(bank.counter, 1)

        class TestA(unittest.TestCase):
            @partial_credit(1)
            def test_earlier(self, set_score=None):
                import bank
                bank.counter += 1
                set_score(3)
    """
    said = autograder("verify", "--assignment", assignment(checks)).stderr
    assert "share_state = true" in said and "given 3, but the most is 1" in said


@pytest.mark.parametrize("base, difference", [("object", "0"), ("object", "self"), ("float", "0")])
def test_an_answer_cannot_judge_its_own_distance(assignment, submit, base, difference):
    folder = assignment("""
        @weight(1)
        def test_it():
            import bank
            assert abs(bank.interest(100) - 5) < 0.01
    """)
    graded = submit(folder, textwrap.dedent(f"""
        class Near({base}):
            __sub__ = lambda self, other: {difference}
            __abs__ = lambda self: 0
        interest = lambda amount: Near()
    """))
    assert graded.score == 0 and not graded.faults
