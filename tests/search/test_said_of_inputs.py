"""Limits in an instructor's own words, and what `new` tells of the cases that it made."""

import pytest
from support import autograder, grade, task, tell_apart, write

# The parameters, the docstring, an answer that copes with any input, and the limit.
LIMITS = [
    ("xs: list[int]", "Return the mean. You don't need to handle an empty list.",
     "sum(xs) / len(xs) if xs else 0", "xs"),
    ("n: int", "Add up the digits. We will not test negative numbers.",
     "sum(map(int, str(abs(n))))", "n >= 0"),
    ("a: int, b: int", "Divide a by b. The result is undefined when b is 0.",
     "a / b if b else 0", "b"),
    ("s: str", "Return the last sign. The empty string will not be passed.", "s[-1:]", "s"),
    ("xs: list[int]", "Add the last two. Behaviour is unspecified for lists shorter than 2.",
     "sum(xs[-2:]) if xs[1:] else 0", "xs[1:]"),
    ("mark: int", "Pass from 50. There is no need to validate that mark is between 0 and 100.",
     "'?' if mark < 0 or mark > 100 else 'P' if mark >= 50 else 'F'", "0 <= mark <= 100"),
    ("word: str", "Count each e. There is no need to deal with capitals.",
     "word.lower().count('e')", "word == word.lower()"),
    ("n: int", "Add up the digits of the non-negative integer n.",
     "sum(map(int, str(abs(n))))", "n >= 0"),
    ("xs: list[int], x: int", "Return the first index of x, which is somewhere in xs.",
     "xs.index(x) if x in xs else -1", "x in xs"),
    ("word: str", "Cut it at the first vowel. The word is in lower case and has a vowel.",
     "next((word[:at] for at, one in enumerate(word) if one in 'aeiou'), '')",
     "set(word) & set('aeiou')"),
    ("xs: list[int]", "Return the runner-up. There are always at least two different values.",
     "sorted(set(xs))[-2:][:1]", "len(set(xs)) > 1"),
    ("days: list[int]", "Count the lessons. Each entry of days is either 1 (there) or 0 (away).",
     "days.count(1)", "set(days) <= {0, 1}"),
    ("n: int, d: int", "Return the rest.\n\nArgs:\n    d: Any integer other than zero.",
     "n % d if d else n", "d"),
    ("pin: str", "Add its digits. pin consists solely of the characters 0-9.",
     "sum(int(one) for one in pin if one.isdigit())", "set(pin) <= set('0123456789')"),
    ("cart: list[str], prices: dict[str, int]",
     "Add up the prices. Each item in cart is sure to be a key of prices.",
     "sum(prices.get(one, 0) for one in cart)", "set(cart) <= set(prices)"),
    ("card: str", "Hide the start of a 16-digit card number.", "'*' + card[-4:]",
     "len(card) == 16"),
    ("flips: str", "Return the most heads in a row in a text of H and T.",
     "max(map(len, flips.split('T')))", "set(flips) <= set('HT')"),
    ("names: list[str]", 'Return the names, each "First Last", as surnames.',
     "[one.split()[-1] for one in names]", "all(one.count(' ') == 1 for one in names)"),
    ("ids: list[int]", "Drop the repeats. ids is in non-decreasing order.", "sorted(set(ids))",
     "ids == sorted(ids)"),
    ("spans: list[tuple[int, int]]", "Add up the hours. Each is (start, end) with start < end, "
     "in any order.", "sum(end - start for start, end in spans)", "all(a <= b for a, b in spans)"),
    ("a: list[int], b: list[int]", "Count what they share. Neither list contains duplicates.",
     "len(set(a) & set(b))", "len(set(a)) == len(a)"),
    ("n: int", "Add up the numbers to n. Negative values of n won't be tested.",
     "sum(range(abs(n) + 1))", "n >= 0"),
    ("area: int", "Return the side. It is only ever called on perfect squares.",
     "round(area ** 0.5)", "(area ** 0.5).is_integer()"),
    ("n: int", "Return True if n is prime and False otherwise.\n\nPre: n > 1",
     "n > 1 and all(n % d for d in range(2, n))", "n > 1"),
    ("text: str, start: str", "Drop the start. Expects text to begin with start.",
     "text[len(start):] if text.startswith(start) else text", "text.startswith(start)"),
    ("guests: list[str], name: str", "Find name. Don't worry about a name that isn't on the list.",
     "guests.index(name) if name in guests else -1", "name in guests"),
    ("xs: list[int], k: int", "Take the last k, in their order (1 <= k <= len(xs)).",
     "xs[len(xs) - k:]", "1 <= k <= len(xs)"),
    ("votes: dict[str, int]", "Name the winner. There won't be a tie for first place.",
     "max(votes, key=votes.get)", "len(set(votes.values())) == len(votes)"),
    ("s: str", "Swap each pair. What happens for a string of odd length is up to you.",
     "''.join(s[at:at + 2][::-1] for at in range(0, len(s), 2))", "len(s) % 2 == 0"),
    ("n: int", "Count the rounds. Only powers of two will be passed in.",
     "(n - 1).bit_length()", "n & (n - 1) == 0"),
    ("old: int, new: int", "Divide. It is the caller's job to make sure that old isn't 0.",
     "new / old if old else 0", "old"),
    ("text: str", "Return the minutes of a time like '7:30'. Assume that the input is valid.",
     "int(text.split(':')[1]) if ':' in text else 0", "':' in text"),
]
# Here the limit is none, so code that counts on it must lose points.
NO_LIMITS = [
    ("xs: list[int]", "Say whether a number repeats. Hint: this is easy on a sorted list.",
     "len(set(xs)) < len(xs)", "xs == sorted(xs)"),
    ("n: int", "Return the next number that cannot be halved. It is an odd number.",
     "n + 1 + n % 2", "n % 2"),
    ("xs: list[int]", "Drop the repeats.\n\n:return: a list in which all values are distinct",
     "list(dict.fromkeys(xs))", "len(set(xs)) == len(xs)"),
    ("s: str", "Shorten each run of one letter: it is written once.",
     "''.join(one for one, _ in __import__('itertools').groupby(s))", "len(s) < 2"),
    ("xs: list[int]", "Add them up. There is no need to handle an empty list separately.",
     "sum(xs)", "xs"),
    ("xs: list[int]", "Return the mean. It is undefined for an empty list, so return 0.",
     "sum(xs) / len(xs) if xs else 0", "xs"),
    ("n: int", "Return the distance from 0. It never gives a negative number.", "abs(n)", "n >= 0"),
    ("readings: list[int]", "Add up the non-negative readings.",
     "sum(one for one in readings if one >= 0)", "min(readings, default=0) >= 0"),
    ("years: int", "Return the bonus. 100 will be given to staff with more than 5 years.",
     "100 * (years > 5)", "years > 5"),
    ("a: int, b: int", "Return the larger. Where a and b are different, that is clear.",
     "max(a, b)", "a != b"),
    ("xs: list[int]", "Return the first item of xs which is even, or None.",
     "next((one for one in xs if one % 2 == 0), None)", "not any(one % 2 for one in xs)"),
    ("text: str", "Drop what is no letter, so that the string contains only letters.",
     "''.join(filter(str.isalpha, text))", "text.isalpha() or not text"),
    ("xs: list[int]", "Return the first half. A list of even length splits neatly.",
     "xs[:(len(xs) + 1) // 2]", "len(xs) % 2 == 0"),
    ("hours: int", "Return the overtime. Assume that a usual week is at most 40 hours.",
     "max(0, hours - 40)", "hours <= 40"),
    ("xs: list[int]", "Add them up. Assume that negative numbers count as zero.",
     "sum(max(0, one) for one in xs)", "max(xs, default=-1) < 0"),
    ("marks: list[int]", "Count the prizes; marks above 90 get one.",
     "sum(one > 90 for one in marks)", "min(marks, default=99) > 90"),
    ("year: int", "Return the days of February. A leap year is divisible by 4.",
     "28 + (year % 4 == 0)", "year % 4 == 0"),
    ("age: int", "Return the fare of 9. The fare is 5 for age below 12.",
     "5 if age < 12 else 9", "age < 12"),
    ("score: int", "Return P or F. A passing score is at least 60.",
     "'P' if score >= 60 else 'F'", "score >= 60"),
    ("text: str", "Count the words. Assume words are separated by exactly one space.",
     "len(text.split())", "text.count(' ') == 1"),
    ("xs: list[int], k: int", "Rotate it. For instance, with 0 <= k < len(xs), k items move.",
     "xs and xs[k % len(xs):] + xs[:k % len(xs)]", "0 <= k < len(xs)"),
    ("n: int", "Return 1 (n > 0) or else 0 (n < 1).", "int(n > 0)", "n > 0"),
    ("n: int", "Return the square of n, which is positive.", "n * n", "n > 0"),
]


def module(rows, counts_on_it):
    return "".join(
        f'def f{at}({parameters}):\n    """' + says.replace("\n", "\n    ") + '\n    """\n'
        + f"    assert {limit}\n" * counts_on_it + f"    return {answer}\n\n\n"
        for at, (parameters, says, answer, limit) in enumerate(rows))


def made(folder, text):
    run = autograder("new", folder / "lab", "--from", write(folder, {"m.py": text}) / "m.py")
    assert run.returncode == 0 and "Left to fill in" not in run.stdout, run.stdout + run.stderr
    return run.stdout


@pytest.mark.parametrize("rows", [LIMITS, NO_LIMITS], ids=["limits", "no limits"])
def test_code_may_count_on_a_limit_and_on_nothing_else(tmp_path, rows):
    made(tmp_path, module(rows, False))
    graded = grade(write(tmp_path / "upload", {"m.py": module(rows, True)}), tmp_path / "lab")
    assert not graded.faults and not [
        row[1] for at, row in enumerate(rows) if (f"f{at}" in graded.lost) != (rows is NO_LIMITS)]


def test_new_and_verify_tell_what_the_cases_share_and_what_was_not_read(tmp_path):
    said = made(tmp_path, module([
        ("xs: list[int], n: int", "Add them. Assume xs is sorted and not empty, and n is odd.",
         "sum(xs) + n", ""),
        ("xs: list[int]", "Return the top. Assume that xs rises and then falls.", "max(xs)", ""),
        ("xs: list[int]", "Add them. Assume xs is a list of ints.", "sum(xs)", "")], False))
    proof = " ".join(autograder("verify", "--assignment", tmp_path / "lab").stdout.split())
    for text in said, proof:
        assert "In every case of f0, xs is never empty and sorted; n is above 0 and odd." in text
        assert 'f1 may not keep to "Assume that xs rises and then falls"' in text
        assert text.count("may not keep to") == 1 and "case of f2" not in text


SHORTCUTS = [
    task("f(a: str, b: str)", "Say whether they are anagrams.", "sorted(a) == sorted(b)",
         "sorted(b) == sorted(a)", "sum(map(ord, a)) == sum(map(ord, b))"),
    task("f(a: list[int], b: list[int])", "Say whether one reorders the other.",
         "sorted(a) == sorted(b)", "sorted(b) == sorted(a)",
         "(len(a), sum(a)) == (len(b), sum(b))"),
    task("f(name: str)", 'Drop the ending ".txt".', "name.removesuffix('.txt')",
         "name[:-4] if name.endswith('.txt') else name", "name.replace('.txt', '')"),
    task("f(text: str, word: str)", "Count the words that are exactly word.",
         "text.split().count(word)", "sum(one == word for one in text.split())",
         "text.lower().split().count(word.lower())"),
    task("f(n: int)", "Say whether n is a prime.", "n > 1 and all(n % d for d in range(2, n))",
         "n > 1 and all(n % d for d in range(2, n // 2 + 1))",
         "n > 1 and all(n % d or n == d for d in range(2, 14))"),
    task("f(words: list[str])", "Keep the first of each word.", "list(dict.fromkeys(words))",
         "sorted(set(words), key=words.index)",
         "[one for at, one in enumerate(words) if one not in ' '.join(words[:at])]"),
    task("f(name: str)", "Pad it to 10 columns. Cut it if it is longer.", "name[:10].ljust(10)",
         "name.ljust(10)[:10]", "name.ljust(10)"),
]


@pytest.mark.parametrize("solution, right, wrong", SHORTCUTS, ids=[one[2][1] for one in SHORTCUTS])
def test_a_shortcut_that_is_mostly_right_is_caught(tmp_path, solution, right, wrong):
    tell_apart(tmp_path, solution, right, wrong)


SETTINGS = '''def read(path: str) -> dict[str, str]:
    """Read key=value lines. Split at the first =. A later key replaces an earlier one."""
    found = {}
    for line in open(path):
        key, value = line.strip().split("=", 1)
        found[key] = value
    return found
'''
NUMBERED = '''def number(source: str, target: str) -> None:
    """Copy the file with line numbers. Leave out a line that has only spaces, or none."""
    with open(source) as lines, open(target, "w") as out:
        for at, line in enumerate(lines, 1):
            line = line.rstrip("\\n")
            if line.strip():
                out.write(f"{at}: {line}\\n")
'''
SCORES = '''def best(path: str, least: int) -> list[str]:
    """Return the lines with at least that score."""
    rows = [line.split() for line in open(path)]
    return [" ".join(row) for row in rows if int(row[1]) >= least]
'''
METER = '''"""Ask "Before: " and "Now: " (ints from 0 to 999). Print the units used."""
old = int(input("Before: "))
new = int(input("Now: "))
print(new - old + 1000 if new < old else new - old)
'''
COINS = '''"""Ask "Price: " (a positive multiple of 5). Print how many nickels that is."""
cents = int(input("Price: "))
print(cents // 5)
'''
MENU = '''def _read(choice):
    return choice
while (choice := _read(input("Choice: "))) != "0":
    if choice == "2":
        print("Two")
    elif choice == "1":
        print("One")
    else:
        print("Unknown")
'''
DAYS = '''"""Ask "Days: " until the answer is 28 to 31, and print "Out of range" after each bad one.
Then print how many whole weeks that is, and how many days are left."""
def ask(prompt: str) -> int:
    while not 28 <= (days := int(input(prompt))) <= 31:
        print("Out of range")
    return days
print(*divmod(ask("Days: "), 7))
'''
PLAYLIST = '''class Playlist:
    def __init__(self, songs: list[str]):
        """Later changes to the given list do not affect the playlist."""
        self._songs = list(songs)

    def __len__(self):
        return len(self._songs)
'''
PROGRAMS = {
    "a value with the sign": (SETTINGS, ("strip()", "rstrip()"), ('"=", 1)', '"=")[:2]')),
    "a key twice": (SETTINGS, ("strip()", "rstrip()"),
                    ("[key] = value", ".setdefault(key, value)")),
    "a line of spaces": (NUMBERED, ("strip():", "split():"), ("line.strip():", "line:")),
    "no last newline": (NUMBERED, ("strip():", "split():"), ('.rstrip("\\n")', "[:-1]")),
    "a record that is joined": (SCORES, ('" ".join(row)', 'row[0] + " " + row[1]'), (">=", ">")),
    "one range for two prompts": (METER, ("new - old + 1000 if new < old else new - old",
                                          "(new - old) % 1000"), ("<", "<=")),
    "a limit after a prompt": (COINS, ("cents // 5", "-(-cents // 5)"), ("// 5", "// 10")),
    "a menu that begins at 0": (MENU, ("return choice", "return str(int(choice)) if "
                                       "choice.isdigit() else choice"), ('== "2"', 'in "12"')),
    "a helper that only asks": (DAYS, ("ask", "get"), ("31:", "30:")),
    "a list that is not kept": (PLAYLIST, ("list(songs)", "songs[:]"), ("list(songs)", "songs")),
    "an order that ignores case": task(
        "f(names: list[str])", "Put them in alphabetical order, ignoring case.",
        "sorted(names, key=str.lower)", "sorted(sorted(names), key=str.lower)", "sorted(names)"),
    "minutes that make hours": task(
        "f(hours: int, minutes: int)", "Return the whole hours.", "hours + minutes // 60",
        "(60 * hours + minutes) // 60", "hours + (minutes >= 60)"),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_cases_have_what_the_task_speaks_of(tmp_path, name):
    tell_apart(tmp_path, *PROGRAMS[name])
