"""The locked driver, run as a student runs it."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ROLL = ["--dice", "2", "3", "4", "5", "5"]


def play(*arguments, typed="", driver=ROOT / "driver.py", encoding="utf-8"):
    return subprocess.run(
        [sys.executable, "-S", driver, *arguments], input=typed, capture_output=True,
        encoding=encoding, env={**os.environ, "PYTHONIOENCODING": encoding}, timeout=60,
    )


def rolls(game):
    return [json.loads(dice) for dice in re.findall(r"Your dice: (.*)", game.stdout)]


def test_all_scores_every_box_with_the_solution_and_says_so():
    game = play(*ROLL, "--all")
    assert "solution/yahtzee.py" in game.stdout
    assert dict(re.findall(r"^([A-Z_]+): (\d+)$", game.stdout, re.MULTILINE)) == {
        "ONES": "0", "TWOS": "2", "THREES": "3", "FOURS": "4", "FIVES": "10", "SIXES": "0",
        "THREE_OF_A_KIND": "0", "FOUR_OF_A_KIND": "0", "FULL_HOUSE": "0", "SMALL_STRAIGHT": "30",
        "LARGE_STRAIGHT": "0", "YAHTZEE": "0", "CHANCE": "19",
    }
    assert game.stdout.count("o", game.stdout.index("+--")) == 19


@pytest.mark.parametrize("name", ["12", "SMALL_STRAIGHT", "small straight"])
def test_category_by_number_or_name(name):
    assert play(*ROLL, "--category", name).stdout.endswith("SMALL_STRAIGHT: 30\n")


def test_default_is_the_file_beside_the_driver(tmp_path):
    driver = shutil.copy(ROOT / "driver.py", tmp_path)
    missing = play("--all", driver=driver)
    assert missing.returncode == 1 and "There is no yahtzee.py" in missing.stdout
    (tmp_path / "yahtzee.py").write_text(
        "def calculate_score(dice, category):\n    return dice.pop() + category\n"
    )
    assert play(*ROLL, "--all", driver=driver).stdout.endswith("YAHTZEE: 19\nCHANCE: 20\n")
    assert sorted(os.listdir(tmp_path)) == ["driver.py", "yahtzee.py"]


def test_every_face_comes_up_in_first_rolls_and_in_rerolls():
    games = [rolls(play("--seed", str(seed), typed="12345\n12345\n15\n")) for seed in range(6)]
    assert {die for game in games for die in game[0]} == {1, 2, 3, 4, 5, 6}
    assert {die for game in games for die in game[1] + game[2]} == {1, 2, 3, 4, 5, 6}


def test_a_turn_keeps_held_dice_asks_again_after_typos_and_repeats():
    typed = "6\none\n1, 2\n2\n7\n-1\nchanse\nChance\n"
    game = play("--seed", "1", typed=typed)
    first, second, third = rolls(game)
    assert first != second and first[2:] == second[2:] == third[2:] and second[0] == third[0]
    assert game.stdout.count("from 1 to 5") == 2
    assert game.stdout.count("is not a category") == 3
    assert game.stdout.endswith(f"CHANCE: {sum(third)}\n")
    assert play("--seed", "1", typed=typed).stdout == game.stdout


@pytest.mark.parametrize("typed", ["", "\n"])
def test_end_of_input_is_quiet(typed):
    game = play(typed=typed)
    assert (game.returncode, game.stderr, len(rolls(game))) == (0, "", 1)


@pytest.mark.parametrize("arguments", [["--category", "7"], [*ROLL[:-1], "7"], ROLL[:-1]])
def test_bad_arguments_are_refused(arguments):
    game = play(*arguments)
    assert game.returncode == 2 and f"argument {arguments[0]}" in game.stderr


@pytest.mark.parametrize("source, shown", [
    ("def calculate_score(dice, category):\n    return dice[5]  # \u9ab0\n",
     ["line 2", "dice[5]", "IndexError"]),
    ("def calculate_score(dice, category)\n", ["line 1", "SyntaxError"]),
    ("import sys\nsys.exit()\n", ["line 2", "SystemExit"]),
    ("def calculateScore(dice, category): pass\n", ["no function calculate_score"]),
    ("def calculate_score(dice, category): print(5)\n", ["must return a number"]),
])
def test_a_students_mistake_is_shown_without_our_frames(tmp_path, source, shown):
    (tmp_path / "yahtzee.py").write_text(source, encoding="utf-8")
    game = play(tmp_path, "--category", "ones", encoding="cp1252")
    assert [text for text in shown if text not in game.stdout] == []
    assert "driver.py" not in game.stdout and game.stderr == ""
