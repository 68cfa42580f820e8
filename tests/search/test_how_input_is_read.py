"""How a solution reads its input: from the end of a line, by a table, or as its docstring says."""

import pytest
from support import tell_apart

REGISTER = '''def main():
    data = {}
    while True:
        words = input("Command: ").split()
        if len(words) >= 2:
            department = words[1]
        if words[0] == "a":
            course = " ".join(words[2:-1])
            data.setdefault(department, {})[course] = int(words[-1])
            print(f"Added {course} to {department}")
        elif words[0] == "c":
            if department in data:
                print(sum(data[department].values()))
            else:
                print("Department not found!")
        elif words[0] == "d":
            course = " ".join(words[2:])
            if department not in data:
                print("No department")
            elif course == "":
                del data[department]
                print("Removed")
            elif course in data[department]:
                del data[department][course]
                print("Course removed")
            else:
                print("No course")
        elif words[0] == "q":
            return
main()
'''
SHOP = '''"""Commands: add NAME PRICE, total, show NAME and quit."""
items = {}
while True:
    parts = input("> ").split()
    if parts[0] == "add":
        name = " ".join(parts[1:-1])
        items[name] = float(parts[-1])
        print("Added", name)
    elif parts[0] == "show":
        name = " ".join(parts[1:])
        print(items.get(name, "unknown"))
    elif parts[0] == "total":
        print(f"{sum(items.values()):.2f}")
    elif parts[0] == "quit":
        break
'''
SCORES = '''def best(filename):
    """Each line has a name, and then a score. Return a dict of scores by name."""
    scores = {}
    with open(filename) as f:
        for line in f:
            parts = line.split()
            scores[" ".join(parts[:-1])] = int(parts[-1])
    return scores
'''
TITLE = '''def parse(line: str):
    """A line has a code, a title, and a year. Return the three."""
    code, *title, year = line.split()
    return code, " ".join(title), int(year)
'''
LEAGUE = '''def parse(line: str):
    """Return the team, the town and the points from a line of a league table."""
    parts = line.split(",")
    return parts[0], parts[1].upper(), int(parts[-1])
'''
ROT = '''def encrypt(text):
    """
    :param text: str,  string to be encrypted
    """
    regular = list("abcdefghijklmnopqrstuvwxyz")
    if text.lower() in regular:
        after = regular[(regular.index(text.lower()) + 13) % 26]
        return after.upper() if text.isupper() else after
    return text
'''
HERO = '''class Character:
    """A hero."""
    def __init__(self, name):
        self.__name, self.__items = name, []

    def give(self, item):
        """Add an item."""
        self.__items.append(item)

    def count(self):
        """Return how many items it has."""
        return len(self.__items)

    def pass_item(self, item, target):
        """
        :param item: str, the name of the item
        :param target: Character, the target to whom the item is given.
        """
        if item in self.__items:
            target.give(item)
            self.__items.remove(item)
            return True
        return False
'''
FLOATS = '''def compare_floats(a, b, c):
    """
    :param a: a float value, one number
    :param b: a float value,  one number
    :param c: a float value, the acceptable margin
    """
    return abs(a - b) < c
'''
MARGIN = '''def close(a, b, margin):
    """Say whether a and b differ by less than margin."""
    return abs(a - b) < margin
'''
TASKS = {
    "a command whose last words may be left out": (
        REGISTER, ('" ".join(words[2:-1])', '" ".join([words[2], *words[3:-1]])'),
        ('del data[department]\n', 'pass\n')),
    "a name before the price in a command": (
        SHOP, ('" ".join(parts[1:-1])', '" ".join([parts[1], *parts[2:-1]])'),
        ('parts[-1])', 'parts[2])')),
    "a name of several words before a score": (
        SCORES, ('parts = line.split()', 'parts = line.strip().rsplit(" ", 1); parts[1]'),
        ('" ".join(parts[:-1])', 'parts[0]')),
    "a title between a code and a year": (
        TITLE, ('" ".join(title)', '" ".join([title[0]] + title[1:])'),
        ('" ".join(title)', 'title[0]')),
    "the last field is not the second": (LEAGUE, ('parts[-1]', 'parts[2]'), ('.upper()', '')),
    "one letter that is looked up": (
        ROT, ('text.lower() in regular', 'text.isalpha()'),
        ('after.upper() if text.isupper() else after', 'after')),
    "a class that the docstring names": (
        HERO, ('return True', 'return 1 > 0'), ('target.give(item)', 'pass')),
    "a float value": (FLOATS, ('abs(a - b) < c', 'c > abs(b - a)'), ('abs(a - b)', 'a - b')),
    "a margin for a distance": (MARGIN, ('abs(a - b)', 'abs(b - a)'), ('abs(a - b)', 'a - b')),
}


@pytest.mark.parametrize("name", TASKS)
def test_right_code_earns_all_and_wrong_code_does_not(tmp_path, name):
    tell_apart(tmp_path, *TASKS[name])
