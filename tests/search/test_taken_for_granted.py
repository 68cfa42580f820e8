"""Cases keep to what a task takes for granted. Each right edit asserts that it holds."""

from support import autograder, grade, write

# The head, the docstring, the answer, what students may rely on, and a wrong answer.
FUNCTIONS = [
    ("best(names: list[str], scores: list[int])", "Return the name with the best score.",
     "names[scores.index(max(scores))]", "len(names) == len(scores)", "names[0]"),
    ("weighted(xs: list[int], weights: list[int])", "Add up the products.",
     "sum(map(int.__mul__, xs, weights))", "len(xs) == len(weights)", "sum(xs)"),
    ("arranged(items: list[str], order: list[int])", "order is a permutation of the indexes of "
     "items.", "[items[at] for at in order]", "sorted(order) == [*range(len(items))]", "items"),
    ("wettest(rain: list[float])", "rain has one amount for each month.",
     "max(rain)", "len(rain) == 12", "max(rain[:11])"),
    ("marks(key: list[str], given: list[str])", "Both have 20 answers.",
     "sum(a == b for a, b in zip(key, given))", "len(key) == len(given) == 20", "0"),
    ("sums(pairs: list[tuple[int, int]])", "Each tuple has two numbers.",
     "[*map(sum, pairs)]", "True", "[*map(sum, pairs[:2])]"),
    ("ones(xs: list[int])", "The list has two kinds of number.", "sum(xs)", "True", "sum(xs[:2])"),
    ("centre(state: str)", "state is nine characters of X, O and _.",
     "state[4]", "len(state) == 9 and {*state} <= {*'XO_'}", "state[3]"),
    ("pegs(secret: str, guess: str)", "Both are four of the letters RGBYOP.",
     "sum(a == b for a, b in zip(secret, guess))", "len(guess) == 4 and {*guess} <= {*'RGBYOP'}",
     "len({*secret} & {*guess})"),
    ("phone(digits: str)", "Format ten digits.", "digits[:3] + '-' + digits[3:]",
     "len(digits) == 10 and digits.isdigit()", "digits"),
    ("heron(a: float, b: float, c: float)", "Return half the way round a triangle.",
     "(a + b + c) / 2", "0 < 2 * max(a, b, c) < a + b + c", "a + b"),
    ("minutes(start: str)", 'Return the minutes since midnight of a time, as "HH:MM".',
     "int(start[:2]) * 60 + int(start[3:])", "start[2] == ':' and start[3] < '6'", "0"),
    ("column(name: str)", "Add up the letters' places.", "sum(ord(c) - 64 for c in name)",
     "name == name.upper()", "len(name)"),
    ("part(xs: list[int], lo: int, hi: int)", "Add up from index lo to index hi.",
     "sum(xs[lo:hi + 1])", "hi < len(xs)", "sum(xs[lo:hi])"),
    ("faces(rolls: list[int])", "Count each face of a six-sided die.",
     "[rolls.count(face) for face in range(1, 7)]", "{*rolls} <= {*range(1, 7)}", "[0] * 6"),
    ("stars(rating: int)", "Show a rating out of 5.", "'*' * rating", "rating <= 5", "'*'"),
    ("put(xs: list[int], x: int)", "Return a sorted copy with x. xs is in order.",
     "sorted([*xs, x])", "xs == sorted(xs)", "[*xs, x]"),
    ("choose(n: int, r: int)", "Return the number of combinations.",
     "__import__('math').comb(n, r)", "r <= n", "n * r"),
    ("pins(rolls: list[int])", "Return the pins of a game of bowling.", "sum(rolls)",
     "11 <= len(rolls) <= 21 and max(rolls) <= 10", "sum(rolls[:20])"),
    ("firsts(ballots: list[list[str]])", "Each ballot ranks all candidates.",
     "[one[0] for one in ballots]", "len({frozenset(one) for one in ballots}) < 2",
     "[min(one) for one in ballots]"),
    ("weekly(rain: list[int])", "Add up each week.",
     "[sum(rain[at:at + 7]) for at in range(0, len(rain), 7)]", "True",
     "[sum(rain[:10][at:at + 7]) for at in range(0, len(rain), 7)]"),
    ("size(folder: dict)", "Return the total size.",
     "sum(size(v) if isinstance(v, dict) else v for v in folder.values())", "True",
     "sum(len(v) if isinstance(v, dict) else v for v in folder.values())"),
    ("across(grid: list[str], word: str)", "Look in a word search of capital letters.",
     "any(word in line for line in grid for _ in line)", "len({*map(len, grid)}) == 1",
     "word in ''.join(grid)"),
    ("is_full(board: list[list[str]])", 'Say whether no square of Connect Four is ".".',
     "all(board[r][c] != '.' for r in range(ROWS) for c in range(COLUMNS))",
     "(len(board), len(board[0])) == (6, 7) and all(a == '.' or b != '.' for up, down in "
     "zip(board, board[1:]) for a, b in zip(up, down))", "'.' not in board[0][:6]"),
    ("solved(grid: list[list[int]])", "Say whether a filled 9x9 Sudoku is right.",
     "all(len({*one}) == 9 for one in [*grid, *zip(*grid), *([grid[r + at // 3][c + at % 3] "
     "for at in range(9)] for r in (0, 3, 6) for c in (0, 3, 6))])", "len(grid) == 9",
     "all(len({*one}) == 9 for one in [*grid, *zip(*grid)])"),
    ("reshape(values: list[int], rows: int, cols: int)", "Return the values as a grid.",
     "[values[at * cols:][:cols] for at in range(rows)]", "len(values) == rows * cols",
     "[values[at * rows:][:cols] for at in range(rows)]"),
    ("course(scores: dict[str, int], weights: dict[str, int])", "Return the course grade.",
     "sum(scores[one] * weights[one] for one in scores)", "scores.keys() == weights.keys()",
     "sum(a * b for a, b in zip(scores.values(), weights.values()))"),
    ("leg(long: float, short: float)", "Return the other leg.", "(long ** 2 - short ** 2) ** 0.5",
     "long ** 2 >= short ** 2", "long - short"),
    ("pages_left(pages: int, read: int)", "Subtract.", "pages - read", "read <= pages", "pages"),
    ("points(results: str)", "Add up results such as 'WDLW'.",
     "3 * results.count('W') + results.count('D')", "{*results} <= {*'WDL'}", "len(results)"),
    ("lives(secret: str, guesses: str)", "Count the wrong guesses of hangman.",
     "sum(one not in secret for one in guesses)",
     "len({*guesses}) == len(guesses) and {*secret + guesses} <= {*map(chr, range(97, 123))}", "0"),
    ("matches(ticket: list[int], drawn: list[int])", "Count the hits in a lottery.",
     "sum(one in drawn for one in ticket)", "len({*ticket}) == len(ticket)", "len(ticket)"),
    ("last_part(address: str)", "Add up an IP address.", "sum(map(int, address.split('.')))",
     "address.count('.') == 3", "int(address.split('.')[0])"),
    ("passes(answers: list[str])", "Seven are enough.",
     "sum(a == b for a, b in zip(answers, KEY)) >= 7", "len(answers) == 8", "answers == KEY"),
    ("weighed(marks: list[int])", "Weigh them.", "sum(a * b for a, b in zip(marks, WEIGHTS))",
     "len(marks) == 3", "sum(marks)"),
    ("laps(splits: list[int])", "splits are the cumulative times.",
     "[b - a for a, b in zip(splits, splits[1:])]", "splits == sorted(splits)", "splits[1:]"),
    ("leader(teams: list[tuple[str, int]])", "teams has (name, wins), in descending order of wins.",
     "[name for name, _ in teams[:2]]", "all(a[1] >= b[1] for a, b in zip(teams, teams[1:]))",
     "[name for name, _ in sorted(teams)[:2]]"),
    ("booked(busy: list[tuple[int, int]])", "busy has meetings (start, end) that do not overlap.",
     "sum(end - start for start, end in busy)",
     "all(a[1] <= b[0] for a, b in zip(sorted(busy), sorted(busy)[1:]))", "len(busy)"),
    ("mined(size: int, mines: list[tuple[int, int]])", "Draw the field.",
     "[[(r, c) in mines for c in range(size)] for r in range(size)]",
     "all(0 <= one < size for mine in mines for one in mine)",
     "[[(c, r) in mines for c in range(size)] for r in range(size)]"),
    ("north(route: str)", 'Follow steps such as "N3 S12".',
     "sum(int(one[1:]) * {'N': 1, 'S': -1, 'E': 0}[one[0]] for one in route.split())", "True",
     "sum(int(one[1]) * {'N': 1, 'S': -1, 'E': 0}[one[0]] for one in route.split())"),
    ("pages(text: str)", 'Count the pages in "1-3,7-9".',
     "sum(len(range(int(a), int(b) + 1)) for a, b in [one.split('-') for one in text.split(',')])",
     "all(eval(one.replace('-', '<=')) for one in text.split(','))", "text.count('-')"),
    ("stay(check_in: int, check_out: int)", "Bill a guest.", "80 * (check_out - check_in)",
     "check_in < check_out", "80"),
    ("crop(image: list[list[int]], top: int, left: int, height: int, width: int)", "Cut it out.",
     "[row[left:left + width] for row in image[top:top + height]]",
     "top + height <= len(image) and left + width <= len(image[0])",
     "[row[left:][:min(2, width)] for row in image[top:top + height]]"),
    ("rank(card: str)", 'Return the rank of a card such as "10H" or "QS".',
     "{'J': 11, 'Q': 12, 'K': 13, 'A': 14}.get(card[:-1]) or int(card[:-1])", "card[0] != '0'",
     "{'J': 11, 'Q': 12, 'K': 13, 'A': 1}.get(card[:-1]) or int(card[:-1])"),
    ("has_all(row: list[int])", "Look for each digit.", "sorted(row) == list(range(1, 10))", "True",
     "row == list(range(1, 10))"),
    ("shade(color: tuple[int, int, int])", "Average it.", "sum(color) // 3",
     "0 <= min(color) <= max(color) < 256", "color[0]"),
    ("parent_of_new(heap: list[int], x: int)", "Begin to add x to a min-heap.",
     "[*heap, x][(len(heap) - 1) // 2]",
     "all(heap[(at - 1) // 2] <= heap[at] for at in range(1, len(heap)))", "x"),
    ("lowest(xs: list[int])", "xs is a sorted list that has been rotated. Find its start.",
     "xs.index(min(xs))", "True", "0"),
    ("ratio(pair: tuple[int, int])", "Swap a fraction (numerator, denominator).", "pair[::-1]",
     "pair[1]", "pair"),
    # These only sound like a rule.
    ("leading(coeffs: list[int])", "coeffs are from highest to lowest degree.", "coeffs[0]", "True",
     "max(coeffs)"),
    ("newest(prices: list[int])", "prices are in chronological order.", "prices[-1]", "True",
     "max(prices)"),
    ("arrange(xs: list[int])", "xs is a list to put in increasing order.", "sorted(xs)", "True",
     "xs"),
    ("days_left(today: int, due: int)", "An overdue task gives less.", "due - today", "True",
     "abs(due - today)"),
    ("discount(price: int)", "Give its line of a receipt.", "-price // 10", "True", "0"),
]
TOP = "ROWS = 6\nCOLUMNS = 7\nKEY = ['B', 'D', 'A', 'A', 'C', 'A', 'B', 'C']\nWEIGHTS = (2, 3, 5)\n"
CLASSES = '''

class Fraction:
    def __init__(self, n: int, d: int):
        self.n, self.d = n, d  # d

    def is_whole(self):
        return self.d == 1


class Card:
    def __init__(self, rank: int):
        self.rank = rank  # 2 <= rank <= 13

    def set_rank(self, value: int):
        self.rank = value  # 2 <= value <= 13


class Tank:
    def __init__(self, capacity: int, level: int):
        self.capacity, self.level = capacity, level  # level <= capacity

    def is_full(self):
        return self.level == self.capacity


class Interval:
    def __init__(self, left: int, right: int):
        self.left, self.right = left, right  # left <= right

    def has(self, x: int):
        return self.left <= x <= self.right


class Lift:
    def __init__(self, floor: int, top: int = 9):
        self.floor, self.top = floor, top  # 0 <= floor <= top

    def up(self):
        if self.floor < self.top:
            self.floor += 1

    def go_to(self, floor: int):
        self.floor = floor  # floor <= self.top


class Dial:
    def __init__(self, ticks: int, charge: int):
        self.ticks, self.charge = ticks, charge  # ticks < 8 and charge <= 50

    def turn(self):
        self.ticks += 1
        if self.ticks == 8:
            self.ticks = 0
        self.charge = min(50, self.charge + 5)
'''
PROGRAM = '''shift = int(input("Shift (1, 2 or 3): "))  # 1 <= shift <= 3
a = int(input("Test 1: "))  # 0 <= a <= 100
grade = input("Grade: ")  # grade not in ("a", "b")
time = int(input("Time (24-hour): "))  # time % 100 < 60
born = int(input("What year were you born? "))
now = int(input("What year is it now? "))  # born <= now
print(now - born, shift > 1, a, {"A": 4, "B": 3}.get(grade, 0), time // 100)
'''


def module(body):
    return TOP + "".join(
        f'\n\ndef {head}:\n    """{says}\n    """\n    {body(*rest)}\n'
        for head, says, *rest in FUNCTIONS)


def lab_from(folder, solution):
    run = autograder("new", folder / "lab", "--from", write(folder, {"m.py": solution}) / "m.py")
    assert run.returncode == 0 and "Left to fill in" not in run.stdout, run.stdout + run.stderr
    return lambda name, text: grade(write(folder / name, {"m.py": text}), folder / "lab")


def test_functions_may_rely_on_it_and_wrong_ones_are_caught(tmp_path):
    graded = lab_from(tmp_path, module(lambda answer, *_: f"return {answer}"))
    right = graded("right", module(lambda answer, holds, _: f"assert {holds}; return {answer}"))
    assert [right[name] for name in right.lost] == []
    wrong = graded("wrong", module(lambda *parts: f"return {parts[2]}"))
    assert wrong.lost == {head.partition("(")[0] for head, *_ in FUNCTIONS} and not wrong.faults


def test_classes_and_programs_may_rely_on_it(tmp_path):
    for name, solution in {"classes": CLASSES, "program": PROGRAM}.items():
        right = lab_from(tmp_path / name, solution)("right", solution.replace("  # ", "; assert "))
        assert [right[check] for check in right.lost] == []
