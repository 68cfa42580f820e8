"""What is looked up in a supplied file is often there, and a count at a file's top is true."""

import pytest
from support import tell_apart

DATA = {
    "products.csv": "code,name,price\nA17,Milk,2.50\nB22,Bread,1.75\nC31,Tea,4.00\n",
    "students.txt": "7101;Ann;78\n8205;Bob;91\n9377;Eve;64\n",
    "lands.json": '{"Peru": {"capital": "Lima", "coin": "sol"}, "Chad": {"capital": "Ndjamena", '
                  '"coin": "franc"}}',
    "heights.txt": "4\n170\n182\n165\n190\n",
}
PRICES = ('    with open("products.csv") as file:\n'
          '        table = {row["code"]: float(row["price"]) for row in csv.DictReader(file)}\n')
COUNTED = "def total(name: str):\n    file = open(name)\n    n = int(file.readline())\n"
# The solution, an edit that is right, and one that is wrong.
TASKS = {
    "a code": (f"import csv\n\n\ndef price(code: str):\n{PRICES}    return table.get(code, 0)\n",
               ("table.get(code, 0)", "table[code] if code in table else 0"),
               ('float(row["price"])', 'int(float(row["price"]))')),
    "several codes": (
        f"import csv\n\n\ndef total(codes: list[str]):\n{PRICES}"
        "    return sum(table[c] for c in codes)\n",
        ("table[c] for c in codes", "map(table.get, codes)"), ("in codes", "in set(codes)")),
    "a typed number": (
        'names = {}\nfor line in open("students.txt"):\n    row = line.split(";")\n'
        '    names[int(row[0])] = row[1]\nprint(names.get(int(input("Id: ")), "Unknown"))\n',
        ("line.split", "line.strip().split"), ("row[1]", "row[2]")),
    "a column that a helper is told": (
        "import csv\n\n\ndef _read(name, column):\n    rows = csv.reader(open(name))\n"
        "    next(rows)\n    table = {}\n    for row in rows:\n        table[row[column]] = row\n"
        '    return table\n\n\ntable, code = _read("products.csv", 0), input("Code: ")\n'
        'print(table[code][1] if code in table else "No")\n',
        ("code in table", "table.get(code)"), ("[code][1]", "[code][2]")),
    "a key of JSON": (
        'import json\n\n\ndef capital(land):\n    data = json.load(open("lands.json"))\n'
        '    return data[land]["capital"] if land in data else "unknown"\n',
        ("land in data", "data.get(land)"), ('"capital"', '"coin"')),
    "a count in a supplied file": (
        COUNTED.replace("name: str", "").replace("name", '"heights.txt"')
        + "    return sum(int(line) for line in file) / n\n",
        ("int(line) for line in file", "int(file.readline()) for _ in range(n)"), ("/", "//")),
    "a count, and then the lines": (
        COUNTED + "    return sum(int(file.readline()) for _ in range(n))\n",
        ("int(file.readline()) for _ in range(n)", "map(int, file)"), ("range(n)", "range(1)")),
    "a count, and then records": (
        COUNTED + "    best = {}\n    for _ in range(n):\n        who = file.readline().strip()\n"
        "        best[who] = int(file.readline())\n    return best\n",
        ("who = file.readline().strip()", "who = file.readline().strip(); assert who.isalpha()"),
        ("range(n)", "range(1)")),
    "the size of a grid": (
        "def grid(name: str):\n    file = open(name)\n"
        "    rows, columns = map(int, file.readline().split())\n"
        "    return [[int(one) for one in file.readline().split()] for _ in range(rows)]\n",
        (".split()] for", ".split()[:columns]] for"), ("range(rows)", "range(columns)")),
    "a title": (
        "def total(name: str):\n    lines = open(name).read().splitlines()\n"
        "    return lines[0], sum(int(one) for one in lines[1:])\n",
        ("lines[1:]", "lines[:0:-1]"), ("lines[1:]", "lines[1:3]")),
    "a count in the first of all lines": (
        "def total(name: str):\n    lines = open(name).readlines()\n"
        "    return sum(int(lines[at]) for at in range(1, int(lines[0]) + 1))\n",
        ("int(lines[0]) + 1", "len(lines)"), (" + 1)", ")")),
    "a header that names the columns": (
        "def rows(name: str):\n    file = open(name)\n"
        "    header = file.readline().strip().split(',')\n"
        "    return [dict(zip(header, line.strip().split(','))) for line in file]\n",
        ("split(',')))", "split(','), strict=True))"), ("line.strip()", "line")),
}


@pytest.mark.parametrize("name", TASKS)
def test_right_code_earns_all_and_wrong_code_does_not(tmp_path, name):
    tell_apart(tmp_path, *TASKS[name], DATA)
