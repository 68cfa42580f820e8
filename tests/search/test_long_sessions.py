"""Programs that take commands get long sessions, in which each command has its own words."""

import pytest
from support import tell_apart

JOBS = '''"""Commands: {shown}, "next" (the highest priority, the oldest first) and "quit"."""
jobs = []
while True:
    parts = input().split()
    if parts[0] == "quit":
        break
    if parts[0] == "add":
        jobs.append((parts[1], int(parts[2])))
    elif parts[0] == "next" and jobs:
        best = max(jobs, key=lambda job: job[1])
        jobs.remove(best)
        print(best[0])
'''
ROBOT = '''x, y, dx, dy = 0, 0, 0, 1
while (line := input()) != "stop":
    if line.startswith("forward "):
        steps = int(line.split()[1])
        x, y = x + dx * steps, y + dy * steps
    elif line == "left":
        dx, dy = -dy, dx
    elif line == "where":
        print(x, y)
'''
TO_DO = '''tasks = []
while (choice := input("Choice: ")) != "0":
    if choice == "1":
        tasks.append([input("Task: "), False])
    elif choice == "2":
        tasks[int(input("Number: ")) - 1][1] = True
    elif choice == "3":
        tasks = [task for task in tasks if not task[1]]
    elif choice == "4":
        print(tasks)
'''
ALONE = ('parts[0] == "next"', 'parts == ["next"]')
TASKS = {
    "a usage line is no example": (JOBS.format(shown='"add NAME PRIORITY"'), ALONE,
                                   ("max(jobs,", "max(jobs[:3],")),
    "an example is of one command, and the oldest settles a tie": (
        JOBS.format(shown='like "add report.pdf 3"'), ALONE, ("max(jobs,", "max(jobs[::-1],")),
    "whole lines beside beginnings": (ROBOT, ("line.split()[1]", "line[8:]"),
                                      ("-dy, dx", "-abs(dy), dx")),
    "neighbours are removed": (TO_DO, ("if not task[1]", "if task[1] is False"), (
        "tasks = [task for task in tasks if not task[1]]",
        "[tasks.remove(task) for task in tasks if task[1]]")),
}


@pytest.mark.parametrize("name", TASKS)
def test_right_code_earns_all_and_wrong_code_does_not(tmp_path, name):
    tell_apart(tmp_path, *TASKS[name])
