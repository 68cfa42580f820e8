"""The parts of an input that the solution never reads, and that students may."""

import pytest
from support import autograder, tell_apart, write

SEASON = '''def season(date):
    """Return the season of a date."""
    month = int(date[5:7])
    if month in (12, 1, 2):
        return "winter"
    if month <= 5:
        return "spring"
    return "summer" if month <= 8 else "autumn"
'''
TIME = '''def minutes(time: str) -> int:
    """Return the minutes since midnight."""
    return int(time[:2]) * 60 + int(time[3:])
'''
PRICES = '''def total(prices):
    """Add up prices that begin with a dollar sign."""
    return sum(float(p[1:]) for p in prices)
'''
PHONE = '''def area_code(phone):
    """Return the area code of a number in the form (555) 123-4567."""
    return phone[1:4]
'''
KNIGHT = '''def is_knight_move(start, end):
    """Say whether a knight can move from one chess square to another."""
    across = abs(ord(start[0]) - ord(end[0]))
    down = abs(int(start[1]) - int(end[1]))
    return {across, down} == {1, 2}
'''
PLURAL = '''def plural(noun):
    """Return the plural of a noun."""
    if noun[-1] == "y" and noun[-2] not in "aeiou":
        return noun[:-1] + "ies"
    if noun[-2:] in ("ch", "sh") or noun[-1] in "sxz":
        return noun + "es"
    return noun + "s"
'''
NAME = '''def reverse_name(name):
    """Turn "Last, First" into "First Last"."""
    parts = name.split(",")
    return parts[-1].strip() + " " + parts[0].strip()
'''
MIDDLE = '''name = input("Full name: ").split()
print("First:", name[0])
print("Last:", name[-1])
if len(name) > 2:
    print("Middle:", " ".join(name[1:-1]))
'''
AGES = '''def oldest(filename):
    """Each line is name,age,town. Return the highest age."""
    return max(int(line.split(",")[1]) for line in open(filename))
'''
TOWNS = '''def towns(filename):
    """Each line of the file contains a name, an age, a salary and a town, separated by commas.
    Return the set of towns."""
    return {line.strip().split(",")[3] for line in open(filename)}
'''
BEST = '''def best(filename):
    """Each line has a first and last name, and a score, separated by a comma. Return the best
    score."""
    return max(int(line.split(",")[1]) for line in open(filename))
'''
COLUMNS = '''import csv
def total(filename):
    """The file has the columns name, quantity and price, with a header. Return the number of
    items."""
    return sum(int(row["quantity"]) for row in csv.DictReader(open(filename)))
'''
TUPLES = '''def oldest(people):
    """Each person is a tuple of a name, an age and a town. Return the highest age."""
    return max(p[1] + 0 for p in people)
'''
DICTS = '''def adults(people: list[dict]) -> list:
    """Each dict has the keys "name", "age" and "city". Return the dicts of those who are 18 or
    more."""
    return [p for p in people if p["age"] >= 18]
'''
COMMENT = '''def code_of(line):
    """Return a line without its comment, which begins with #."""
    return line.split("#")[0]
'''
LOGIN = '''def user(login):
    """A login is a name, a dot and a department. Return the name."""
    return login.split(".")[0]
'''
TASKS = {
    "the month of a date": (
        SEASON, ('int(date[5:7])', 'int(date.split("-")[1])'), ('date[5:7]', 'date[6]')),
    "the colon of a time": (
        TIME, ('int(time[:2]) * 60 + int(time[3:])',
               'int(time.split(":")[0]) * 60 + int(time.split(":")[1])'),
        ('time[3:]', 'time[4:]')),
    "a dollar sign": (
        PRICES, ('p[1:]', 'p.replace("$", "")'), ('float(p[1:])', 'int(float(p[1:]))')),
    "an area code": (
        PHONE, ('phone[1:4]', 'phone.split(")")[0].lstrip("(")'), ('phone[1:4]', '"555"')),
    "the squares of chess": (
        KNIGHT, ('int(start[1])', '"12345678".index(start[1]) + 1'),
        ('{across, down} == {1, 2}', 'across + down == 3')),
    "an ending that is cut off": (
        PLURAL, ('noun[-1] == "y"', 'noun.endswith("y")'), ('("ch", "sh")', '("ch",)')),
    "a space after a comma": (
        NAME, ('parts = name.split(",")', 'a, b = parts = name.split(", ")'),
        ('parts[-1].strip()', 'parts[-1]')),
    "two middle names": (
        MIDDLE, ('name[-1]', 'name[len(name) - 1]'), ('" ".join(name[1:-1])', 'name[1]')),
    "fields that are shown as a line": (
        AGES, ('int(line.split(",")[1]) for line in open(filename)',
               'int(b) for a, b, c in (line.split(",") for line in open(filename))'),
        ('max(', 'min(')),
    "numbers that only prose names": (
        TOWNS, ('return {',
                '[int(l.split(",")[1]) + float(l.split(",")[2]) for l in open(filename)];return {'),
        ('[3]', '[0]')),
    "a field that sounds like two": (
        BEST, ('int(line.split(",")[1]) for line in open(filename)',
               'int(b) for a, b in (line.split(",") for line in open(filename))'),
        ('max(', 'min(')),
    "columns that are listed": (
        COLUMNS, ('int(row["quantity"]) for row in csv.DictReader(open(filename))',
                  'int(row[1]) for row in list(csv.reader(open(filename)))[1:]'),
        ('sum(', 'max(')),
    "the places of a tuple": (TUPLES, ('p[1] + 0 for p in', 'b for a, b, c in'), ('max(', 'min(')),
    "the keys of a dict": (
        DICTS, ('[p for p in', '[{"name": p["name"], "age": p["age"], "city": p["city"]} for p in'),
        ('>=', '>')),
    "a line with no comment, or with two signs": (
        COMMENT, ('line.split("#")[0]', 'line.partition("#")[0]'),
        ('line.split("#")[0]', 'line.rsplit("#", 1)[0]')),
    "a sign that ends the part that is read": (
        LOGIN, ('login.split(".")[0]', 'login[:login.index(".")]'),
        ('login.split(".")[0]', 'login')),
}


@pytest.mark.parametrize("name", TASKS)
def test_right_code_earns_all_and_wrong_code_does_not(tmp_path, name):
    tell_apart(tmp_path, *TASKS[name])


@pytest.mark.parametrize("shown", ["", ' in the form "Up (2009)"'])
def test_new_asks_for_a_text_whose_other_characters_it_would_make_up(tmp_path, shown):
    write(tmp_path, {"m.py": f'def year(title):\n    """Find the year of a title{shown}."""\n'
                             "    return int(title[-5:-1])\n"})
    said = autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py").stdout
    assert "with a check for year" in said
    assert ("What does title of m.year look like?" in said) == (not shown)
