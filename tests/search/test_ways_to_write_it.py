"""However a solution is written, its input gets the form that it reads."""

from support import autograder, grade, replaced, tell_apart, write

# A program, and an edit that only input of the right form shows to be wrong.
PROGRAMS = {
    "through_str": ('for line in open(str(input())):\n    print(int(line) * 2)\n', "* 2", "+ 2"),
    "sentinel": ('print([int(one) % 5 for one in iter(input, "stop")])\n', "% 5", "% 6"),
    "converter": ("def _get(prompt, convert=int):\n    return convert(input(prompt))\n"
                  'print(_get("Age: ") * _get("Rate: ", float))\n', ", float", ""),
    "members": ('from enum import Enum\nclass _Size(Enum):\n    S = "s"\n    L = "l"\n'
                "print(_Size(input()).name, _Size[input()].value)\n", '"l"', '"m"'),
    "by_name": ('class _Shell:\n    def do_up(self):\n        print(1)\n'
                'getattr(_Shell(), "do_" + input())()\n', "print(1)", "print(2)"),
    "ending": ('print(max(int(one) for one in open(f"{input()}.txt")))\n', "max", "min"),
    "beside": ("from pathlib import Path\nDATA = Path(__file__).parent / 'data' / 'marks.txt'\n"
               "print(max(map(int, DATA.read_text().split())))\n", "max", "min"),
    "imported": ("from sys import argv\nif len(argv) != 3:\n    exit('Usage')\n"
                 "print(int(argv[1]) + int(argv[2]))\n", ") + ", ") - "),
    "tail": ("import sys\nwords = sys.argv[1:]\nif words[0] == '-v':\n    print(words.pop(0))\n"
             "print(sum(map(int, words)))\n", "print(words.pop(0))", "words.pop(0)"),
    "prefixes": ('while (line := input()) != "bye":\n    if line.startswith("double "):\n'
                 "        print(int(line[7:]) * 2)\n", "* 2", "+ 2"),
    "namesake": ("class _Menu:\n    def ask(self):\n        return input()\nnamesake = _Menu()\n"
                 "print(int(namesake.ask()) // 7)\n", "// 7", "// 8"),
    "yielded": ("def _rows():\n    for line in open('a.txt'):\n        yield line.split(';')\n"
                "print([int(row[1]) % 5 for row in _rows()])\n", "% 5", "% 6"),
    "spread": ("from collections import namedtuple\nRow = namedtuple('Row', 'name count')\n"
               "print(int(Row(*input().split(',')).count) % 5)\n", "% 5", "% 6"),
    "titled": ("file = open('a.csv')\ntitles = file.readline().strip().split(',')\n"
               "for line in file:\n"
               "    print(int(dict(zip(titles, line.split(',')))['age']) > 30)\n",
               "> 30", ">= 30"),
    "column": ("import csv\ntitles, *rows = csv.reader(open('a.csv'))\nat = titles.index('sum')\n"
               "print([float(row[at]) > 3 for row in rows])\n", "> 3", ">= 3"),
    "untitled": ("import csv\nfor row in csv.DictReader(open('a.csv'), ['name', 'mark']):\n"
                 "    print(int(row['mark']) >= 50)\n", ">=", ">"),
    "groups": ("groups = open('a.txt').read().strip().split('\\n\\n')\n"
               "print(max(sum(map(int, one.split('\\n'))) for one in groups))\n", "max", "min"),
    "separators": ("import re\nprint([int(one) for one in re.split('[,;]', input())])\n", ";", ""),
    "a_list": ("import ast\nprint(max(ast.literal_eval(input())) + 1)\n", "max", "min"),
    "last": ("*words, price = input().split()\nprint(words, float(price))\n", "(words", "([]"),
    "shared": ("def _read():\n    global text\n    text = input()\n_read()\nprint(int(text) % 5)\n",
               "% 5", "% 6"),
    "worked_out": ("valid = [str(n) for n in range(1, 4)]\nwhile (text := input()) not in valid:\n"
                   "    print('Again')\n", "1, 4", "1, 3"),
    "long_range": ("print(int(input()) in range(1, 101))\n", "101", "100"),
    "a_default": ("print(dict(tea=2, jam=3).get(input(), 0))\n", ", 0", ", 1"),
    "patterns": ("match input(), input():\n    case ('rock', 'paper'):\n        print(2)\n"
                 "    case _:\n        print(1)\n", "print(2)", "print(1)"),
    "stripped": ("lines = [line.strip() for line in open('a.txt')]\n"
                 "for at in range(0, len(lines), 2):\n    print(int(lines[at]), lines[at + 1])\n",
                 "lines[at + 1]", "int(lines[at + 1])"),
    "message": ('"""A line is like "14:22 ERROR disk full"."""\n'
                "time, level, text = input().split(' ', 2)\nprint(time[:2], text)\n", ", 2)", ")"),
    "digits": ("text = input()\nif text[:2] == '34' and len(text) == 9:\n"
               "    print(sum(int(one) for one in text) % 5)\n", "% 5", "% 6"),
    "dispatch": ("print({'+': lambda a: a + 1, '-': lambda a: a - 1}[input()](4))\n", "- 1", "- 2"),
    "commands": ("import argparse\ntop = argparse.ArgumentParser()\nall = top.add_subparsers()\n"
                 "one = all.add_parser('up')\none.add_argument('n', type=int)\n"
                 "one = all.add_parser('top')\none.add_argument('n', type=int, nargs=2)\n"
                 "n = top.parse_args().n\nprint(max(n) if isinstance(n, list) else n)\n",
                 "max", "min"),
    "opened": ("import argparse\ntop = argparse.ArgumentParser()\n"
               "top.add_argument('file', type=argparse.FileType())\n"
               "print(max(map(int, top.parse_args().file)))\n", "max", "min"),
    "filled_in": ("import csv\nfor row in csv.DictReader(open('a.csv')):\n"
                  "    print('{name} of {city}'.format(**row))\n", "{city}", "{name}"),
}


def test_each_program_gets_cases_that_catch_its_edit(tmp_path):
    files = [f"{name}.py" for name in PROGRAMS]
    write(tmp_path, {
        "lab/assignment.toml": f'title = "T"\n[files]\nrequired = {files}\n',
        "lab/checks.py": "from gradescope_utils.autograder_utils.decorators import weight\n"
                         "from autograder import api\n" + "".join(
                             f"@weight(1)\ndef test_{name}(student):\n"
                             f"    api.check_script(student, '{name}.py')\n" for name in PROGRAMS),
        **{f"lab/solution/{name}.py": one[0] for name, one in PROGRAMS.items()},
        **{f"wrong/{name}.py": replaced(*one) for name, one in PROGRAMS.items()}})
    graded = grade(tmp_path / "wrong", tmp_path / "lab")
    assert not graded.faults and graded.lost == {*PROGRAMS}
    assert [name for name in PROGRAMS if "SyntaxError" in graded[name]] == []


def test_a_subclass_takes_what_it_passes_on_to_its_base(tmp_path):
    write(tmp_path, {"m.py": '''
class Account:
    def __init__(self, kind, balance: int):
        self.rate, self.balance = {"plain": 1, "gold": 2}[kind], balance

class Bonus(Account):
    def __init__(self, *args, bonus=5, **kwargs):
        super().__init__(*args, **kwargs)
        self.balance += bonus

class Bank:
    def __init__(self, *rates: int):
        self.rates = rates

def usual() -> int:
    return sum(Bank(1, 2).rates)
'''})
    assert "Left to" not in autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py").stdout
    assert "m.Bonus('gold', " in autograder("cases", "--assignment", tmp_path / "lab").stdout


def test_new_says_in_short_that_a_program_never_stops_asking(tmp_path):
    write(tmp_path, {"m.py": "while sum(map(ord, input())) != 9999:\n    print('No')\n"})
    said = autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py").stdout
    assert "m.py still asks for more after 40 answers" in " ".join(said.split())
    assert "EOFError" not in said


def test_a_case_fills_in_the_attributes_that_a_class_leaves_to_its_user(tmp_path):
    failing = tell_apart(tmp_path, '''
class Team:
    def __init__(self):
        self.wins = 0
        self.losses = 0
        self.bonus = 3

    def points(self):
        return self.wins * self.bonus - self.losses
''', ("self.wins * self.bonus", "self.wins * 3"), ("- self.losses", "+ self.losses"))
    assert "team1.losses = " in failing["team"]


def test_objects_that_a_class_keeps_are_found_by_their_ids(tmp_path):
    tell_apart(tmp_path, '''
class Item:
    def __init__(self, code: str):
        self._code = code

    def key(self):
        return self._code

class Member:
    def __init__(self, number: str, level: int):
        self._number, self.level = number, level

    def key(self):
        return self._number

class Club:
    def __init__(self):
        self._members, self._items = [], [Item("a")]

    def join(self, member):
        self._members.append(member)

    def level_of(self, wanted):
        return sum(one.level for one in self._members if one.key() == wanted)
''', ("one.key() == wanted", "wanted == one.key()"), ("sum(one.level", "sum(1"))


def test_objects_are_sorted_in_place_kept_by_id_and_removed_again(tmp_path):
    solution = '''
class Box:
    def __init__(self, box_id: str, size: int):
        self._id, self._size = box_id, size

    def key(self):
        return self._id

    def size(self):
        return self._size

class Shelf:
    def __init__(self):
        self._by_id, self._boxes = dict(), list()

    def add(self, box):
        self._by_id[box.key()] = box
        self._boxes.append(box)

    def take(self, box):
        if box in self._boxes:
            self._boxes.remove(box)
        return len(self._boxes)

    def size_of(self, wanted):
        return self._by_id[wanted].size()

def line_up(boxes: list[Box]):
    boxes.sort(key=Box.size)
'''
    tell_apart(tmp_path, solution, ("key=Box.size", "key=lambda box: box.size()"),
               ("key=Box.size", "key=Box.key"))
    for at, edit in enumerate([("self._boxes.remove(box)", "pass"), ("].size()", "].key()")]):
        upload = write(tmp_path / str(at), {"m.py": replaced(solution, *edit)})
        assert grade(upload, tmp_path / "lab").lost == {"shelf"}


def test_a_function_may_take_its_objects_in_a_deque(tmp_path):
    tell_apart(tmp_path, '''
from collections import deque

class Box:
    def __init__(self, size: int):
        self._size = size

    def size(self):
        return self._size

def note(boxes: deque[Box], log: list[int]):
    log.append(len(boxes))
''', ("append(len(boxes))", "extend([len(boxes)])"), ("len(boxes)", "1"))


def test_a_documented_type_error_and_a_with_block_are_graded(tmp_path):
    solution = '''
class Tag:
    def __init__(self, depth: int):
        """Raise TypeError if depth is not an int."""
        if not isinstance(depth, int):
            raise TypeError
        self.depth = depth

    def __enter__(self):
        print("<" * self.depth)

    def __exit__(self, *error):
        print(">")
'''
    tell_apart(tmp_path, solution, ("not isinstance(depth, int)", "type(depth) != int"),
               ("raise TypeError", "pass"))
    upload = write(tmp_path / "open", {"m.py": replaced(solution, 'print(">")', "pass")})
    assert "with tag1:" in grade(upload, tmp_path / "lab")["tag"]


def test_a_state_that_takes_many_steps_is_reached(tmp_path):
    tell_apart(tmp_path, '''
class Match:
    def __init__(self):
        self._points = {"A": 0, "B": 0}

    def point(self, player: str):
        self._points[player] += 1

    def score(self) -> str:
        if min(self._points.values()) >= 9:
            return "Long"
        return "Short"
''', (">= 9", "> 8"), ('"Long"', '"Short"'))


def test_a_hand_has_no_card_twice_and_rare_hands_come(tmp_path):
    tell_apart(tmp_path, '''
def name(hand: list[str]) -> str:
    """Name a hand of five cards.

    >>> name(["2H", "2S", "9D", "KC", "AS"])
    'other'
    """
    order = "2 3 4 5 6 7 8 9 10 J Q K A".split()
    ranks = sorted(order.index(card[:-1]) for card in hand)
    if ranks == list(range(ranks[0], ranks[0] + 5)) and len({card[-1] for card in hand}) == 1:
        return "straight flush"
    return "other"
''', ("    order =", "    assert len(set(hand)) == 5\n    order ="), ("straight flush", "other"))


def test_a_run_gets_past_several_prompts_that_each_refuse_nearly_everything(tmp_path):
    tell_apart(tmp_path, '''
while " " not in (name := input("Full name: ")):
    print("Both names, please")
while not (len(word := input("Password: ")) > 7 and any(c.isdigit() for c in word)
           and any(c.isupper() for c in word)):
    print("Too weak")
while len(phone := input("Phone: ")) != 10 or not phone.isdigit():
    print("Ten digits, please")
print(name, word, phone[:3])
''', ("> 7", ">= 8"), ("> 7", "> 8"))


def test_an_endless_wrong_version_does_not_end_the_search_through_a_property(tmp_path):
    tell_apart(tmp_path, '''
class Tower:
    class _Floor:
        pass

    def __init__(self):
        self._height = 0

    @property
    def height(self):
        return self._height

    def build_to(self, goal: int):
        while self._height < goal:
            self._height += 2
''', ("+= 2", "= self._height + 2"), ("+= 2", "+= 1"))
