"""Fair points and true findings in Yahtzee, and a copy of it with one rule changed."""

import zipfile

from support import SOLUTION, autograder, edit, grade, line_of, replaced, write

REMEMBERS = '''

SEEN = {}


def calculate_score(dice, category):
    """Remember each roll, but not its category."""
    return SEEN.setdefault(tuple(dice), score_once(dice, category))
'''


def edited(*pairs):
    source = SOLUTION
    for old, new in pairs:
        source = replaced(source, old, new)
    return source


def findings(graded, check):
    return graded.rows[check]["extra_data"]["findings"]


def test_a_cache_that_forgets_the_category_is_shown_by_two_calls(gradescope):
    source = edited(("def calculate_score(", "def score_once(")) + REMEMBERS
    graded = gradescope(source)
    assert graded.rows["full_house"]["score"] == 3
    assert not graded.lost & {"add_values", "flake8", "docstrings"}
    _, earlier, later = graded["full_house"].splitlines()[:3]
    module = {}
    exec(source, module)
    calls = [line.partition(" returned")[0].strip().replace("yahtzee.", "")
             for line in (earlier, later)]
    got = [eval(call, module) for call in calls][1]
    assert f"returned {got}; expected" in later and "kept from one call" in graded["full_house"]


def test_a_joker_that_an_earlier_yahtzee_switches_on_costs_only_its_category(gradescope):
    graded = gradescope(edited(
        ("FACES = [", "SCORED = []\nFACES = ["),
        ("score = YAHTZEE_POINTS", "score = YAHTZEE_POINTS\n        SCORED[:] = [True]"),
        ("and is_full_house(dice):",
         "and (is_full_house(dice) or SCORED and len(set(dice)) < 2):"),
    ))
    assert graded.lost == {"full_house"}
    heading, earlier, later = graded["full_house"].splitlines()[:3]
    assert heading == "After this call:" and earlier.endswith("yahtzee.YAHTZEE)")
    assert later.endswith("yahtzee.FULL_HOUSE) returned 25; expected 0.")


def test_int_enums_are_numbers_and_empty_dice_cost_nothing(gradescope):
    graded = gradescope(edited(
        ("# The categories.", 'from enum import IntEnum\n\nNamed = IntEnum("Named", {"HOUSE": 11, '
         '"POINTS": 25})\n\n# The categories.'),
        ("FULL_HOUSE = 11", "FULL_HOUSE = Named.HOUSE"), ("POINTS = 25", "POINTS = Named.POINTS"),
        ("    score = 0\n", "    score = 0 * max(dice)\n"),
    ))
    assert graded.score == 90 and graded["full_house"] == ""
    assert "calculate_score([], 0) raised ValueError" in graded["invalid_category"]


def test_each_misunderstanding_is_a_finding_beside_its_code(gradescope):
    source = edited(
        ("most_alike(dice) >= 3:\n        score = add_values(dice)",
         "most_alike(dice) == 3:\n        score = 3 * max(dice, key=dice.count)"),
        ("most_alike(dice) >= 4", "most_alike(dice) == 4"),
        ("longest_run(dice) == 5", "(longest_run(dice) == 5 or most_alike(dice) == 5)"),
        ("score = YAHTZEE_POINTS", "return print(YAHTZEE_POINTS)"), ("CHANCE = 15", "CHANCE = 16"),
    )
    graded = gradescope(source)
    exactly, payment = findings(graded, "three_of_a_kind")
    assert "only the matching dice" in payment["hint"]
    [four] = findings(graded, "four_of_a_kind")
    assert (four["topic_id"], four["places"][0]["text"][-5:]) == (exactly["topic_id"], "== 4:")
    assert "no jokers" in graded["large_straight"] and "repeat" not in graded["large_straight"]
    assert "Use return in place of print" in graded["yahtzee"]
    assert [one["topic"] for one in findings(graded, "chance")] == ["Constants changed"]


def test_a_hint_about_a_cause_comes_from_the_code(gradescope):
    graded = gradescope(edited(
        ("category == THREE_OF_A_KIND and most_alike(dice) >= 3",
         "(category == THREE_OF_A_KIND or FOUR_OF_A_KIND) and most_alike(dice) >= 3"),
        ("dice.count(category) * category", "dice.count(category)"),
    ))
    for check in ("four_of_a_kind", "full_house", "yahtzee"):
        assert findings(graded, check)[0]["topic_id"] == "slip:lone_operand"
    assert "stands alone" in graded["four_of_a_kind"]
    assert "step by step" in graded["twos"]
    assert 'the same mistake as in "Twos"' in graded["sixes"] and "Hint" not in graded["sixes"]


def test_a_full_house_that_pays_30_takes_the_rules_the_solution_and_the_text(tmp_path):
    copy = tmp_path / "copy"
    assert autograder("new", copy, "--from", "yahtzee").returncode == 0
    edit(copy / "rules.py", "points=25", "points=30")
    edit(copy / "solution" / "yahtzee.py", "POINTS = 25", "POINTS = 30")
    edit(copy / "starter" / "README.md", "| 25 |", "| 30 |")
    readme = copy / "starter" / "README.md"
    readme.write_text(readme.read_text().replace("\n25\n", "\n30\n"))
    built = autograder("build", "--assignment", copy, "--output", tmp_path / "zips")
    assert built.returncode == 0, built.stdout + built.stderr
    with zipfile.ZipFile(tmp_path / "zips" / "handout.zip") as handout:
        assert b"| 30 |\n| `SMALL" in handout.read("README.md")

    # The old rule, and a small straight that is paid for a full house, which now pays the same.
    source = edited(("longest_run(dice) >= 4", "(longest_run(dice) >= 4 or is_full_house(dice))"))
    graded = grade(write(tmp_path / "upload", {"yahtzee.py": source}), copy)
    assert graded.lost == {"full_house", "small_straight"}
    assert "pays 25 here whatever the faces are, but full house is worth 30" in graded["full_house"]
    assert "is scored as full house" in graded["small_straight"]


def test_a_line_after_a_return_gets_a_note(gradescope):
    source = SOLUTION + '    print("done")\n'
    graded = gradescope(source)
    assert line_of(source, "done") in graded["coverage"] and not graded.lost
    assert "can never run" in graded["coverage"]
